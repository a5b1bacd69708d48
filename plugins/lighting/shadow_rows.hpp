/// From edges to a light's row of distances.
///
/// A direction (x, y) has a *bearing*, which runs from 0 to 4 anticlockwise from straight down,
/// evenly along the diamond |x| + |y| = 1. A point's *nearness* is 1 / (|x| + |y|). Within a
/// quadrant the nearness of a straight edge is linear in the bearing, so a bin with a value at each
/// end follows a wall exactly. Where an edge ends within a bin it takes all of the bin, so nothing
/// leaks.
#pragma once

#include "casters.hpp"
#include "outlines.hpp"

namespace sconce::lighting {

inline constexpr size_t most_shadow_bins = 2048;

/// As `sconce/shadows.glsl` reads it. A point is in the light if it is nearer than the line from
/// `start` to `end`; or if it is nearer than `others` and inside `outline`.
struct ShadowBin {
    float start = 0;
    float end = 0;
    /// Where none is nearer than the outline's far end, minus the nearness of that.
    float others = 0;
    uint32_t outline = Outlines::none;
};

struct NearCaster {
    uint32_t index = 0;
    uint32_t outline = Outlines::none;
};

/// Whether a caster's far edges alone would shade some of what is to be out of its own shadow: an
/// arm that another hides, or under a soft light a rim.
bool needs_outline(const Casters& casters, const Caster& caster, bool soft);

/// Fills `row`, whose size is a power of two from 64 to `most_shadow_bins`. Allocates nothing.
void build_shadow_row(Point light, const Casters& casters, std::span<const NearCaster> near,
                      std::span<ShadowBin> row);

} // namespace sconce::lighting
