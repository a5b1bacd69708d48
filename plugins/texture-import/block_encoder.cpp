#include "block_encoder.hpp"

#include <sconce/cpp/block_bits.hpp>
#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/error.hpp>

#include <squish.h>

namespace sconce::texture_import {
namespace {

int flags_for(uint32_t format) {
    switch (with_color_space(format, false)) {
    case SCONCE_FORMAT_BC1:
    case SCONCE_FORMAT_BC1_OPAQUE:
        return squish::kDxt1;
    case SCONCE_FORMAT_BC3:
        return squish::kDxt5 | squish::kWeightColourByAlpha;
    case SCONCE_FORMAT_BC5:
        return squish::kBc5;
    default:
        misuse("only BC1, BC3 and BC5 can be encoded");
    }
}

/// Past the level's edges, its last texels repeat.
BlockTexels<uint8_t> texels_at(const Bitmap& level, size_t left, size_t top) {
    BlockTexels<uint8_t> texels;
    for (size_t texel = 0; texel < 16; ++texel) {
        const size_t x = std::min<size_t>(left + texel % 4, level.width - 1);
        const size_t y = std::min<size_t>(top + texel / 4, level.height - 1);
        std::memcpy(&texels[texel], &level.pixels[(y * level.width + x) * 4], 4);
    }
    return texels;
}

} // namespace

std::vector<uint8_t> encode_blocks(const Bitmap& level, uint32_t format) {
    const int flags = flags_for(format);
    const bool opaque = with_color_space(format, false) == SCONCE_FORMAT_BC1_OPAQUE;
    const size_t block_bytes = level_bytes(format, 4, 4);

    std::vector<uint8_t> blocks(level_bytes(format, level.width, level.height));
    uint8_t* out = blocks.data();
    for (size_t top = 0; top < level.height; top += 4) {
        for (size_t left = 0; left < level.width; left += 4, out += block_bytes) {
            BlockTexels<uint8_t> texels = texels_at(level, left, top);
            for (size_t texel = 0; opaque && texel < 16; ++texel) {
                texels[texel][3] = 255;
            }
            squish::Compress(texels[0].data(), out, flags);
        }
    }
    return blocks;
}

} // namespace sconce::texture_import
