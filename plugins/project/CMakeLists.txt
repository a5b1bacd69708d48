sconce_add_plugin(sconce_project
    SOURCES asset_commands.cpp asset_files.cpp cache.cpp commands.cpp companions.cpp crew.cpp
            folder.cpp game_export.cpp game_plugins.cpp import_review.cpp import_run.cpp
            inventory.cpp kitchen.cpp meta_file.cpp pack_export.cpp platform.cpp plugin.cpp
            project.cpp references.cpp relinking.cpp search_path.cpp shipment.cpp station.cpp
            survey.cpp templates.cpp unsaved_work.cpp
    LIBRARIES ${CMAKE_DL_LIBS})
