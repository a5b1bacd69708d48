find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PNG REQUIRED)

add_executable(make-art baking.cpp fittings.cpp main.cpp masonry.cpp models.cpp ornaments.cpp
                        painting.cpp props.cpp ruins.cpp runner.cpp scenery.cpp)
target_link_libraries(make-art PRIVATE fmt::fmt glm::glm PNG::PNG)
# Unoptimised, it would hold up every debug build.
target_compile_options(make-art PRIVATE -O2)
set_target_properties(make-art PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The projects' font is not ours to keep, so it is copied into them, where git ignores it.
find_file(SCONCE_SAMPLE_FONT DejaVuSerif-Bold.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-serif-fonts TTF
          DOC "The font of the sample projects; Debian has it in fonts-dejavu-core")
foreach(project materials models normal-mapping platformer)
    configure_file(${SCONCE_SAMPLE_FONT} ${CMAKE_CURRENT_SOURCE_DIR}/../${project}/assets/serif.ttf
                   COPYONLY)
endforeach()
