sconce_add_test(lighting
    SOURCES scenes_test.cpp sum_test.cpp tiles_test.cpp
    LIBRARIES sconce_lighting_algorithms)
