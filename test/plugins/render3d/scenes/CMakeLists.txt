find_package(glm REQUIRED)

sconce_add_test(render3d_scenes
    SOURCES animator_test.cpp components_test.cpp models_test.cpp picking_test.cpp
    LIBRARIES glm::glm test_allocations)
add_dependencies(test_render3d_scenes sconce_launcher)
