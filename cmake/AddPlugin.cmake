# Builds every plugin.
add_custom_target(sconce_plugins)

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
# The manifest gives the plugin's and the library's names. The folder is by default the one that
# this build's Sconce searches.
function(sconce_add_plugin target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "MANIFEST;FOLDER" "SOURCES;LIBRARIES")
    if(NOT arg_MANIFEST)
        set(arg_MANIFEST plugin.json)
    endif()
    if(NOT arg_FOLDER)
        set(arg_FOLDER ${SCONCE_PLUGIN_FOLDER})
    endif()

    cmake_path(ABSOLUTE_PATH arg_MANIFEST)
    file(READ ${arg_MANIFEST} manifest)
    string(JSON name GET "${manifest}" name)
    string(JSON library GET "${manifest}" library)
    string(REGEX REPLACE "\\${CMAKE_SHARED_MODULE_SUFFIX}$" "" library ${library})
    configure_file(${arg_MANIFEST} ${arg_FOLDER}/${name}/plugin.json COPYONLY)

    add_library(${target} MODULE ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE Sconce::sdk ${arg_LIBRARIES})
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        OUTPUT_NAME ${library}
        LIBRARY_OUTPUT_DIRECTORY ${arg_FOLDER}/${name}
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden)
    sconce_export_only(${target} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
    add_dependencies(sconce_plugins ${target})
endfunction()
