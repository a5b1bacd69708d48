find_package(CLI11 REQUIRED)

add_executable(sconce_bench lights3d.cpp main.cpp workloads.cpp)
set_target_properties(sconce_bench PROPERTIES OUTPUT_NAME sconce-bench)
target_link_libraries(sconce_bench PRIVATE Sconce::sdk CLI11::CLI11 sconce_lighting3d_clusters)
add_dependencies(sconce_bench sconce_plugins)

# A host is optimised in full, unlike the tests around it.
set_source_files_properties(lights3d.cpp workloads.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

add_executable(sconce_bench_reload reload.cpp)
set_target_properties(sconce_bench_reload PROPERTIES OUTPUT_NAME sconce-bench-reload)
target_link_libraries(sconce_bench_reload PRIVATE test_support)
add_dependencies(sconce_bench_reload sconce_plugins sconce_launcher)

add_executable(sconce_bench_text text.cpp)
set_target_properties(sconce_bench_text PROPERTIES OUTPUT_NAME sconce-bench-text)
target_link_libraries(sconce_bench_text PRIVATE Sconce::sdk)
add_dependencies(sconce_bench_text sconce_plugins)

add_executable(sconce_bench_mesh_load mesh_load.cpp)
set_target_properties(sconce_bench_mesh_load PROPERTIES OUTPUT_NAME sconce-bench-mesh-load)
target_link_libraries(sconce_bench_mesh_load PRIVATE Sconce::sdk)
add_dependencies(sconce_bench_mesh_load sconce_plugins)
