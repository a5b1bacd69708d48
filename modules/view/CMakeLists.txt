find_package(glm REQUIRED)

sconce_add_plugin(sconce_view
    SOURCES camera.cpp camera3d.cpp canvases.cpp components.cpp compositor.cpp copier.cpp
            effects.cpp output.cpp plugin.cpp presenter.cpp queue.cpp resolver.cpp services.cpp
            view.cpp view_service.cpp
    LIBRARIES glm::glm)
sconce_add_shaders(sconce_view
    FILES shaders/passes/Copy.glsl shaders/passes/Present.glsl shaders/passes/Resolve.glsl)
