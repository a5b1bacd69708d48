include(${CMAKE_CURRENT_LIST_DIR}/Static.cmake)

# Builds every plugin.
if(NOT TARGET sconce_plugins)
    add_custom_target(sconce_plugins)
endif()

# Keeps all symbols of a shared library to itself, apart from those in a linker version script.
function(sconce_export_only target script)
    target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:--gc-sections)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    if(NOT SCONCE_SANITIZE)
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
endfunction()

# sconce_add_plugin(<target> SOURCES <file>... [LIBRARIES <library>...]
#                   [MANIFEST <plugin.json>] [FOLDER <folder>])
#
# Builds a library with one exported symbol, and puts it with its manifest into <folder>/<name>/.
# The manifest gives the plugin's and the library's names. Without FOLDER, it goes where this
# build's plugins do, and is installed where Sconce finds it.
function(sconce_add_plugin target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "MANIFEST;FOLDER" "SOURCES;LIBRARIES")
    if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: sconce_add_plugin(<target> SOURCES <file>... "
                            "[LIBRARIES <library>...] [MANIFEST <file>] [FOLDER <folder>])")
    endif()
    if(NOT arg_MANIFEST)
        set(arg_MANIFEST plugin.json)
    endif()
    set(destination)
    if(NOT arg_FOLDER)
        set(arg_FOLDER ${SCONCE_PLUGIN_FOLDER})
        set(destination ${SCONCE_PLUGIN_DESTINATION})
    endif()

    cmake_path(ABSOLUTE_PATH arg_MANIFEST)
    file(READ ${arg_MANIFEST} manifest)
    string(JSON name GET "${manifest}" name)
    if(EMSCRIPTEN)
        _sconce_add_linked_plugin(${target} ${name} ${arg_MANIFEST} "${arg_SOURCES}" ${arg_LIBRARIES})
        return()
    endif()

    string(JSON library GET "${manifest}" library)
    string(REGEX REPLACE "\\${CMAKE_SHARED_MODULE_SUFFIX}$" "" library ${library})
    configure_file(${arg_MANIFEST} ${arg_FOLDER}/${name}/plugin.json COPYONLY)

    add_library(${target} MODULE ${arg_SOURCES})
    if(CMAKE_CXX_COMPILER_LOADED)
        target_link_libraries(${target} PRIVATE Sconce::sdk ${arg_LIBRARIES})
    else()
        target_link_libraries(${target} PRIVATE Sconce::sconce ${arg_LIBRARIES})
    endif()
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        OUTPUT_NAME ${library}
        LIBRARY_OUTPUT_DIRECTORY $<1:${arg_FOLDER}/${name}>
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden)
    sconce_export_only(${target} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
    add_dependencies(sconce_plugins ${target})

    if(destination)
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../../..")
        install(TARGETS ${target} LIBRARY DESTINATION ${destination}/${name})
        install(FILES ${arg_FOLDER}/${name}/plugin.json DESTINATION ${destination}/${name})
    endif()

    _sconce_note_plugin(${target} ${name} ${arg_MANIFEST})
endfunction()
