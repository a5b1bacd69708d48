/// A texture on a shared page lies in a border of its own edge texels, so filtering never reaches
/// a neighbour. Each mip level halves the border, and the levels stop where one texel is left.
#pragma once

#include <sconce/cpp/pixels.hpp>
#include <sconce/texels.h>

namespace sconce::render2d {

inline constexpr uint32_t page_levels = 7;

struct Padding {
    uint32_t top_level = 0;
    int32_t border = 0; ///< Also the alignment of the block, and of its sides.
    int32_t width = 0;  ///< Of the whole block.
    int32_t height = 0;

    [[nodiscard]] sconce_rect whole() const { return {0, 0, width, height}; }
};

Padding padding_for(const sconce_texture_desc& desc);

/// The part of the block, aligned as the block is, that holds the texels of `area` or copies of
/// them.
sconce_rect part_of_block(sconce_rect area, const sconce_texture_desc& desc,
                          const Padding& padding);

/// The first level of a part of the block. A texture that repeats is bordered by its far edge.
Bitmap pad(const sconce_texel_info& texels, const Padding& padding, sconce_rect part);

} // namespace sconce::render2d
