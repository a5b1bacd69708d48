/// The part of a picture that hides whatever is behind it.
#pragma once

#include <sconce/texels.h>

#include <array>

namespace sconce::render2d {

/// The points with |x| <= 1, |y| <= 1 and |x| + |y| <= `diagonal`, where x and y are measured from
/// `center` in units of `half_size`. All is in fractions of the picture, from its top left.
struct OpaqueCore {
    std::array<float, 2> center{};
    std::array<float, 2> half_size{};
    float diagonal = 0; ///< 2 for a rectangle, and 0 where there is no core.
    float whole = 0;    ///< 1 where every texel is opaque, so filtering cannot thin the edge.

    /// The share of the picture that it takes.
    [[nodiscard]] float coverage() const;
};

/// A large rectangle or octagon that touches only opaque texels. Takes time linear in the texels.
OpaqueCore find_opaque_core(const sconce_texel_info& texels);

} // namespace sconce::render2d
