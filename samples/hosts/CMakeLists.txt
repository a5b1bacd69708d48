find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

# A C host links the core alone.
add_executable(host-headless headless.c)
target_link_libraries(host-headless PRIVATE Sconce::sconce)

add_executable(host-scene scene.c)
target_link_libraries(host-scene PRIVATE Sconce::sconce)

add_executable(host-glfw glfw.cpp)
target_link_libraries(host-glfw PRIVATE Sconce::sdk glfw OpenGL::OpenGL)
