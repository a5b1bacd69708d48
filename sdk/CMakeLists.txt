find_package(fmt REQUIRED)
find_package(RapidJSON REQUIRED)

# The ABI alone.
add_library(sconce_headers INTERFACE)
target_include_directories(sconce_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# The C++ layer. It is compiled into each library that uses it, and exports nothing.
add_library(sconce_cpp STATIC
    src/blocks.cpp src/bptc.cpp src/bundle.cpp src/captures.cpp src/context.cpp src/cookery.cpp
    src/digest.cpp src/drawing.cpp src/edits.cpp src/error.cpp src/files.cpp src/font_artifact.cpp
    src/host.cpp src/host3d.cpp src/json.cpp src/json_text.cpp src/large_buffers.cpp
    src/mapped_file.cpp src/material_references.cpp src/mesh_artifact.cpp src/names.cpp
    src/normal_convention.cpp src/orbit.cpp src/pack_format.cpp src/pixels.cpp src/references.cpp
    src/resampling.cpp src/shader_artifact.cpp src/sheet_layout.cpp src/signatures.cpp
    src/texture_artifact.cpp src/uuids.cpp src/values.cpp src/write_root.cpp)
target_include_directories(sconce_cpp SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
if(SCONCE_SANITIZE MATCHES undefined)
    # RapidJSON 1.1 adds to the null pointer of an empty stack, to compare the sum with its end.
    set_source_files_properties(src/json_text.cpp PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()
target_link_libraries(sconce_cpp PUBLIC sconce_headers fmt::fmt)
target_compile_features(sconce_cpp PUBLIC cxx_std_20)
if(NOT EMSCRIPTEN)
    # A plugin takes only the objects that it needs.
    set_target_properties(sconce_cpp PROPERTIES UNITY_BUILD OFF)
endif()

add_library(sconce_sdk INTERFACE)
target_link_libraries(sconce_sdk INTERFACE sconce_cpp sconce)
add_library(Sconce::sdk ALIAS sconce_sdk)

# The harness for plugins' tests. It is C, so that a plugin in C needs no C++ compiler.
add_library(sconce_testing STATIC testing/harness.c)
target_link_libraries(sconce_testing PUBLIC sconce)
add_library(Sconce::testing ALIAS sconce_testing)
