find_package(glm REQUIRED)

# What needs no GPU and no context, which the tests and the benchmark link too.
add_library(sconce_lighting3d_clusters STATIC clusters.cpp)
target_include_directories(sconce_lighting3d_clusters INTERFACE .)
target_link_libraries(sconce_lighting3d_clusters PUBLIC Sconce::sdk)
# These let the compiler turn a loop with square roots and choices into SIMD.
target_compile_options(sconce_lighting3d_clusters PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang>:-fopenmp-simd -fno-math-errno -fno-trapping-math>)

sconce_add_plugin(sconce_lighting3d
    SOURCES components.cpp light_array.cpp light_selection.cpp light_service.cpp node_lights.cpp
            plugin.cpp rules.cpp shadow_atlas.cpp shadow_faces.cpp
    LIBRARIES sconce_lighting3d_clusters glm::glm)
