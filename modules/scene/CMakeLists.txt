find_package(glm REQUIRED)

sconce_add_plugin(sconce_scene
    SOURCES animations.cpp catalog.cpp codes.cpp component_reader.cpp component_type.cpp curve.cpp
            document.cpp draw_list.cpp entries.cpp extraction.cpp fault_log.cpp field_lists.cpp
            field_parts.cpp field_values.cpp footprints.cpp frame.cpp
            importer.cpp node_fields.cpp node_index.cpp overrides.cpp playback.cpp
            plugin.cpp poses.cpp post_process.cpp properties.cpp property_path.cpp rebaser.cpp
            reloader.cpp resources.cpp scene.cpp scene_copy.cpp scene_files.cpp scene_reader.cpp
            scene_writer.cpp scenes.cpp shown_nodes.cpp succession.cpp track_values.cpp trees.cpp
    LIBRARIES glm::glm)
