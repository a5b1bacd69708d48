find_package(Threads REQUIRED)
find_package(X11 REQUIRED)

sconce_add_test(export_folders SOURCES folders.cpp LIBRARIES test_file_faults)
add_dependencies(test_export_folders sconce_player)

sconce_add_test(native_player SOURCES native.cpp LIBRARIES Threads::Threads X11::X11 DISPLAY)
add_dependencies(test_native_player sconce_launcher sconce_platformer sconce_player)

sconce_add_test(web_player SOURCES browser.cpp web.cpp)
add_dependencies(test_web_player sconce_launcher sconce_platformer)
if(TARGET sconce_platformer_web)
    add_dependencies(test_web_player sconce_platformer_web)
endif()

# Never built. It gives the linter native commands for what only Emscripten compiles.
set(sources modules/gpu/headless_web.cpp modules/window/canvas_window.cpp
            samples/player/web/exports.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
add_library(web_only_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(web_only_sources PRIVATE Sconce::sdk)
