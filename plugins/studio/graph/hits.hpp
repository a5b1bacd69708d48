/// What a point or a box of the canvas stands for.
#pragma once

#include "graph/board.hpp"

#include <cmath>

namespace sconce::studio::graph {

inline float length_of(ImVec2 vector) {
    return std::hypot(vector.x, vector.y);
}

/// What is under the pointer. With a pin there is also its node.
struct Hit {
    std::optional<Pin> pin;
    std::optional<size_t> node;
    std::optional<size_t> wire;
    std::optional<size_t> comment; ///< Its title, or its grip.
    bool grip = false;
};

Hit hit_at(const Board& board, ImVec2 pixel);
/// Where a wire from `anchor` would go. Anywhere on a node will do: its nearest pin takes it.
std::optional<Pin> target_at(const Board& board, Pin anchor, const Hit& hit);

/// With all that lies wholly within a chosen comment.
Chosen with_contents(const Diagram& diagram, Chosen chosen);
/// With the nodes that `box` touches, and the comments that it surrounds.
Chosen with_boxed(const Diagram& diagram, Chosen chosen, const Box& box);

} // namespace sconce::studio::graph
