sconce_add_plugin(sconce_import
    SOURCES importer_choice.cpp imports.cpp loose_cookery.cpp loose_files.cpp near_miss.cpp
            platform.cpp plugin.cpp source_file.cpp watched_files.cpp)
