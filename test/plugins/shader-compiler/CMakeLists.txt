if(NOT TARGET sconce_shader_compiler)
    return()
endif()

sconce_add_test(shader_compiler
    SOURCES command.cpp declarations.cpp delivery.cpp documentation.cpp emission.cpp hooks.cpp
            overrides.cpp sources.cpp
    LIBRARIES sconce_glsl
    INSIDE plugins/shader-compiler)
sconce_add_shaders(test_shader_compiler
    FILES shaders/Grey.glsl shaders/Grey.material shaders/sconce/grey.glsl)
add_dependencies(test_shader_compiler sconce_shader_compiler)
