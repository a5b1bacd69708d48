# Sconce with Emscripten, in place of the rest of the top CMakeLists.txt: Sconce::static with the
# plugins that a game needs, and the web player.

include(${CMAKE_CURRENT_LIST_DIR}/Emscripten.cmake)

find_program(SCONCE_EMBED sconce-embed NO_CMAKE_FIND_ROOT_PATH REQUIRED
    DOC "A native build's sconce-embed, which prepares the built-in shaders")
add_executable(Sconce::embed IMPORTED GLOBAL)
set_target_properties(Sconce::embed PROPERTIES IMPORTED_LOCATION ${SCONCE_EMBED})

# GCC is the judge of warnings.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set_property(DIRECTORY PROPERTY COMPILE_OPTIONS -w)
# For -Os, Emscripten would keep even a span's accessors out of line.
add_compile_options(-finline-functions)

# The libraries that these plugins look for are all headers.
foreach(package fmt glm rapidjson)
    file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake CONTENT "")
endforeach()
add_library(fmt::fmt INTERFACE IMPORTED GLOBAL)
add_library(glm::glm INTERFACE IMPORTED GLOBAL)
sconce_borrow_headers(fmt::fmt fmt/core.h glm/glm.hpp rapidjson/reader.h xxhash.h)

add_subdirectory(sdk)
_sconce_use_webassembly(sconce_headers ${PROJECT_SOURCE_DIR}/modules/window/canvas.js)
add_subdirectory(core)

file(GLOB manifests CONFIGURE_DEPENDS modules/*/plugin.json plugins/*/plugin.json)
foreach(manifest IN LISTS manifests)
    cmake_path(GET manifest PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    _sconce_is_for_development(${manifest} development)
    if(NOT development AND NOT name IN_LIST SCONCE_LEFT_OUT)
        add_subdirectory(${folder})
    endif()
endforeach()
include(cmake/StaticLibrary.cmake)
add_subdirectory(samples/player/web)

# The package with which a game builds a player that has its own plugins.
if(SCONCE_INSTALL)
    get_target_property(plugins sconce_static SCONCE_PLUGINS)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/SconceConfig.cmake.in package/sconce-config.cmake @ONLY)
    install(TARGETS sconce_static sconce_web_player ARCHIVE DESTINATION web)
    install(DIRECTORY sdk/include sdk/shaders DESTINATION web)
    install(FILES ${PROJECT_BINARY_DIR}/package/sconce-config.cmake
                  ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/sconce-config-version.cmake
                  cmake/AddPlugin.cmake cmake/AddShaders.cmake cmake/Static.cmake cmake/builtins.h
                  cmake/web/Emscripten.cmake modules/window/canvas.js
                  samples/player/web/index.html samples/player/web/page.js
            DESTINATION web)
endif()
