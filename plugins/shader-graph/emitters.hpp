#pragma once

#include "program.hpp"

namespace sconce::shader_graph {

/// The source of a `.glsl` shader, whose parameters are the program's, in order.
std::string emit_glsl(const Program& program);

/// A module with `vertex_main` and `fragment_main`. docs/graphs.md has its binding layout.
std::string emit_wgsl(const Program& program);

} // namespace sconce::shader_graph
