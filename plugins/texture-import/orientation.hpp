#pragma once

#include "decoded_image.hpp"

#include <string_view>

namespace sconce::texture_import {

/// What brings a stored image upright, in this order.
struct Orientation {
    bool transpose = false;
    bool flip_x = false;
    bool flip_y = false;

    [[nodiscard]] bool is_upright() const { return !transpose && !flip_x && !flip_y; }
};

/// From a block of EXIF, with or without its "Exif" prefix. Upright where it is absent or damaged.
Orientation exif_orientation(std::string_view exif);

/// Turns every level and face. Not for blocks.
void make_upright(DecodedImage& image, Orientation orientation);

} // namespace sconce::texture_import
