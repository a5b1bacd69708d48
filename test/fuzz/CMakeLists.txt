find_package(meshoptimizer REQUIRED)

add_library(fuzz_targets STATIC
    image_targets.cpp model_targets.cpp mutator.cpp project_targets.cpp scene_targets.cpp
    shader_targets.cpp target.cpp ${PROJECT_SOURCE_DIR}/core/manifest.cpp)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(fuzz_targets
    PUBLIC test_support PRIVATE test_headers test_image_files meshoptimizer::meshoptimizer)
target_precompile_headers(fuzz_targets REUSE_FROM test_headers)

sconce_add_test(fuzz SOURCES replay_test.cpp LIBRARIES fuzz_targets)
if(SCONCE_SANITIZE MATCHES address)
    target_compile_definitions(test_fuzz PRIVATE LEAKS_ARE_CHECKED)
endif()

# It is compiled in every build, so that it stays whole, and linked only where libFuzzer is.
add_library(fuzz_main OBJECT main.cpp)
target_link_libraries(fuzz_main PUBLIC fuzz_targets)
if(SCONCE_SANITIZE MATCHES fuzzer)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/core/manifest.cpp PROPERTIES
        COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
    add_executable(sconce-fuzz)
    target_link_libraries(sconce-fuzz PRIVATE fuzz_main)
    target_link_options(sconce-fuzz PRIVATE -fsanitize=fuzzer)
    set_target_properties(sconce-fuzz PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
    add_dependencies(sconce-fuzz sconce_plugins)
endif()
