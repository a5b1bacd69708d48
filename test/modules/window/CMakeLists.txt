find_package(glfw3 3.3 REQUIRED)

sconce_add_test(window
    SOURCES event_queue_test.cpp window_test.cpp
            ${PROJECT_SOURCE_DIR}/modules/window/event_queue.cpp
    LIBRARIES glfw test_desktop
    INSIDE modules/window
    DISPLAY)
