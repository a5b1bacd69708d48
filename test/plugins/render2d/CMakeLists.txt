sconce_add_test(render2d
    SOURCES algorithms_test.cpp batching_test.cpp hiding_test.cpp lifetimes_test.cpp
            pictures_test.cpp
    LIBRARIES sconce_render2d_algorithms)
