#pragma once

#include "graph/diagram.hpp"

namespace sconce::studio::graph {

inline constexpr float node_gap = 16;

/// A position for each node: in columns, just to the left of what it feeds, with room for the wires
/// that cross a column.
std::vector<ImVec2> arrangement_of(const Diagram& diagram);

} // namespace sconce::studio::graph
