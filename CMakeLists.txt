cmake_minimum_required(VERSION 3.25)
project(Sconce VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A renderer that programs embed")

option(SCONCE_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(SCONCE_SAMPLES "Build the launcher and the sample hosts" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Compiler.cmake)
include(cmake/Layout.cmake)
include(cmake/AddPlugin.cmake)
include(cmake/AddShaders.cmake)

add_subdirectory(sdk)
add_subdirectory(core)
sconce_add_folders(modules)
sconce_add_folders(plugins)

if(SCONCE_SAMPLES OR SCONCE_TESTS)
    sconce_add_folders(samples)
endif()
if(SCONCE_TESTS)
    enable_testing()
    add_subdirectory(test)
endif()
