find_package(Catch2 2.13 REQUIRED)
find_package(fmt REQUIRED)
include(Catch)

set(SCONCE_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
    "Public test files. The tests that need them are skipped where the folder is absent.")

# Test files are free to repeat each other's names.
set(CMAKE_UNITY_BUILD OFF)

# Tests are slow to optimise and quick to run.
add_compile_options($<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
if(SCONCE_SANITIZE MATCHES fuzzer)
    add_compile_options(-fno-sanitize=fuzzer-no-link)
endif()

# Every test program reads these headers, which take as long as the rest of a file. The options
# must be those of each program that uses them.
file(CONFIGURE OUTPUT headers.c CONTENT "typedef int not_empty;")
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_library(test_headers OBJECT
    ${CMAKE_CURRENT_BINARY_DIR}/headers.c ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
set(headers algorithm array chrono cmath filesystem functional map memory optional random set span
    string thread vector catch2/catch.hpp fmt/core.h)
list(TRANSFORM headers REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
target_precompile_headers(test_headers PRIVATE <stdint.h> ${headers})
target_compile_options(test_headers PUBLIC
    -fPIC $<$<CONFIG:Release>:-Og> $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
# At -Og, GCC cannot inline what xxHash insists on.
target_compile_definitions(test_headers PUBLIC XXH_NO_INLINE_HINTS=1)
target_link_libraries(test_headers PUBLIC fmt::fmt)

# sconce_add_test(<name> SOURCES <file>... [LIBRARIES <library>...] [INSIDE <folder>] [DISPLAY]
#                 [TIMEOUT <seconds>])
#
# Builds test_<name>, and makes each of its cases a test. INSIDE lets it include the headers of
# the folder that it tests, to reach pure functions. DISPLAY runs it on an X server of its own.
function(sconce_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DISPLAY" "INSIDE;TIMEOUT" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${arg_SOURCES})
    target_link_libraries(test_${name} PRIVATE
        test_support test_headers Catch2::Catch2WithMain ${arg_LIBRARIES})
    target_precompile_headers(test_${name} REUSE_FROM test_headers)
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
    if(arg_INSIDE)
        target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/${arg_INSIDE})
    endif()

    set(properties SKIP_REGULAR_EXPRESSION "SKIPPED:")
    if(arg_TIMEOUT)
        list(APPEND properties TIMEOUT ${arg_TIMEOUT})
    endif()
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
