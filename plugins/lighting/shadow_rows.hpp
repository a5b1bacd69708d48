/// From edges to a light's row of distances.
///
/// A direction (x, y) has a *bearing*, which runs from 0 to 4 anticlockwise from straight down,
/// evenly along the diamond |x| + |y| = 1. A point's *nearness* is 1 / (|x| + |y|). Within a
/// quadrant the nearness of a straight edge is linear in the bearing, so a bin with a value at each
/// end follows a wall exactly. Where an edge ends within a bin it takes all of the bin, so nothing
/// leaks.
#pragma once

#include "casters.hpp"

namespace sconce::lighting {

inline constexpr size_t most_shadow_bins = 2048;

/// As `sconce/shadows.glsl` reads it. A point is in the light if it is nearer than the line from
/// `start` to `end`; or if it is nearer than `others` and inside `outline`.
struct ShadowBin {
    float start = 0;
    float end = 0;
    float others = 0;
    uint32_t outline = 0; ///< Its first texel among the light's outlines.
};

/// A polygon that hides a part of itself, and is to be out of its own shadow, is a texel with the
/// number of its edges, and then one for each edge, from the light.
using OutlineTexel = std::array<float, 4>;

/// The texels that the caster adds to the outlines of a light that it is near.
size_t outline_size(const Casters& casters, const Caster& caster);

/// Fills `row`, whose size is a power of two from 64 to `most_shadow_bins`, and `outlines`, whose
/// size is the sum of `outline_size`. `near` are indices of casters. Allocates nothing.
void build_shadow_row(Point light, const Casters& casters, std::span<const uint32_t> near,
                      std::span<ShadowBin> row, std::span<OutlineTexel> outlines);

} // namespace sconce::lighting
