/// The block formats BC1 to BC7, on the CPU. `is_block_format` and `level_bytes` are in
/// `pixels.hpp`.
#pragma once

#include <sconce/cpp/pixels.hpp>

namespace sconce {

bool is_srgb_format(uint32_t format);

/// The format with the same bytes that is, or is not, read as sRGB. `format` itself if it has no
/// such twin.
uint32_t with_color_space(uint32_t format, bool srgb);

/// The plain format in which a shader reads the same values as from blocks: `RGBA16F` for BC6H and
/// the signed formats, else `SRGBA8` or `RGBA8`.
uint32_t decoded_format(uint32_t block_format);

/// One level, as tight rows of `decoded_format(format)`. `blocks` has `level_bytes` bytes, and any
/// value of them is safe.
std::vector<uint8_t> decode_blocks(uint32_t format, uint32_t width, uint32_t height,
                                   std::span<const uint8_t> blocks);

/// Turns a `BC5` normal map from one Y convention to the other, with no loss. Takes any number of
/// blocks, so all levels at once.
void flip_green_blocks(std::span<uint8_t> blocks);

/// Turns `BC4_SIGNED` or `BC5_SIGNED` blocks into `BC4` or `BC5`, with -1 at 0 and 1 at 1. Only the
/// endpoints change, and values move by at most one step.
void make_blocks_unsigned(std::span<uint8_t> blocks);

} // namespace sconce
