find_program(SCONCE_GLAD glad REQUIRED)

set(extensions GL_ARB_clip_control GL_EXT_color_buffer_float GL_EXT_color_buffer_half_float
               GL_EXT_texture_compression_s3tc GL_EXT_texture_compression_s3tc_srgb GL_EXT_texture_sRGB
               GL_EXT_texture_compression_rgtc GL_ARB_texture_compression_bptc GL_EXT_texture_compression_bptc)
list(JOIN extensions "," extensions)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
    COMMAND ${SCONCE_GLAD} --quiet --reproducible --merge --api gl:core=3.3,gles2=3.0
            --extensions ${extensions} --out-path ${glad} c --mx
    COMMENT "Generating the GL loader"
    VERBATIM)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

sconce_add_plugin(sconce_gpu
    SOURCES binder.cpp buffers.cpp device.cpp gpu_service.cpp host_state.cpp
            images.cpp pass.cpp plugin.cpp programs.cpp sample_mean.cpp stages.cpp
            ${glad}/src/gl.c)
target_include_directories(sconce_gpu SYSTEM PRIVATE ${glad}/include)

if(EMSCRIPTEN)
    target_sources(sconce_gpu PRIVATE headless_web.cpp ${glad}/include/glad/gl.h)
else()
    find_package(OpenGL REQUIRED COMPONENTS EGL)
    target_sources(sconce_gpu PRIVATE headless.cpp)
    target_link_libraries(sconce_gpu PRIVATE OpenGL::EGL)
endif()
