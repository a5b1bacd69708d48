/// Whether sprites put each texel on a pixel, so that filtering them would change nothing.
#pragma once

#include <array>
#include <cmath>

namespace sconce::render2d {

/// Upright squares in the world.
struct TexelGrid {
    /// In texels. A filter's weights have 8 bits, so it cannot tell this from none.
    static constexpr double slack = 1.0 / 1024;

    float side = 0; ///< 0 for no grid.
    std::array<float, 2> corner{};

    /// Whether a length is a whole number of squares.
    [[nodiscard]] bool divides(double length) const {
        return std::abs(length / side - std::rint(length / side)) < slack;
    }

    [[nodiscard]] bool has_corner(double x, double y) const {
        return divides(x - corner[0]) && divides(y - corner[1]);
    }

    [[nodiscard]] bool has_side(double length) const { return std::abs(length / side - 1) < 2e-7; }

    [[nodiscard]] bool matches(const TexelGrid& other) const {
        return side > 0 && has_side(other.side) && has_corner(other.corner[0], other.corner[1]);
    }
};

} // namespace sconce::render2d
