find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL OpenGL)

sconce_add_test(bad_input SOURCES limits_test.cpp saved_forms_test.cpp)
sconce_add_test(endurance
    SOURCES endurance_test.cpp ../modules/gpu/host_context.cpp
    LIBRARIES test_allocations OpenGL::EGL OpenGL::OpenGL)
sconce_add_test(samples SOURCES samples_test.cpp)
sconce_add_test(sample_windows SOURCES window_test.cpp LIBRARIES glfw DISPLAY)
sconce_add_test(steady_frames SOURCES steady_frames_test.cpp LIBRARIES test_allocations)

add_executable(host-static-twin ${PROJECT_SOURCE_DIR}/samples/hosts/static.c)
target_link_libraries(host-static-twin PRIVATE Sconce::sconce m)
add_executable(linked-plugins linked_plugins.c)
sconce_link_static(linked-plugins PLUGINS fixture_alpha fixture_beta WITHOUT bloom)
set_target_properties(host-static-twin linked-plugins PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)

sconce_add_test(static SOURCES static_test.cpp)
add_dependencies(test_static host-static host-static-twin linked-plugins)
