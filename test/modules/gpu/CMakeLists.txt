find_package(OpenGL REQUIRED COMPONENTS EGL OpenGL)

sconce_add_test(gpu SOURCES blocks_test.cpp device_test.cpp)

# A host's context has the driver's own version, which the other tests lower for their process.
sconce_add_test(gpu_host
    SOURCES host_context.cpp host_test.cpp
    LIBRARIES OpenGL::EGL OpenGL::OpenGL)
