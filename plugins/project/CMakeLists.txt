sconce_add_plugin(sconce_project
    SOURCES cache.cpp commands.cpp crew.cpp export.cpp folder.cpp import_run.cpp inventory.cpp
            kitchen.cpp meta_file.cpp platform.cpp plugin.cpp project.cpp references.cpp
            station.cpp survey.cpp templates.cpp
            game_export.cpp game_plugins.cpp shipment.cpp
    LIBRARIES ${CMAKE_DL_LIBS})
