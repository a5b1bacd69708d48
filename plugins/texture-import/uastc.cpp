#include "uastc.hpp"

#include <sconce/cpp/block_bits.hpp>

#include <bit>

namespace sconce::texture_import {
namespace {

using Texels = BlockTexels<uint8_t>;

/// The subset of each texel, in two bits.
constexpr uint32_t one_subset[] = {0};
constexpr uint32_t two_subsets[] = {
    0x50505050, 0x40404040, 0x01010101, 0x54505040, 0x05151555, 0x55545450, 0x00010515, 0x01051555,
    0x50400000, 0x00000105, 0x55544000, 0x01155555, 0x00000115, 0x00005555, 0x55555500, 0x00555555,
    0x55551501, 0x40545555, 0x00405054, 0x00004050, 0x15050100, 0x50545555, 0x15050501, 0x00404050,
    0x50545455, 0x14141414, 0x55000055, 0x11111111, 0x00550055, 0x05145041};
constexpr uint32_t three_subsets[] = {0xA5A50000, 0xAA005555, 0xAA000055, 0x0000AA55,
                                      0x25252525, 0x94949494, 0x58585858, 0x56560202,
                                      0x92929292, 0x55AA0055, 0xA05050A0};
constexpr uint32_t two_subsets_of_mode_7[] = {
    0x00005500, 0x10101010, 0x00010505, 0x50504000, 0x55005555, 0x04040404, 0x55555040,
    0x50505054, 0x05500005, 0x00005454, 0x15150000, 0x05000005, 0x00005054, 0x55554000,
    0x14555555, 0x01050505, 0x01015555, 0x01051450, 0x00005455};

struct Mode {
    uint32_t code;
    uint32_t code_bits;
    uint32_t hint_bits; ///< For transcoders to other block formats.
    uint32_t lanes;     ///< Two are grey and alpha.
    uint32_t planes;
    uint32_t endpoint_bits;
    uint32_t radix; ///< Of the digit that an endpoint has beside its bits: 3, 5, or 1 for none.
    uint32_t weight_bits;
    uint32_t subsets = 1;
    std::span<const uint32_t> patterns = one_subset;
};

constexpr size_t solid_mode = 8;
constexpr Mode modes[] = {{0x01, 4, 15, 3, 1, 6, 3, 4},
                          {0x35, 6, 15, 3, 1, 8, 1, 2},
                          {0x1D, 5, 15, 3, 1, 4, 1, 3, 2, two_subsets},
                          {0x03, 5, 15, 3, 1, 2, 3, 2, 3, three_subsets},
                          {0x13, 5, 15, 3, 1, 3, 5, 2, 2, two_subsets},
                          {0x0B, 5, 15, 3, 1, 8, 1, 3},
                          {0x1B, 5, 15, 3, 2, 5, 5, 2},
                          {0x07, 5, 15, 3, 1, 3, 5, 2, 2, two_subsets_of_mode_7},
                          {0x17, 5, 0, 4, 0, 8, 1, 0},
                          {0x0F, 5, 23, 4, 1, 4, 1, 2, 2, two_subsets},
                          {0x02, 3, 17, 4, 1, 4, 3, 4},
                          {0x00, 2, 17, 4, 2, 4, 3, 2},
                          {0x06, 3, 17, 4, 1, 6, 3, 3},
                          {0x1F, 5, 23, 4, 2, 8, 1, 1},
                          {0x0D, 5, 23, 4, 1, 8, 1, 2},
                          {0x05, 7, 23, 2, 1, 8, 1, 4},
                          {0x15, 6, 23, 2, 1, 8, 1, 2, 2, two_subsets},
                          {0x25, 6, 23, 2, 2, 8, 1, 2},
                          {0x09, 4, 15, 3, 1, 5, 1, 5}};

/// Repeats `bits` bits until they fill `width`.
uint32_t replicate(uint32_t value, uint32_t bits, uint32_t width) {
    value <<= width - bits;
    for (; bits < width; bits *= 2) {
        value |= value >> bits;
    }
    return value;
}

/// ASTC's rule for endpoints, in the five ranges with a digit that UASTC uses.
uint32_t unquantize(uint32_t value, uint32_t digit, const Mode& mode) {
    if (mode.radix == 1) {
        return replicate(value, mode.endpoint_bits, 8);
    }

    const uint32_t upper = value >> 1;
    uint32_t spread = 0;
    switch (mode.endpoint_bits) {
    case 2:
        spread = digit * 93 + upper * 0x116;
        break;
    case 3:
        spread = digit * 26 + (upper << 7 | upper << 1 | upper >> 1);
        break;
    case 4:
        spread = digit * 22 + (upper << 6 | upper);
        break;
    case 5:
        spread = digit * 6 + (upper << 5 | upper >> 3);
        break;
    default:
        spread = digit * 5 + (upper << 4 | upper >> 4);
    }
    return (value & 1) != 0 ? 255 - (spread >> 2) : spread >> 2;
}

/// By subset, then lane, then end.
using Endpoints = std::array<uint32_t, 18>;

Endpoints read_endpoints(BlockBits& bits, const Mode& mode) {
    const uint32_t count = 2 * mode.subsets * mode.lanes;
    Endpoints values{};

    // Five trits or three quints make one number, in as few bits as hold it.
    const uint32_t bundle = mode.radix == 3 ? 5 : 3;
    for (uint32_t first = 0; mode.radix > 1 && first < count; first += bundle) {
        const uint32_t end = std::min(first + bundle, count);
        uint32_t range = 1;
        for (uint32_t index = first; index < end; ++index) {
            range *= mode.radix;
        }
        uint32_t number = bits.take(std::bit_width(range - 1));
        for (uint32_t index = first; index < end; ++index, number /= mode.radix) {
            values[index] = number % mode.radix;
        }
    }

    for (uint32_t index = 0; index < count; ++index) {
        values[index] = unquantize(bits.take(mode.endpoint_bits), values[index], mode);
    }
    return values;
}

uint32_t read_weight(BlockBits& bits, const Mode& mode, bool is_anchor) {
    const uint32_t index = bits.take(mode.weight_bits - (is_anchor ? 1 : 0));
    const uint32_t weight = replicate(index, mode.weight_bits, 6);
    return weight > 32 ? weight + 1 : weight;
}

Texels filled(const std::array<uint8_t, 4>& color) {
    Texels texels;
    texels.fill(color);
    return texels;
}

constexpr std::array<uint8_t, 4> magenta{255, 0, 255, 255};

Texels decode_interpolated(BlockBits& bits, const Mode& mode) {
    const uint32_t pattern =
        bits.take(static_cast<uint32_t>(std::bit_width(mode.patterns.size() - 1)));
    if (pattern >= mode.patterns.size()) {
        return filled(magenta);
    }
    uint32_t lane_of_second_plane = mode.lanes;
    if (mode.planes == 2) {
        lane_of_second_plane = mode.lanes == 2 ? 1 : bits.take(2);
    }
    const Endpoints endpoints = read_endpoints(bits, mode);

    Texels texels;
    uint32_t seen_subsets = 0;
    for (size_t texel = 0; texel < 16; ++texel) {
        const uint32_t subset = mode.patterns[pattern] >> (2 * texel) & 3;
        const bool is_anchor = (seen_subsets >> subset & 1) == 0;
        seen_subsets |= 1U << subset;
        const uint32_t first_weight = read_weight(bits, mode, is_anchor);
        const uint32_t second_weight = mode.planes == 2 ? read_weight(bits, mode, is_anchor) : 0;

        // Endpoints widen by repetition in sRGB too, as in the reference transcoder.
        std::array<uint8_t, 4> lanes{0, 0, 0, 255};
        for (size_t lane = 0; lane < mode.lanes; ++lane) {
            const uint32_t* ends = &endpoints[2 * (size_t{subset} * mode.lanes + lane)];
            const uint32_t weight = lane == lane_of_second_plane ? second_weight : first_weight;
            lanes[lane] = static_cast<uint8_t>(
                (257 * (ends[0] * (64 - weight) + ends[1] * weight) + 32) >> 14);
        }
        texels[texel] =
            mode.lanes == 2 ? std::array{lanes[0], lanes[0], lanes[0], lanes[1]} : lanes;
    }
    return texels;
}

Texels decode_block(const uint8_t* block) {
    const Mode* mode = std::find_if(std::begin(modes), std::end(modes), [&](const Mode& known) {
        return (block[0] & ((1U << known.code_bits) - 1)) == known.code;
    });
    if (mode == std::end(modes)) {
        return filled(magenta);
    }

    BlockBits bits(block);
    bits.take(mode->code_bits + mode->hint_bits);
    if (mode != &modes[solid_mode]) {
        return decode_interpolated(bits, *mode);
    }
    const auto byte = [&bits] { return static_cast<uint8_t>(bits.take(8)); };
    return filled({byte(), byte(), byte(), byte()});
}

} // namespace

void decode_uastc(std::span<const uint8_t> blocks, uint32_t width, uint32_t height,
                  std::span<uint8_t> pixels) {
    size_t next = 0;
    fill_with_blocks(pixels.data(), width, height,
                     [&] { return decode_block(&blocks[16 * next++]); });
}

} // namespace sconce::texture_import
