find_package(Freetype REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
target_link_libraries(PkgConfig::imgui INTERFACE Freetype::Freetype)

set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/dejavu
                 /usr/share/fonts/truetype/font-awesome)
find_file(SCONCE_STUDIO_REGULAR_FONT Inter-Regular.otf PATHS ${font_folders} REQUIRED)
find_file(SCONCE_STUDIO_BOLD_FONT Inter-SemiBold.otf PATHS ${font_folders} REQUIRED)
find_file(SCONCE_STUDIO_MONO_FONT DejaVuSansMono.ttf PATHS ${font_folders} REQUIRED)
find_file(SCONCE_STUDIO_ICON_FONT fontawesome-webfont.ttf PATHS ${font_folders} REQUIRED)
configure_file(embedded.c.in embedded.c @ONLY)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
set_source_files_properties(${embedded} PROPERTIES SKIP_PRECOMPILE_HEADERS ON OBJECT_DEPENDS
    "${CMAKE_CURRENT_SOURCE_DIR}/shaders/ui.vert;${CMAKE_CURRENT_SOURCE_DIR}/shaders/ui.frag")

sconce_add_plugin(sconce_studio
    SOURCES features.cpp plugin.cpp ${embedded}
    LIBRARIES PkgConfig::imgui Threads::Threads)
target_include_directories(sconce_studio PRIVATE .)
set_target_properties(sconce_studio PROPERTIES UNITY_BUILD OFF)

# Widgets are slow to optimise, and take next to none of a frame.
target_compile_options(sconce_studio PRIVATE
    $<$<CONFIG:Release>:-O1> $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
set(headers algorithm array cmath functional map memory optional span string unordered_map vector
    fmt/core.h imgui.h)
list(TRANSFORM headers REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
target_precompile_headers(sconce_studio PRIVATE ${headers})

sconce_add_folders(.)
