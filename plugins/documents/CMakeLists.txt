sconce_add_plugin(sconce_documents
    SOURCES doc_commands.cpp document.cpp drafts.cpp generated_material.cpp image_settings.cpp
            json_edits.cpp kinds.cpp open_file.cpp plugin.cpp project_references.cpp service.cpp
            texture_commands.cpp validation.cpp)
