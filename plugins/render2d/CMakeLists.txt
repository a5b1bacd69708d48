sconce_add_plugin(sconce_render2d
    SOURCES atlas.cpp batcher.cpp packing.cpp packing_simd.cpp padding.cpp page_layout.cpp
            plugin.cpp region_table.cpp runs.cpp sprite_component.cpp sprite_list.cpp
            sprite_service.cpp stream.cpp submissions.cpp)
sconce_add_shaders(sconce_render2d
    FILES shaders/Default.material shaders/Unlit.glsl shaders/Unlit.material)
