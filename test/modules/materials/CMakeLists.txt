sconce_add_test(materials
    SOURCES materials_test.cpp reloading_test.cpp textures_test.cpp transaction_test.cpp
            values_from_c.c values_test.cpp workshop.cpp
    LIBRARIES test_allocations)

sconce_add_plugin(fixture_censor SOURCES fixtures/censor.c MANIFEST fixtures/plugin.json
                  FOLDER ${PROJECT_BINARY_DIR}/test/fixtures/reloading)
add_dependencies(test_materials fixture_censor)
