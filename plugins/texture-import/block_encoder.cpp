#include "block_encoder.hpp"

#include <sconce/cpp/block_bits.hpp>
#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/error.hpp>

#include <stb/stb_dxt.h>

namespace sconce::texture_import {
namespace {

using Texels = BlockTexels<uint8_t>;

void encode_opaque_bc1(Texels texels, uint8_t* out) {
    for (auto& texel : texels) {
        texel[3] = 255;
    }
    stb_compress_dxt_block(out, texels[0].data(), 0, STB_DXT_HIGHQUAL);
}

/// Which of a block's two endpoints, or 2 for their middle, is nearest.
uint32_t nearest_of_three(const std::array<uint8_t, 4>& texel, int first, int second) {
    std::array<int, 3> errors{};
    for (size_t lane = 0; lane < 3; ++lane) {
        const int shift = std::array{11, 5, 0}[lane];
        const int most = lane == 1 ? 63 : 31;
        const int to_first = (first >> shift & most) * 255 / most - texel[lane];
        const int to_second = (second >> shift & most) * 255 / most - texel[lane];
        errors[0] += 4 * to_first * to_first;
        errors[1] += 4 * to_second * to_second;
        errors[2] += (to_first + to_second) * (to_first + to_second);
    }
    return static_cast<uint32_t>(std::min_element(errors.begin(), errors.end()) - errors.begin());
}

/// stb has no mode of three colours and transparency, so there it gives only the endpoints.
void encode_bc1(Texels texels, uint8_t* out) {
    const auto is_clear = [](const std::array<uint8_t, 4>& texel) { return texel[3] < 128; };
    if (std::none_of(texels.begin(), texels.end(), is_clear)) {
        encode_opaque_bc1(texels, out);
        return;
    }

    Texels visible{};
    if (const auto* some = std::find_if_not(texels.data(), texels.data() + 16, is_clear);
        some != texels.data() + 16) {
        std::replace_copy_if(texels.begin(), texels.end(), visible.begin(), is_clear, *some);
    }
    encode_opaque_bc1(visible, out);

    // stb puts the greater endpoint first, and this mode has them the other way.
    const int first = out[2] | out[3] << 8;
    const int second = out[0] | out[1] << 8;
    uint64_t block = static_cast<uint32_t>(first) | static_cast<uint32_t>(second) << 16;
    for (size_t index = 0; index < 16; ++index) {
        const uint64_t choice =
            is_clear(texels[index]) ? 3 : nearest_of_three(texels[index], first, second);
        block |= choice << (32 + 2 * index);
    }
    std::memcpy(out, &block, sizeof block);
}

void encode_bc3(Texels texels, uint8_t* out) {
    stb_compress_dxt_block(out, texels[0].data(), 1, STB_DXT_HIGHQUAL);
}

void encode_bc5(Texels texels, uint8_t* out) {
    std::array<uint8_t, 32> pairs{};
    for (size_t lane = 0; lane < pairs.size(); ++lane) {
        pairs[lane] = texels[lane / 2][lane % 2];
    }
    stb_compress_bc5_block(out, pairs.data());
}

auto encoder_for(uint32_t format) {
    switch (with_color_space(format, false)) {
    case SCONCE_FORMAT_BC1:
        return encode_bc1;
    case SCONCE_FORMAT_BC1_OPAQUE:
        return encode_opaque_bc1;
    case SCONCE_FORMAT_BC3:
        return encode_bc3;
    case SCONCE_FORMAT_BC5:
        return encode_bc5;
    default:
        misuse("only BC1, BC3 and BC5 can be encoded");
    }
}

/// Past the level's edges, its last texels repeat.
Texels texels_at(const Bitmap& level, size_t left, size_t top) {
    Texels texels;
    for (size_t texel = 0; texel < 16; ++texel) {
        const size_t x = std::min<size_t>(left + texel % 4, level.width - 1);
        const size_t y = std::min<size_t>(top + texel / 4, level.height - 1);
        std::memcpy(&texels[texel], &level.pixels[(y * level.width + x) * 4], 4);
    }
    return texels;
}

} // namespace

std::vector<uint8_t> encode_blocks(const Bitmap& level, uint32_t format) {
    const auto encode = encoder_for(format);
    const size_t block_bytes = level_bytes(format, 4, 4);

    std::vector<uint8_t> blocks(level_bytes(format, level.width, level.height));
    uint8_t* out = blocks.data();
    for (size_t top = 0; top < level.height; top += 4) {
        for (size_t left = 0; left < level.width; left += 4, out += block_bytes) {
            encode(texels_at(level, left, top), out);
        }
    }
    return blocks;
}

} // namespace sconce::texture_import
