sconce_add_test(lighting3d
    SOURCES lights_test.cpp scenes_test.cpp shadows_test.cpp
    LIBRARIES sconce_lighting3d_clusters test_allocations)
