if(NOT TARGET sconce_shader_graph)
    return()
endif()

sconce_add_test(shader_graph SOURCES composing_test.cpp evaluator.cpp pictures_test.cpp using_test.cpp)
