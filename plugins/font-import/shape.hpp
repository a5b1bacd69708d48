/// From an outline to the words that a shader draws it from.
#pragma once

#include "outline.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace sconce::font_import {

struct Shape {
    std::array<float, 4> box{};  ///< As in `FontGlyph`.
    std::vector<uint32_t> words; ///< As `font_artifact.hpp` says. Empty where there is no ink.
};

/// Keeps only the edges between ink and paper, so contours may overlap and run either way.
/// `pixels_per_unit` is at the font's default size. Each look at a curve takes one of `steps`, and
/// the result is empty if they run out.
std::optional<Shape> make_shape(std::span<const Curve> curves, double pixels_per_unit,
                                int64_t& steps);

} // namespace sconce::font_import
