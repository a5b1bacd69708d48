sconce_add_plugin(sconce_shader_graph
    SOURCES catalogue.cpp emitters.cpp file.cpp graph.cpp importer.cpp nodes.cpp nodes_command.cpp
            plugin.cpp program.cpp service.cpp statements.cpp)
