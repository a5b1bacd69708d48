sconce_add_test(render3d
    SOURCES drawing_test.cpp shading_test.cpp
    LIBRARIES test_allocations)
sconce_add_test(fidelity SOURCES fidelity_test.cpp)

add_subdirectory(scenes)
