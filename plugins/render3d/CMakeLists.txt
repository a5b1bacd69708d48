find_package(glm REQUIRED)

sconce_add_plugin(sconce_render3d
    SOURCES draw_list.cpp environment.cpp host_meshes.cpp mesh.cpp mesh_service.cpp painter.cpp
            plugin.cpp prefilter.cpp shapes.cpp submissions.cpp
    LIBRARIES glm::glm)

set(builtins shaders/PBR.glsl shaders/passes/Skybox.glsl)
foreach(name DefaultPBR Emissive Glass Metal PBR Plastic)
    list(APPEND builtins shaders/${name}.material)
endforeach()
sconce_add_shaders(sconce_render3d FILES ${builtins})
