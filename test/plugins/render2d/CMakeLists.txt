sconce_add_test(render2d
    SOURCES algorithms_test.cpp batching_test.cpp builtins_test.cpp hiding_test.cpp
            lifetimes_test.cpp overrides_test.cpp pictures_test.cpp shapes_test.cpp
    LIBRARIES sconce_render2d_algorithms)

find_package(Freetype REQUIRED)
sconce_add_test(text
    SOURCES flipbook_test.cpp glyphs_test.cpp text_layout_test.cpp text_test.cpp
    LIBRARIES Freetype::Freetype sconce_render2d_algorithms test_allocations)
