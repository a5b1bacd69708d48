find_package(glm REQUIRED)
find_package(PNG REQUIRED)

add_executable(paint_demo baking.cpp main.cpp masonry.cpp painting.cpp props.cpp)
target_link_libraries(paint_demo PRIVATE glm::glm PNG::PNG)
# Unoptimised, it would hold up every debug build.
target_compile_options(paint_demo PRIVATE -O2)
set_target_properties(paint_demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(folder ${PROJECT_BINARY_DIR}/share/sconce/demo)
configure_file(demo.scene ${folder}/demo.scene COPYONLY)

# The picture that is written last stands for them all.
add_custom_command(OUTPUT ${folder}/haze.png
    COMMAND paint_demo ${folder}
    DEPENDS paint_demo
    COMMENT "Painting the demo's art")
add_custom_target(sconce_demo ALL DEPENDS ${folder}/haze.png)
