sconce_add_plugin(sconce_import
    SOURCES importer_choice.cpp imports.cpp near_miss.cpp plugin.cpp source_file.cpp)
