sconce_add_plugin(sconce_window SOURCES plugin.cpp windows.cpp)

if(EMSCRIPTEN)
    target_sources(sconce_window PRIVATE canvas_window.cpp)
else()
    find_package(glfw3 3.3 REQUIRED)
    target_sources(sconce_window PRIVATE event_queue.cpp glfw_window.cpp)
    target_link_libraries(sconce_window PRIVATE glfw)
endif()
