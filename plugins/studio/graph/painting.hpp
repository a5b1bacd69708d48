/// How a diagram looks. Everything is drawn in the present window, and only if it is in sight.
#pragma once

#include "graph/hits.hpp"

#include <array>

namespace sconce::studio::graph {

/// The control points of a wire between an output and an input on the screen.
std::array<ImVec2, 4> curve_of(const Lens& lens, ImVec2 from, ImVec2 to);

ImU32 color_of_group(std::string_view group);
ImU32 color_of_type(std::string_view type);

void paint_grid(const Lens& lens);
void paint_comments(const Board& board, const Hit& hit);
/// Leaves out the edge `lifted`.
void paint_wires(const Board& board, const Hit& hit, std::optional<size_t> lifted);
void paint_wire(const Lens& lens, ImVec2 from, ImVec2 to, ImU32 tint, bool bold);
/// All but its literals.
void paint_node(const Board& board, size_t place, const Hit& hit);

/// A box by the pointer.
void explain(std::string_view title, ImU32 tint, std::string_view text);
/// Its message, without the name of its node.
std::string gist_of(const Fault& fault);

} // namespace sconce::studio::graph
