cmake_minimum_required(VERSION 3.25)
project(Sconce VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A renderer that programs embed")

option(SCONCE_INSTALL "Add Sconce to what is installed" ${PROJECT_IS_TOP_LEVEL})
option(SCONCE_LAUNCHER "Build the program `sconce`" ${PROJECT_IS_TOP_LEVEL})
option(SCONCE_SAMPLES "Build the samples" ${PROJECT_IS_TOP_LEVEL})
option(SCONCE_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/Compiler.cmake)
include(cmake/Layout.cmake)
include(cmake/Selection.cmake)
include(cmake/AddPlugin.cmake)
include(cmake/AddPluginTest.cmake)
include(cmake/AddShaders.cmake)

# From here on find_package(Sconce) finds this build, so a plugin's own project can join it.
file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/sconce-config.cmake CONTENT "")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/sconce-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)

if(SCONCE_LEFT_OUT AND (SCONCE_SAMPLES OR SCONCE_TESTS))
    message(STATUS "Sconce leaves out its samples and tests, which need every plugin")
    set(SCONCE_SAMPLES OFF)
    set(SCONCE_TESTS OFF)
endif()

add_subdirectory(sdk)
add_subdirectory(core)
sconce_add_folders(modules ${SCONCE_LEFT_OUT})
sconce_add_folders(plugins shader-compiler ${SCONCE_LEFT_OUT})
add_subdirectory(plugins/shader-compiler)
add_executable(Sconce::embed ALIAS sconce-embed)

if(SCONCE_SAMPLES OR SCONCE_TESTS)
    # fog-plugin is a project of its own, which the tests build.
    sconce_add_folders(samples fog-plugin)
elseif(SCONCE_LAUNCHER)
    add_subdirectory(samples/launcher)
endif()
if(SCONCE_TESTS)
    enable_testing()
    add_subdirectory(test)
endif()
if(SCONCE_INSTALL)
    include(cmake/Install.cmake)
endif()
if(SCONCE_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(cmake/Packaging.cmake)
endif()
