#include "importer.hpp"
#include "nodes_command.hpp"
#include "service.hpp"

namespace sconce::shader_graph {
namespace {

constexpr sconce_code table[] = {
    {"GRF001",
     "A .shader file is not JSON, is of a newer format, or does not have the shape of a graph.",
     "Give it a \"target\" of sprite2d or mesh3d, each node an \"id\" of its own and a \"type\", "
     "and each edge \"from\", \"out\", \"to\" and \"in\"."},
    {"GRF002", "A graph has a node of an unknown type.",
     "Use a type of the node reference, or load the plugin that adds this one."},
    {"GRF003",
     "A wire names a node, an input or an output that is not there, two wires go into one input, "
     "or a graph has two outputs of one kind.",
     "Correct the wire, or remove it."},
    {"GRF004", "An input that has no default is not wired.", "Wire a value to it."},
    {"GRF005", "A node's literal is unknown, or has a value that it does not take.",
     "Give it one of the values that the node reference lists."},
    {"GRF006",
     "An input is given a type that it does not take, or a parameter's name has two types.",
     "Make the vectors as wide as each other, with swizzle, vec2, vec3, vec4 or combine.rgba."},
    {"GRF007", "A node is used in a stage that does not have it.",
     "Use the node only in the stages that the node reference lists, or change the graph's "
     "target."},
    {"GRF008", "A node depends on itself.", "Remove one wire of the loop."},
    {"GRF009", "A graph is past a limit on its nodes, its parameters or its code.",
     "Remove some, or pack several numbers into one vector."},
    {"GRF010",
     "A type of node that a plugin adds is declared wrongly, or its code does not compile.",
     "Correct that plugin's sconce_graph_node."},
    {"GRF011", "A graph cannot be prepared for drawing without the shader compiler.",
     "Load the shader-compiler plugin."},
};

constinit const sconce_codes codes = code_table(table);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context), _importer(context), _command(context) {
        context.contribute(codes);
    }

private:
    Service _service;
    Importer _importer;
    NodesCommand _command;
};

} // namespace
} // namespace sconce::shader_graph

SCONCE_PLUGIN(sconce::shader_graph::Plugin)
