sconce_add_plugin(fixture_beacon SOURCES stranger/plugin.cpp MANIFEST stranger/plugin.json
                  FOLDER ${PROJECT_BINARY_DIR}/test/fixtures/studio)

sconce_add_test(studio_scene SOURCES geometry_test.cpp inspector_test.cpp scene_test.cpp
                LIBRARIES sconce_studio_geometry studio_driver)
add_dependencies(test_studio_scene fixture_beacon)
