find_package(Threads REQUIRED)
find_package(X11 REQUIRED)

sconce_add_test(tools SOURCES inspect.cpp render.cpp)
sconce_add_test(tools_window SOURCES view.cpp LIBRARIES Threads::Threads X11::X11 DISPLAY)
add_dependencies(test_tools sconce_launcher)
add_dependencies(test_tools_window sconce_launcher sconce_platformer)
