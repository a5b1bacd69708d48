# What Sconce's own web build shares with those that use it.

# sconce_borrow_headers(<target> <header>...)
#
# Lets an interface library's users include header-only libraries that are installed for this
# machine. The folder that holds them cannot be searched, since it holds the C library's too.
function(sconce_borrow_headers target)
    set(folder ${CMAKE_BINARY_DIR}/borrowed)
    file(MAKE_DIRECTORY ${folder})
    foreach(header IN LISTS ARGN)
        string(REGEX REPLACE "/.*" "" top ${header})
        find_path(SCONCE_HEADERS_${top} ${header} PATHS /usr/local/include /usr/include
                  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        file(CREATE_LINK ${SCONCE_HEADERS_${top}}/${top} ${folder}/${top} SYMBOLIC)
    endforeach()
    target_include_directories(${target} SYSTEM INTERFACE ${folder})
endfunction()

# Gives the users of a library what all code in one program must agree on.
function(_sconce_use_webassembly target canvas_script)
    target_compile_options(${target} INTERFACE -fwasm-exceptions -msimd128 -msse2)
    target_compile_definitions(${target} INTERFACE FMT_HEADER_ONLY)
    target_link_options(${target} INTERFACE
        -fwasm-exceptions -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
        --js-library=${canvas_script})
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS ${canvas_script})
endfunction()

# sconce_add_web_player(<target> [PLUGINS <target>...] [WITHOUT <name>...] [PAGE <index.html>]
#                       [FOLDER <folder>])
#
# Builds a folder for `sconce export --player`, by default <target>/ in the current build folder.
# PLUGINS and WITHOUT are as for sconce_link_static().
function(sconce_add_web_player target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PAGE;FOLDER" "")
    get_target_property(pages Sconce::player SCONCE_PAGES)
    get_target_property(version Sconce::player SCONCE_VERSION)
    if(NOT arg_PAGE)
        set(arg_PAGE ${pages}/index.html)
    endif()
    if(NOT arg_FOLDER)
        set(arg_FOLDER ${CMAKE_CURRENT_BINARY_DIR}/${target})
    endif()

    add_executable(${target})
    target_link_libraries(${target} PRIVATE Sconce::player)
    sconce_link_static(${target} ${arg_UNPARSED_ARGUMENTS})
    target_link_options(${target} PRIVATE
        --no-entry -sMODULARIZE -sEXPORT_NAME=createPlayer -sENVIRONMENT=web
        -sEXPORTED_FUNCTIONS=_player_start,_player_frame -sEXPORTED_RUNTIME_METHODS=FS)
    set_target_properties(${target} PROPERTIES
        LINKER_LANGUAGE CXX OUTPUT_NAME player RUNTIME_OUTPUT_DIRECTORY $<1:${arg_FOLDER}>)

    # Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
    set_property(TARGET ${target} PROPERTY CXX_LINKER_LAUNCHER
        ${CMAKE_COMMAND} -E env --modify NODE_PATH=path_list_append:/usr/share/nodejs)

    get_target_property(names ${target} SCONCE_PLUGINS)
    list(JOIN names [[", "]] names)
    file(CONFIGURE OUTPUT ${arg_FOLDER}/player.json @ONLY CONTENT
         [[{"format": 1, "sconce": "@version@", "plugins": ["@names@"]}]])
    configure_file(${arg_PAGE} ${arg_FOLDER}/index.html COPYONLY)
    configure_file(${pages}/page.js ${arg_FOLDER}/page.js COPYONLY)
endfunction()
