sconce_add_plugin(sconce_shader_graph
    SOURCES catalogue.cpp emitters.cpp file.cpp graph.cpp importer.cpp linker.cpp nodes.cpp
            nodes_command.cpp plugin.cpp program.cpp review.cpp service.cpp statements.cpp)
