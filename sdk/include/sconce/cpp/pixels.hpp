/// Arithmetic on texels of four bytes, and the sizes of levels.
#pragma once

#include <sconce/formats.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sconce {

float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

/// Multiplies colour by alpha in linear light. `format` is `SRGBA8` or `RGBA8`.
void premultiply(std::span<uint8_t> pixels, uint32_t format);
/// The reverse, for `SRGBA8`.
void unpremultiply(std::span<uint8_t> pixels);
/// Turns a normal map from one Y convention to the other.
void flip_green(std::span<uint8_t> pixels);

/// Replaces the texels of a normal map that hold no normal, being transparent or facing away as
/// black does: by their neighbours where they have any, else by flat. Filtering then finds no dark
/// rim.
void mend_normals(std::span<uint8_t> pixels, uint32_t width);

/// Tight rows of four-byte texels, from the top.
struct Bitmap {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;
};

/// The next mip level. Each texel is the mean of the area that it covers: in linear light for
/// `SRGBA8`, as numbers otherwise, and normalised for normals.
Bitmap next_level(const Bitmap& level, uint32_t format, uint32_t role);

constexpr uint32_t level_side(uint32_t side, uint32_t level) {
    return std::max(side >> level, 1U);
}

/// How many levels there are down to 1 x 1.
uint32_t full_level_count(uint32_t width, uint32_t height);

constexpr bool is_block_format(uint32_t format) {
    return format >= SCONCE_FORMAT_BC1 && format <= SCONCE_FORMAT_BC7_SRGB;
}

/// The bytes of one level of that size; 0 for an unknown format.
uint64_t level_bytes(uint32_t format, uint32_t width, uint32_t height);

} // namespace sconce
