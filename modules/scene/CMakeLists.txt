find_package(glm REQUIRED)

sconce_add_plugin(sconce_scene
    SOURCES catalog.cpp codes.cpp component_reader.cpp component_type.cpp document.cpp
            draw_list.cpp field_lists.cpp field_values.cpp frame.cpp importer.cpp node_fields.cpp
            node_index.cpp plugin.cpp poses.cpp properties.cpp rebaser.cpp resources.cpp scene.cpp
            scene_reader.cpp scene_writer.cpp scenes.cpp shown_nodes.cpp
    LIBRARIES glm::glm)
