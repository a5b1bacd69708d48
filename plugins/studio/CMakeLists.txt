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
set_source_files_properties(${embedded} PROPERTIES OBJECT_DEPENDS
    "${CMAKE_CURRENT_SOURCE_DIR}/shaders/ui.vert;${CMAKE_CURRENT_SOURCE_DIR}/shaders/ui.frag")

sconce_add_plugin(sconce_studio
    SOURCES features.cpp plugin.cpp ${embedded}
    LIBRARIES PkgConfig::imgui Threads::Threads)
target_include_directories(sconce_studio PRIVATE .)

# Widgets are slow to optimise, and take next to none of a frame.
target_compile_options(sconce_studio PRIVATE $<$<CONFIG:Release>:-O1>)

sconce_add_folders(.)

# Each folder is compiled as one file, and not the whole studio.
set_target_properties(sconce_studio PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources sconce_studio SOURCES)
list(FILTER sources INCLUDE REGEX "/.*\\.cpp$")
foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder ${source})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
