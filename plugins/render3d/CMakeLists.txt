find_package(glm REQUIRED)

sconce_add_plugin(sconce_render3d
    SOURCES casters.cpp draw_list.cpp environment.cpp host_meshes.cpp mesh.cpp mesh_service.cpp
            painter.cpp plugin.cpp prefilter.cpp shapes.cpp submissions.cpp
    LIBRARIES glm::glm)

set(builtins shaders/PBR.glsl shaders/passes/Skybox.glsl)
foreach(name DefaultPBR Emissive Glass Metal PBR Plastic)
    list(APPEND builtins shaders/${name}.material)
endforeach()
sconce_add_shaders(sconce_render3d FILES ${builtins})

# Picking and the components: clients of the calls that hosts make.
target_sources(sconce_render3d PRIVATE
    picking/picker.cpp picking/shape.cpp picking/triangle_tree.cpp
    scenes/animators.cpp scenes/clip_sampling.cpp scenes/components.cpp scenes/mesh_instances.cpp
    scenes/picking_service.cpp scenes/systems.cpp)
