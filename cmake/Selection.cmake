# Which modules and plugins are built.

set(SCONCE_ONLY "" CACHE STRING "Build only these modules and plugins, and those that they require")
set(SCONCE_WITHOUT "" CACHE STRING "Leave out these modules and plugins, and those that require them")

# Lists the services in one field of a manifest, each with its major version.
function(sconce_read_services out manifest field)
    set(services)
    string(JSON count ERROR_VARIABLE absent LENGTH "${manifest}" ${field})
    while(count)
        math(EXPR count "${count} - 1")
        string(JSON service GET "${manifest}" ${field} ${count})
        string(REGEX REPLACE "^[^@]+$" "\\0@1" service ${service})
        list(APPEND services ${service})
    endwhile()
    set(${out} ${services} PARENT_SCOPE)
endfunction()

# Gives the names of the folders in modules/ and plugins/ that the two options leave out.
function(sconce_find_left_out out)
    set(names)
    file(GLOB paths ${PROJECT_SOURCE_DIR}/modules/*/plugin.json
                    ${PROJECT_SOURCE_DIR}/plugins/*/plugin.json)
    foreach(path IN LISTS paths)
        string(REGEX REPLACE ".*/([^/]+)/plugin.json" "\\1" name ${path})
        list(APPEND names ${name})
        file(READ ${path} manifest)
        sconce_read_services(requirements_of_${name} "${manifest}" requires)
        sconce_read_services(provided "${manifest}" provides)
        foreach(service IN LISTS provided)
            set(provider_of_${service} ${name})
        endforeach()
    endforeach()

    foreach(name IN LISTS SCONCE_ONLY SCONCE_WITHOUT)
        if(NOT name IN_LIST names)
            list(JOIN names ", " names)
            message(FATAL_ERROR "Sconce has no module or plugin '${name}'. It has: ${names}.")
        endif()
    endforeach()

    # Each round follows requirements one step further.
    set(wanted ${SCONCE_ONLY})
    if(NOT wanted)
        set(wanted ${names})
    endif()
    set(refused ${SCONCE_WITHOUT})
    foreach(round IN LISTS names)
        foreach(name IN LISTS wanted)
            foreach(service IN LISTS requirements_of_${name})
                set(variable provider_of_${service})
                set(provider "${${variable}}")
                if(NOT provider IN_LIST wanted)
                    list(APPEND wanted ${provider})
                endif()
                if(provider AND provider IN_LIST refused AND NOT name IN_LIST refused)
                    message(STATUS "Sconce leaves out ${name}, which requires ${provider}")
                    list(APPEND refused ${name})
                endif()
            endforeach()
        endforeach()
    endforeach()

    list(REMOVE_ITEM wanted "" ${refused})
    list(REMOVE_ITEM names "" ${wanted})
    set(${out} "${names}" PARENT_SCOPE)
endfunction()

sconce_find_left_out(SCONCE_LEFT_OUT)

# What an earlier configuration built would still be loaded.
foreach(name IN LISTS SCONCE_LEFT_OUT)
    file(REMOVE_RECURSE ${SCONCE_PLUGIN_FOLDER}/${name})
endforeach()
