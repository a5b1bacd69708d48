sconce_add_plugin(sconce_view
    SOURCES camera.cpp components.cpp plugin.cpp presenter.cpp queue.cpp view.cpp view_service.cpp)
sconce_add_shaders(sconce_view FILES shaders/Present.glsl)
