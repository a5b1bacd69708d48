add_executable(materials main.cpp)
target_link_libraries(materials PRIVATE Sconce::sdk)
target_compile_definitions(materials PRIVATE
    MATERIALS_SCENE="${CMAKE_CURRENT_SOURCE_DIR}/assets/main.scene")
