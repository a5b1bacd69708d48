find_package(glm REQUIRED)

sconce_add_plugin(sconce_documents
    SOURCES doc_commands.cpp document.cpp drafts.cpp generated_material.cpp image_settings.cpp
            json_edits.cpp kinds.cpp node_commands.cpp open_file.cpp plugin.cpp
            project_references.cpp rearrangement.cpp scene_reading.cpp service.cpp
            texture_commands.cpp validation.cpp
    LIBRARIES glm::glm)
