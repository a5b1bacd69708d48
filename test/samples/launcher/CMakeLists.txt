sconce_add_plugin(test_launcher_fixture
    SOURCES fixture/plugin.cpp
    MANIFEST fixture/plugin.json
    FOLDER ${PROJECT_BINARY_DIR}/test/launcher_plugins)
sconce_add_plugin(test_launcher_faulty
    SOURCES faulty/plugin.c
    MANIFEST faulty/plugin.json
    FOLDER ${PROJECT_BINARY_DIR}/test/faulty_plugins)

sconce_add_test(launcher
    SOURCES contributed_commands.cpp mcp.cpp mcp_client.cpp own_commands.cpp plugin_commands.cpp)
add_dependencies(test_launcher sconce_launcher test_launcher_faulty test_launcher_fixture)
