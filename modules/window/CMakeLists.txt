find_package(glfw3 3.3 REQUIRED)

sconce_add_plugin(sconce_window
    SOURCES event_queue.cpp glfw_window.cpp plugin.cpp windows.cpp
    LIBRARIES glfw)
