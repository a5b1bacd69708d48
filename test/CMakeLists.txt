find_package(Catch2 2.13 REQUIRED)
include(Catch)

set(SCONCE_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
    "Public test files. The tests that need them are skipped where the folder is absent.")

# Tests are slow to optimise and quick to run.
add_compile_options($<$<CONFIG:Release>:-O1>)

# sconce_add_test(<name> SOURCES <file>... [LIBRARIES <library>...] [INSIDE <folder>] [DISPLAY])
#
# Builds test_<name>, and makes each of its cases a test. INSIDE lets it include the headers of
# the folder that it tests, to reach pure functions. DISPLAY runs it on an X server of its own.
function(sconce_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DISPLAY" "INSIDE" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${arg_SOURCES})
    target_link_libraries(test_${name} PRIVATE test_support Catch2::Catch2WithMain ${arg_LIBRARIES})
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
    if(arg_INSIDE)
        target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/${arg_INSIDE})
    endif()

    set(properties SKIP_REGULAR_EXPRESSION "SKIPPED:")
    if(arg_DISPLAY)
        set_property(TARGET test_${name} PROPERTY CROSSCOMPILING_EMULATOR
                     xvfb-run -a -s "-screen 0 1280x720x24 -nolisten tcp")
        # Two servers that start at once can choose the same display number.
        list(APPEND properties RESOURCE_LOCK display)
    endif()
    catch_discover_tests(test_${name} TEST_PREFIX "${name}:" PROPERTIES ${properties})
endfunction()

sconce_add_folders(.)
sconce_add_folders(modules)
sconce_add_folders(plugins)
sconce_add_folders(samples)
