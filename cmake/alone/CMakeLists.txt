# Builds one folder of modules/ or plugins/ against an installed Sconce, and with no other source of
# this tree:
#
#   cmake -S cmake/alone -B build/bloom -D FOLDER=plugins/bloom
cmake_minimum_required(VERSION 3.25)
project(SconcePlugin LANGUAGES C CXX)

# CMake makes a PATH absolute, from the working directory.
set(FOLDER "" CACHE PATH "The module's or plugin's folder")
if(NOT EXISTS ${FOLDER}/plugin.json)
    message(FATAL_ERROR "Name a folder that has a plugin.json, with -D FOLDER=<folder>.")
endif()
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Sconce REQUIRED)
include(../AddFolders.cmake)

# Its objects lie where they do in the whole build, so ccache serves both.
string(REGEX MATCH "[^/]+/[^/]+/?$" objects ${FOLDER})
add_subdirectory(${FOLDER} ${objects})
