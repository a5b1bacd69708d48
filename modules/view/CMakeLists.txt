sconce_add_plugin(sconce_view
    SOURCES camera.cpp canvases.cpp components.cpp copier.cpp effects.cpp plugin.cpp presenter.cpp
            queue.cpp view.cpp view_service.cpp)
sconce_add_shaders(sconce_view FILES shaders/Copy.glsl shaders/Present.glsl)
