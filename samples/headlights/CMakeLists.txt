find_package(CLI11 REQUIRED)

add_executable(headlights main.cpp)
target_link_libraries(headlights PRIVATE Sconce::sdk CLI11::CLI11)
target_compile_definitions(headlights PRIVATE
    HEADLIGHTS_SCENE="${CMAKE_CURRENT_SOURCE_DIR}/assets/main.scene")
