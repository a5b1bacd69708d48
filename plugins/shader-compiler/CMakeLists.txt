find_package(Threads REQUIRED)
find_package(glslang REQUIRED)
find_package(spirv_cross_c_shared REQUIRED)

# The compiler itself, which needs no context.
add_library(sconce_glsl STATIC
    back_end.cpp codes.cpp compile.cpp declarations.cpp domains.cpp expander.cpp expansion.cpp
    front_end.cpp generated_code.cpp includes.cpp listing.cpp outline.cpp parameters.cpp
    source_lines.cpp stages.cpp token_limits.cpp tree_limits.cpp vertex_cache.cpp)
target_link_libraries(sconce_glsl
    PUBLIC Sconce::sdk
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits
            spirv-cross-c-shared)

add_executable(sconce-embed embed_tool.cpp)
target_link_libraries(sconce-embed PRIVATE sconce_glsl)

# Other plugins' shaders need the tool, even where this plugin is left out.
if(shader-compiler IN_LIST SCONCE_LEFT_OUT)
    return()
endif()

sconce_add_plugin(sconce_shader_compiler
    SOURCES compile_command.cpp contributed_includes.cpp description.cpp importer.cpp plugin.cpp
    LIBRARIES sconce_glsl)

file(GLOB sdk_includes CONFIGURE_DEPENDS ${SCONCE_SHADER_INCLUDES}/sconce/*.glsl)
sconce_add_shaders(sconce_shader_compiler FILES ${sdk_includes})
