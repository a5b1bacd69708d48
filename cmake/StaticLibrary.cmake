# Sconce::static: the core, the C++ layer and the chosen plugins in one archive. Include this after
# the plugins' folders.

set(SCONCE_STATIC_PLUGINS runtime CACHE STRING
    "The names of the plugins in Sconce::static. 'runtime' stands for those that a game needs.")

find_package(fmt REQUIRED)

block()
    get_property(built GLOBAL PROPERTY SCONCE_PLUGIN_TARGETS)
    set(unknown ${SCONCE_STATIC_PLUGINS})
    list(REMOVE_ITEM unknown runtime)

    add_library(sconce_static STATIC
        ${PROJECT_SOURCE_DIR}/core/linked.cpp
        $<TARGET_OBJECTS:sconce_core> $<TARGET_OBJECTS:sconce_cpp>)
    add_library(Sconce::static ALIAS sconce_static)

    set(names)
    set(libraries)
    foreach(plugin IN LISTS built)
        get_target_property(name ${plugin} SCONCE_NAME)
        get_target_property(manifest ${plugin} SCONCE_MANIFEST)
        _sconce_is_for_development(${manifest} development)
        if(name IN_LIST unknown OR (runtime IN_LIST SCONCE_STATIC_PLUGINS AND NOT development))
            _sconce_embed_plugin(sconce_static ${plugin} system)
            list(APPEND names ${name})
            list(APPEND libraries ${system})
            list(REMOVE_ITEM unknown ${name})
        endif()
    endforeach()
    if(unknown)
        message(FATAL_ERROR "SCONCE_STATIC_PLUGINS names what is not being built: ${unknown}")
    endif()

    # A program that has a list of its own never takes this one from the archive.
    list(SORT names)
    _sconce_list_plugins(sconce_static ${names})

    # Of a library that is named twice, the later place is after all that need it.
    list(REVERSE libraries)
    list(REMOVE_DUPLICATES libraries)
    list(REVERSE libraries)

    # A project in C alone does not link C++'s libraries by itself.
    if(NOT EMSCRIPTEN)
        list(APPEND libraries stdc++ m)
    endif()

    # An install names libraries as the linker finds them.
    set(flags ${libraries})
    list(TRANSFORM flags REPLACE "^/.*/lib([^/]+)\\.(a|so)(\\.[.0-9]+)?$" "\\1")
    list(TRANSFORM flags PREPEND -l REGEX "^[^-]")

    target_link_libraries(sconce_static PRIVATE fmt::fmt PUBLIC sconce_headers
        "$<BUILD_INTERFACE:${libraries}>" "$<INSTALL_INTERFACE:${flags}>")
    target_compile_features(sconce_static PRIVATE cxx_std_20)
    set_target_properties(sconce_static PROPERTIES
        ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
        EXPORT_NAME static
        EXPORT_PROPERTIES SCONCE_PLUGINS
        SCONCE_PLUGINS "${names}"
        SCONCE_LINK_FLAGS "${flags}")
endblock()
