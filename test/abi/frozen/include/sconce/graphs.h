/// Shader graphs: typed nodes that become GLSL and WGSL.
#ifndef SCONCE_GRAPHS_H
#define SCONCE_GRAPHS_H

#include <sconce/materials.h>

/// Holds nodes. It only grows, and any number of shaders may be made from it.
SCONCE_HANDLE(sconce_graph);

/// The value of a node. All zeros is none: an open input, or an omitted output.
typedef struct sconce_term {
    sconce_graph graph;
    uint32_t index;
    uint32_t lanes; ///< 1 for `f32`, up to 4 for `vec4`.
} sconce_term;

#define SCONCE_GRAPH_SPRITE2D 0
#define SCONCE_GRAPH_MESH3D 1

/// A shader, as what is wired to each of its outputs. An omitted one uses the default.
typedef struct sconce_graph_outputs {
    uint32_t size SCONCE_OR(sizeof(sconce_graph_outputs));
    uint32_t target SCONCE_OR(SCONCE_GRAPH_SPRITE2D);
    sconce_term color SCONCE_OR({0}, 0, 0);    ///< A vec3, or a vec4 with straight alpha. Linear.
    sconce_term position SCONCE_OR({0}, 0, 0); ///< A vec3 in model space. Only for meshes.
    sconce_term clip SCONCE_OR({0}, 0, 0);     ///< An f32. Below 0, the pixel is discarded.
} sconce_graph_outputs;
#define SCONCE_GRAPH_OUTPUTS_INIT                                                                  \
    SCONCE_BRACES(sizeof(sconce_graph_outputs), SCONCE_GRAPH_SPRITE2D, {{0}, 0, 0}, {{0}, 0, 0},   \
                  {{0}, 0, 0})

#define SCONCE_GRAPH_GLSL 0     ///< The source of a `.glsl` shader, with generated parameter names.
#define SCONCE_GRAPH_WGSL 1     ///< A whole module.
#define SCONCE_GRAPH_FILE 2     ///< A `.shader` file of the nodes that the outputs reach.
#define SCONCE_GRAPH_ARTIFACT 3 ///< The prepared shader. It needs an importer of `.glsl` files.

typedef struct sconce_graphs {
    uint32_t size SCONCE_OR(sizeof(sconce_graphs));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    sconce_status (*create)(void* self, sconce_graph* out);
    sconce_status (*destroy)(void* self, sconce_graph graph);

    /// Makes a node of the catalogue, and checks its types. `literals` is a JSON object, or null.
    /// `inputs` are in the catalogue's order, and those beyond `count` are open.
    sconce_status (*add)(void* self, sconce_graph graph, const char* type, const char* literals,
                         const sconce_term* inputs, size_t count, sconce_term* out);
    /// Adds the nodes that the outputs of a `.shader` file reach. `origin` may be null.
    sconce_status (*read)(void* self, sconce_graph graph, const char* text,
                          const sconce_origin* origin, sconce_graph_outputs* out);
    /// Checks the shape of a `.shader` file, though not its meaning, and writes it as it is to be
    /// saved, with its layout, comments and unknown fields. `origin` may be null.
    sconce_status (*rewrite)(void* self, const char* text, const sconce_origin* origin,
                             sconce_writer out);

    /// Writes a shader in one of the `SCONCE_GRAPH_` forms above.
    sconce_status (*emit)(void* self, sconce_graph graph, const sconce_graph_outputs* outputs,
                          uint32_t form, sconce_writer out);
    /// Makes a material with the shader's defaults. The caller releases it; it outlives the graph.
    sconce_status (*create_material)(void* self, sconce_graph graph,
                                     const sconce_graph_outputs* outputs, sconce_material* out);

    /// Writes a JSON array that describes every type of node, for editors and documentation.
    sconce_status (*catalogue)(void* self, sconce_writer out);
    /// Judges every node of a `.shader` file, for an editor, and fails only for its shape. Writes
    /// {"nodes": [{"id", "reached", "result"}], "faults": [{"code", "message", "fix", "nodes",
    /// "blocks"}]}. Nodes are in the file's order, and `result` is a type, or null where that is
    /// not known. A fault that `blocks` keeps the graph from compiling. `origin` may be null.
    sconce_status (*review)(void* self, const char* text, const sconce_origin* origin,
                            sconce_writer out);
} sconce_graphs;
SCONCE_INTERFACE(sconce_graphs, "sconce.graphs", 1)

#define SCONCE_STAGE_SPRITE_COLOR 1U
#define SCONCE_STAGE_MESH_COLOR 2U
#define SCONCE_STAGE_MESH_VERTEX 4U
#define SCONCE_STAGE_ANY 7U

/// Functions that a node's code calls. Equal texts are emitted once, however many nodes list them.
typedef struct sconce_graph_helper {
    const char* glsl;
    const char* wgsl;
} sconce_graph_helper;

/// Contribute this to add a type of node. It cannot replace a built-in one.
///
/// Inputs with no type, or a choice of types, share the type of the widest, to which scalars are
/// broadcast. In code and in helpers, `$T` is that type and `$N` its number of lanes. In code,
/// `$name` is an input or a literal.
typedef struct sconce_graph_node {
    uint32_t size SCONCE_OR(sizeof(sconce_graph_node));
    uint32_t stages SCONCE_OR(SCONCE_STAGE_ANY);
    const char* type SCONCE_OR(0);
    const char* summary SCONCE_OR(0);
    /// `name[:types][=default]`, with spaces between: "pos:vec2|vec3 uv:vec2=uv gain=1". A default
    /// is a number, or a type of node that has no inputs.
    const char* inputs SCONCE_OR(0);
    const char* result SCONCE_OR(0); ///< "f32", "vec2", "vec3" or "vec4". Null is `$T`.
    const char* glsl SCONCE_OR(0);   ///< An expression.
    const char* wgsl SCONCE_OR(0);   ///< Null where it is the same.
    /// Callees first, and ending with one whose `glsl` is null. May be null.
    const sconce_graph_helper* helpers SCONCE_OR(0);
    /// A JSON object of numbers, or null: {"gain": {"default": 0.5}}. One that also has a
    /// "minimum" and a "maximum" must be whole. In code each is a float.
    const char* literals SCONCE_OR(0);
} sconce_graph_node;
#define SCONCE_GRAPH_NODE_INIT                                                                     \
    SCONCE_BRACES(sizeof(sconce_graph_node), SCONCE_STAGE_ANY, 0, 0, 0, 0, 0, 0, 0, 0)
SCONCE_INTERFACE(sconce_graph_node, "sconce.graph_node", 1)

#endif
