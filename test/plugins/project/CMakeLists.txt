sconce_add_test(project
    SOURCES asset_commands.cpp faults.cpp importing.cpp shipping.cpp
    LIBRARIES test_file_faults)
add_dependencies(test_project test_launcher_fixture)
