sconce_add_plugin(sconce_lighting
    SOURCES components.cpp light_selection.cpp light_service.cpp light_tiles.cpp plugin.cpp
            rules.cpp systems.cpp view_input.cpp)
sconce_add_shaders(sconce_lighting FILES shaders/Lit.glsl shaders/Lit.material shaders/sconce/lit.glsl)
