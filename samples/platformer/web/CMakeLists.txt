# A web player with the platformer's plugin in it. This is a project of its own, as a game's is.
cmake_minimum_required(VERSION 3.25)
project(PlatformerPlayer LANGUAGES C CXX)

find_package(Sconce REQUIRED)

# A library's Debian package has no WebAssembly in it, so Box2D is compiled here.
set(BOX2D_SOURCE "" CACHE PATH "The folder of Box2D 2.4's source")
set(BOX2D_BUILD_TESTBED OFF CACHE BOOL "")
set(BOX2D_BUILD_UNIT_TESTS OFF CACHE BOOL "")
add_subdirectory(${BOX2D_SOURCE} box2d EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS ../plugin/*.cpp)
sconce_add_plugin(platformer SOURCES ${sources} LIBRARIES box2d MANIFEST ../plugin/plugin.json)
set_target_properties(box2d platformer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

sconce_add_web_player(player PLUGINS platformer)
