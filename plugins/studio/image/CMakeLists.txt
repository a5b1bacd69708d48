target_sources(sconce_studio PRIVATE
    cooked_image.cpp image_editor.cpp image_pane.cpp image_viewport.cpp magnifier.cpp
    surface_bar.cpp)
