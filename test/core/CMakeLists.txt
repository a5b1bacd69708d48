sconce_add_test(core SOURCES broken_plugins.cpp context.cpp host.cpp loading.cpp)

# Builds a plugin that provides "test.<name>" into test/fixtures/<group>/, where only a test looks.
function(add_fixture group name source)
    set(manifest ${CMAKE_CURRENT_BINARY_DIR}/${name}.json)
    configure_file(fixtures/plugin.json.in ${manifest} @ONLY)
    sconce_add_plugin(fixture_${name} SOURCES fixtures/${source}
                      MANIFEST ${manifest} FOLDER ${PROJECT_BINARY_DIR}/test/fixtures/${group})
    target_compile_definitions(fixture_${name} PRIVATE PLUGIN_NAME="${name}")
    add_dependencies(test_core fixture_${name})
endfunction()

add_fixture(good alpha good.c)
add_fixture(good beta good.c)
add_fixture(good gamma good.c)

add_fixture(mixed halfway halfway.cpp)
add_fixture(mixed next-abi next_abi.c)
add_fixture(mixed no-entry no_entry.c)
add_fixture(mixed sound good.c)
