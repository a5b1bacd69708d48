# What needs no window, which the tests link too.
add_library(sconce_studio_geometry STATIC handles.cpp keys.cpp marker_index.cpp viewpoint.cpp)
target_include_directories(sconce_studio_geometry PUBLIC ..)
target_link_libraries(sconce_studio_geometry PUBLIC Sconce::sdk glm::glm)

target_link_libraries(sconce_studio PRIVATE sconce_studio_geometry)
target_sources(sconce_studio PRIVATE
    canvas.cpp components.cpp manipulator.cpp markers.cpp open_scene.cpp outline.cpp placing.cpp
    scene_editor.cpp screen.cpp shapes.cpp tree.cpp viewport.cpp viewport_picking.cpp)
