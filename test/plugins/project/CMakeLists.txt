sconce_add_test(project
    SOURCES asset_commands.cpp faults.cpp ids.cpp importing.cpp packs.cpp project_commands.cpp
            refusals.cpp showcase.cpp
    LIBRARIES test_file_faults)
add_dependencies(test_project test_launcher_fixture)
