sconce_add_test(lighting
    SOURCES contours_test.cpp occluders_test.cpp scenes_test.cpp shadow_cache_test.cpp
            shadows_test.cpp sum_test.cpp tiles_test.cpp types_test.cpp
    LIBRARIES sconce_lighting_algorithms test_allocations)
