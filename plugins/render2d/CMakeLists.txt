# What needs no GPU and no context, which the tests link too.
add_library(sconce_render2d_algorithms STATIC
    noise.cpp opaque_core.cpp packing.cpp packing_simd.cpp padding.cpp page_layout.cpp
    text_layout.cpp triangles.cpp)
target_include_directories(sconce_render2d_algorithms INTERFACE .)
target_link_libraries(sconce_render2d_algorithms PUBLIC Sconce::sdk)

sconce_add_plugin(sconce_render2d
    SOURCES atlas.cpp batcher.cpp components.cpp list_overrides.cpp look.cpp overrides.cpp
            painter.cpp plugin.cpp region_table.cpp runs.cpp sprite_list.cpp sprite_service.cpp
            stream.cpp submissions.cpp systems.cpp words.cpp
            flipbooks.cpp fonts.cpp footprints.cpp glyph_packing.cpp layout_cache.cpp text_service.cpp
    LIBRARIES sconce_render2d_algorithms)

set(builtins shaders/passes/OpaqueCore.glsl)
foreach(name Additive Default Dissolve Flash Outline PixelSnap Unlit)
    list(APPEND builtins shaders/${name}.glsl shaders/${name}.material)
endforeach()
sconce_add_shaders(sconce_render2d FILES ${builtins})
