#pragma once

#include "graph.hpp"
#include "statements.hpp"

namespace sconce::shader_graph {

struct Parameter {
    std::string name;   ///< The user's text, which is never put into code.
    uint32_t lanes = 0; ///< 0 for a texture.
    std::array<float, 4> value{};
    bool instance = false;
    bool color = false;
    std::string symbol;  ///< What code calls it.
    uint32_t number = 0; ///< From 1, among the textures or among the numbers.
};

/// The nodes that a shader reaches, as statements of one language with nothing computed twice.
struct Program {
    bool mesh = false;
    std::vector<Parameter> parameters; ///< In the order of their first use.
    std::string helpers;
    std::string vertex;
    std::string fragment;

    /// Expressions. Each is empty where that output is omitted.
    std::string color; ///< A vec4.
    std::string position;
    std::string clip;

    /// For a mesh without `color`: what builtin:PBR would light.
    struct Surface {
        std::string color;
        std::string emissive;
        std::string metallic;
        std::string roughness;
        std::string light; ///< Only in WGSL.
    } surface;
};

/// Throws where a node is outside its stages, or a parameter's name has two types.
Program lower(const Graph& graph, const Outputs& outputs, Language language);

} // namespace sconce::shader_graph
