find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

# A C host links the core alone.
add_executable(host-headless headless.c)
target_link_libraries(host-headless PRIVATE Sconce::sconce)

add_executable(host-scene scene.c)
target_link_libraries(host-scene PRIVATE Sconce::sconce)

add_executable(host-glfw glfw.cpp)
target_link_libraries(host-glfw PRIVATE Sconce::sdk glfw OpenGL::OpenGL)

# One file, which needs neither libsconce nor a plugin folder.
add_executable(host-static static.c)
sconce_link_static(host-static WITHOUT window)
target_link_options(host-static PRIVATE LINKER:--gc-sections,--as-needed)
