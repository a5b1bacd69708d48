sconce_add_test(render3d
    SOURCES cameras_test.cpp drawing_test.cpp meshes_test.cpp shading_test.cpp
    LIBRARIES test_allocations)
sconce_add_test(fidelity SOURCES fidelity_test.cpp)

add_subdirectory(scenes)
