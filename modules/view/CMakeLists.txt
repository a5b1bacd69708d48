sconce_add_plugin(sconce_view
    SOURCES camera.cpp canvases.cpp components.cpp copier.cpp effects.cpp output.cpp plugin.cpp
            presenter.cpp queue.cpp view.cpp view_service.cpp)
sconce_add_shaders(sconce_view FILES shaders/passes/Copy.glsl shaders/passes/Present.glsl)
