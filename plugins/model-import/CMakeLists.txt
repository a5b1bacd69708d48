find_package(draco REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tinyobjloader REQUIRED)
sconce_add_plugin(sconce_model_import
    SOURCES cook.cpp draco_mesh.cpp geometry.cpp gltf_accessors.cpp gltf_animations.cpp
            gltf_file.cpp gltf_materials.cpp gltf_meshes.cpp gltf_nodes.cpp gltf_service.cpp
            hierarchy.cpp merging.cpp mesh_builder.cpp mtl_materials.cpp mtl_text.cpp obj_model.cpp
            part_names.cpp plugin.cpp polygons.cpp settings.cpp source.cpp
    LIBRARIES draco::draco glm::glm meshoptimizer::meshoptimizer tinyobjloader::tinyobjloader)
