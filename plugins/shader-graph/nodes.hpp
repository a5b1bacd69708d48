#pragma once

#include <sconce/graphs.h>

#include <array>
#include <span>
#include <string_view>

namespace sconce::shader_graph {

/// By the number of a `SCONCE_STAGE_` bit.
inline constexpr std::array<const char*, 3> stage_names = {"sprite colour", "mesh colour",
                                                           "mesh vertex"};

/// What the builder does for a node, besides checking its inputs.
enum class Role : uint8_t { expression, constant, uniform, map, vector, swizzle, split, output };

/// An expression in both languages. A null `wgsl` is the same as `glsl`.
struct Code {
    const char* glsl = nullptr;
    const char* wgsl = nullptr;
};

/// A line of the catalogue. Where one of the last three has code, it takes the place of the node's.
struct Row {
    sconce_graph_node node;
    Role role = Role::expression;
    Code mesh;   ///< In both stages of a mesh.
    Code vertex; ///< In its vertex stage.
    Code scalar; ///< Where `$T` is f32.
};

std::span<const Row> built_in_nodes();

/// The heading under which an editor lists the node at that place of the catalogue.
std::string_view group_at(size_t place);

} // namespace sconce::shader_graph
