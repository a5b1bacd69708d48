/// From a picture's solid texels to a contour.
#pragma once

#include "geometry.hpp"

#include <cstdint>
#include <vector>

namespace sconce::lighting {

/// A byte for each texel, row by row from the top: 1 where it is solid.
struct Silhouette {
    int32_t width = 0;
    int32_t height = 0;
    std::vector<uint8_t> solid;
};

struct Trace {
    /// A valid closed contour, anticlockwise as seen, in texels from the top left. Empty where
    /// nothing is solid.
    std::vector<Point> points;
    size_t pieces = 0; ///< How many separate shapes there are.
};

/// Follows the outside of the largest shape to within `tolerance` texels, or as closely as the
/// limit on points allows. Texels that touch at a corner are of one shape.
Trace trace_contour(const Silhouette& silhouette, double tolerance);

} // namespace sconce::lighting
