# What needs no GPU and no context, which the tests link too.
add_library(sconce_lighting_algorithms STATIC
    casters.cpp contour.cpp light_selection.cpp light_tiles.cpp outlines.cpp rules.cpp
    shadow_cache.cpp shadow_rows.cpp tracing.cpp)
target_include_directories(sconce_lighting_algorithms INTERFACE .)
target_link_libraries(sconce_lighting_algorithms PUBLIC Sconce::sdk)

sconce_add_plugin(sconce_lighting
    SOURCES components.cpp cookie_page.cpp light_service.cpp plugin.cpp shadow_atlas.cpp
            shape_source.cpp systems.cpp trace_command.cpp view_input.cpp
    LIBRARIES sconce_lighting_algorithms)
sconce_add_shaders(sconce_lighting
    FILES shaders/Lit.glsl shaders/Lit.material shaders/LitMesh2D.glsl shaders/LitMesh2D.material
          shaders/passes/CookieCopy.glsl shaders/sconce/lights.glsl shaders/sconce/lit.glsl
          shaders/sconce/shadows.glsl)
