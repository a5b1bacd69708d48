find_package(glfw3 REQUIRED)

sconce_add_test(samples SOURCES samples_test.cpp)
sconce_add_test(sample_windows SOURCES window_test.cpp LIBRARIES glfw DISPLAY)
sconce_add_test(steady_frames SOURCES steady_frames_test.cpp LIBRARIES test_allocations)
