cmake_minimum_required(VERSION 3.25)
project(Fog LANGUAGES C CXX)

find_package(Sconce 0.1 REQUIRED)

sconce_add_plugin(fog SOURCES banks.cpp palette.cpp palette_command.cpp plugin.cpp)
sconce_add_shaders(fog FILES shaders/Fog.glsl shaders/Fog.material shaders/sconce/fog.glsl)

enable_testing()
sconce_add_plugin_test(fog-test PLUGIN fog SOURCES test/fog_test.cpp)
