# What needs no GPU and no context, which the tests link too.
add_library(sconce_render2d_algorithms STATIC
    opaque_core.cpp packing.cpp packing_simd.cpp padding.cpp page_layout.cpp)
target_include_directories(sconce_render2d_algorithms INTERFACE .)
target_link_libraries(sconce_render2d_algorithms PUBLIC Sconce::sdk)

sconce_add_plugin(sconce_render2d
    SOURCES atlas.cpp batcher.cpp painter.cpp plugin.cpp region_table.cpp runs.cpp
            sprite_component.cpp sprite_list.cpp sprite_service.cpp stream.cpp submissions.cpp
    LIBRARIES sconce_render2d_algorithms)
sconce_add_shaders(sconce_render2d
    FILES shaders/Default.material shaders/OpaqueCore.glsl shaders/Unlit.glsl
          shaders/Unlit.material)
