#include "bptc.hpp"

#include <cstdlib>
#include <string_view>

namespace sconce {
namespace {

struct Partition {
    uint32_t subsets = 0; ///< Two bits for each texel.
    /// The texels whose indices lack their top bit, as texel 0's does.
    uint8_t second_anchor = 0;
    uint8_t third_anchor = 0;

    [[nodiscard]] size_t subset_of(size_t texel) const { return subsets >> (2 * texel) & 3; }
};

constexpr Partition two_subsets[64] = {
    {0x50505050, 15}, {0x40404040, 15}, {0x54545454, 15}, {0x54505040, 15}, {0x50404000, 15},
    {0x55545450, 15}, {0x55545040, 15}, {0x54504000, 15}, {0x50400000, 15}, {0x55555450, 15},
    {0x55544000, 15}, {0x54400000, 15}, {0x55555440, 15}, {0x55550000, 15}, {0x55555500, 15},
    {0x55000000, 15}, {0x55150100, 15}, {0x00004054, 2},  {0x15010000, 8},  {0x00405054, 2},
    {0x00004050, 2},  {0x15050100, 8},  {0x05010000, 8},  {0x40505054, 15}, {0x00404050, 2},
    {0x05010100, 8},  {0x14141414, 2},  {0x05141450, 2},  {0x01155440, 8},  {0x00555500, 8},
    {0x15014054, 2},  {0x05414150, 2},  {0x44444444, 15}, {0x55005500, 15}, {0x11441144, 6},
    {0x05055050, 8},  {0x05500550, 2},  {0x11114444, 8},  {0x41144114, 15}, {0x44111144, 15},
    {0x15055054, 2},  {0x01055040, 8},  {0x05041050, 2},  {0x05455150, 2},  {0x14414114, 2},
    {0x50050550, 15}, {0x41411414, 15}, {0x00141400, 6},  {0x00041504, 6},  {0x00105410, 2},
    {0x10541000, 6},  {0x04150400, 8},  {0x50410514, 15}, {0x41051450, 15}, {0x05415014, 2},
    {0x14054150, 2},  {0x41050514, 15}, {0x41505014, 15}, {0x40011554, 15}, {0x54150140, 15},
    {0x50505500, 15}, {0x00555050, 2},  {0x15151010, 2},  {0x54540404, 15}};

constexpr Partition three_subsets[64] = {
    {0xAA685050, 3, 15}, {0x6A5A5040, 3, 8},   {0x5A5A4200, 15, 8},  {0x5450A0A8, 15, 3},
    {0xA5A50000, 8, 15}, {0xA0A05050, 3, 15},  {0x5555A0A0, 15, 3},  {0x5A5A5050, 15, 8},
    {0xAA550000, 8, 15}, {0xAA555500, 8, 15},  {0xAAAA5500, 6, 15},  {0x90909090, 6, 15},
    {0x94949494, 6, 15}, {0xA4A4A4A4, 5, 15},  {0xA9A59450, 3, 15},  {0x2A0A4250, 3, 8},
    {0xA5945040, 3, 15}, {0x0A425054, 3, 8},   {0xA5A5A500, 8, 15},  {0x55A0A0A0, 15, 3},
    {0xA8A85454, 3, 15}, {0x6A6A4040, 3, 8},   {0xA4A45000, 6, 15},  {0x1A1A0500, 10, 8},
    {0x0050A4A4, 5, 3},  {0xAAA59090, 8, 15},  {0x14696914, 8, 6},   {0x69691400, 6, 10},
    {0xA08585A0, 8, 15}, {0xAA821414, 5, 15},  {0x50A4A450, 15, 10}, {0x6A5A0200, 15, 8},
    {0xA9A58000, 8, 15}, {0x5090A0A8, 15, 3},  {0xA8A09050, 3, 15},  {0x24242424, 5, 10},
    {0x00AA5500, 6, 10}, {0x24924924, 10, 8},  {0x24499224, 8, 9},   {0x50A50A50, 15, 10},
    {0x500AA550, 15, 6}, {0xAAAA4444, 3, 15},  {0x66660000, 15, 8},  {0xA5A0A5A0, 5, 15},
    {0x50A050A0, 15, 3}, {0x69286928, 15, 6},  {0x44AAAA44, 15, 6},  {0x66666600, 15, 8},
    {0xAA444444, 3, 15}, {0x54A854A8, 15, 3},  {0x95809580, 5, 15},  {0x96969600, 5, 15},
    {0xA85454A8, 5, 15}, {0x80959580, 8, 15},  {0xAA141414, 5, 15},  {0x96960000, 10, 15},
    {0xAAAA1414, 5, 15}, {0xA05050A0, 10, 15}, {0xA0A5A5A0, 8, 15},  {0x96000000, 13, 15},
    {0x40804080, 15, 3}, {0xA9A8A9A8, 12, 15}, {0xAAAAAA44, 3, 15},  {0x2A4A5254, 3, 8}};

/// The second endpoint's share of each texel, in 64ths.
using Weights = std::array<int, 16>;

Weights read_weights(BlockBits& bits, uint32_t index_bits, const Partition& partition) {
    static constexpr uint8_t by_index[3][16] = {
        {0, 21, 43, 64},
        {0, 9, 18, 27, 37, 46, 55, 64},
        {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}};

    const uint32_t anchors = 1U | 1U << partition.second_anchor | 1U << partition.third_anchor;
    Weights weights{};
    for (size_t texel = 0; texel < 16; ++texel) {
        weights[texel] = by_index[index_bits - 2][bits.take(index_bits - (anchors >> texel & 1))];
    }
    return weights;
}

int interpolate(int first, int second, int weight) {
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

/// How many of each thing a block has. All but the first are bits.
struct Bc7Mode {
    uint32_t subsets, partition, rotation, index_choice, color, alpha;
    uint32_t endpoint_parity, subset_parity, index, second_index;
};

constexpr Bc7Mode bc7_modes[8] = {{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                  {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                  {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                  {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};

using Bc7Endpoints = std::array<std::array<int, 4>, 6>;

Bc7Endpoints read_endpoints(BlockBits& bits, const Bc7Mode& mode) {
    const size_t count = size_t{2} * mode.subsets;
    const std::array widths{mode.color, mode.color, mode.color, mode.alpha};
    Bc7Endpoints endpoints{};
    for (size_t lane = 0; lane < 4; ++lane) {
        for (size_t end = 0; end < count; ++end) {
            endpoints[end][lane] = static_cast<int>(bits.take(widths[lane]));
        }
    }

    const uint32_t parity_bits = mode.endpoint_parity + mode.subset_parity;
    int parity = 0;
    for (size_t end = 0; end < count; ++end) {
        if (end % 2 == 0 || mode.endpoint_parity != 0) {
            parity = static_cast<int>(bits.take(parity_bits));
        }
        for (size_t lane = 0; lane < 4; ++lane) {
            const uint32_t width = widths[lane] + parity_bits;
            const int top = (endpoints[end][lane] << parity_bits | parity) << (8 - width);
            endpoints[end][lane] = widths[lane] == 0 ? 255 : top | top >> width;
        }
    }
    return endpoints;
}

struct Bc6hMode {
    uint32_t number;
    uint32_t base_bits;
    /// For the other endpoints, by lane. Where they are fewer, they hold offsets from the first.
    std::array<uint32_t, 3> other_bits;
    /// What follows the mode's number. "g2:0-3" is bits 0 to 3 of the green of endpoint 2.
    std::string_view fields;
};

constexpr Bc6hMode bc6h_modes[] = {
    {0,
     10,
     {5, 5, 5},
     "g2:4 b2:4 b3:4 r0:0-9 g0:0-9 b0:0-9 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 "
     "r2:0-4 b3:2 r3:0-4 b3:3"},
    {1,
     7,
     {6, 6, 6},
     "g2:5 g3:4 g3:5 r0:0-6 b3:0 b3:1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3 b3:5 b3:4 r1:0-5 "
     "g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5"},
    {2,
     11,
     {5, 4, 4},
     "r0:0-9 g0:0-9 b0:0-9 r1:0-4 r0:A g2:0-3 g1:0-3 g0:A b3:0 g3:0-3 b1:0-3 b0:A b3:1 b2:0-3 "
     "r2:0-4 b3:2 r3:0-4 b3:3"},
    {6,
     11,
     {4, 5, 4},
     "r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:A g3:4 g2:0-3 g1:0-4 g0:A g3:0-3 b1:0-3 b0:A b3:1 b2:0-3 "
     "r2:0-3 b3:0 b3:2 r3:0-3 g2:4 b3:3"},
    {10,
     11,
     {4, 4, 5},
     "r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:A b2:4 g2:0-3 g1:0-3 g0:A b3:0 g3:0-3 b1:0-4 b0:A b2:0-3 "
     "r2:0-3 b3:1 b3:2 r3:0-3 b3:4 b3:3"},
    {14,
     9,
     {5, 5, 5},
     "r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 "
     "r2:0-4 b3:2 r3:0-4 b3:3"},
    {18,
     8,
     {6, 5, 5},
     "r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3 b3:4 r1:0-5 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 "
     "b3:1 b2:0-3 r2:0-5 r3:0-5"},
    {22,
     8,
     {5, 6, 5},
     "r0:0-7 b3:0 b2:4 g0:0-7 g2:5 g2:4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5 g3:0-3 b1:0-4 "
     "b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3"},
    {26,
     8,
     {5, 5, 6},
     "r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 "
     "b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3"},
    {30,
     6,
     {6, 6, 6},
     "r0:0-5 g3:4 b3:0 b3:1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3 b3:5 b3:4 r1:0-5 "
     "g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5"},
    {3, 10, {10, 10, 10}, "r0:0-9 g0:0-9 b0:0-9 r1:0-9 g1:0-9 b1:0-9"},
    {7, 11, {9, 9, 9}, "r0:0-9 g0:0-9 b0:0-9 r1:0-8 r0:A g1:0-8 g0:A b1:0-8 b0:A"},
    {11, 12, {8, 8, 8}, "r0:0-9 g0:0-9 b0:0-9 r1:0-7 r0:B-A g1:0-7 g0:B-A b1:0-7 b0:B-A"},
    {15, 16, {4, 4, 4}, "r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:F-A g1:0-3 g0:F-A b1:0-3 b0:F-A"},
};

/// By endpoint and lane.
using Bc6hEndpoints = std::array<std::array<int, 3>, 4>;

Bc6hEndpoints read_fields(BlockBits& bits, std::string_view fields) {
    const auto hex = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'A' + 10; };

    Bc6hEndpoints endpoints{};
    for (size_t at = 0; at < fields.size();) {
        const size_t lane = fields[at] == 'r' ? 0 : 1 + size_t{fields[at] == 'b'};
        int& value = endpoints[fields[at + 1] - '0'][lane];
        const bool is_range = at + 4 < fields.size() && fields[at + 4] == '-';
        const int first = hex(fields[at + 3]);
        const int last = is_range ? hex(fields[at + 5]) : first;
        at += is_range ? 7 : 5;

        if (first <= last) {
            value |= static_cast<int>(bits.take(last - first + 1)) << first;
            continue;
        }
        for (int bit = first; bit >= last; --bit) {
            value |= static_cast<int>(bits.take(1)) << bit;
        }
    }
    return endpoints;
}

int extend_sign(int value, uint32_t bits) {
    const int sign = 1 << (bits - 1);
    return (value ^ sign) - sign;
}

/// Spreads an endpoint over 16 bits.
int unquantize(int value, uint32_t bits, bool is_signed) {
    if (is_signed) {
        value = extend_sign(value, bits);
    }
    if (value == 0 || bits == 16) {
        return value;
    }

    const int sign_bits = is_signed ? 1 : 0;
    const int magnitude = std::abs(value);
    const int spread = magnitude >= (1 << (bits - sign_bits)) - 1
                           ? 0xFFFF >> sign_bits
                           : ((magnitude << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -spread : spread;
}

Bc6hEndpoints read_endpoints(BlockBits& bits, const Bc6hMode& mode, bool is_signed) {
    const Bc6hEndpoints stored = read_fields(bits, mode.fields);
    Bc6hEndpoints endpoints{};
    for (size_t end = 0; end < 4; ++end) {
        for (size_t lane = 0; lane < 3; ++lane) {
            int value = stored[end][lane];
            if (end > 0 && mode.other_bits[lane] < mode.base_bits) {
                value = (stored[0][lane] + extend_sign(value, mode.other_bits[lane])) &
                        ((1 << mode.base_bits) - 1);
            }
            endpoints[end][lane] = unquantize(value, mode.base_bits, is_signed);
        }
    }
    return endpoints;
}

uint16_t as_half(int value, bool is_signed) {
    const int magnitude = std::abs(value) * 31 >> (is_signed ? 5 : 6);
    return static_cast<uint16_t>(value < 0 ? magnitude | 0x8000 : magnitude);
}

} // namespace

BlockTexels<uint16_t> decode_bc6h(const uint8_t* block, bool is_signed) {
    constexpr uint16_t one = 0x3C00;
    BlockTexels<uint16_t> texels;
    texels.fill({0, 0, 0, one});

    BlockBits bits(block);
    const uint32_t number = bits.take((block[0] & 2) == 0 ? 2 : 5);
    const auto* mode = std::find_if(std::begin(bc6h_modes), std::end(bc6h_modes),
                                    [&](const Bc6hMode& known) { return known.number == number; });
    if (mode == std::end(bc6h_modes)) {
        return texels;
    }

    const Bc6hEndpoints endpoints = read_endpoints(bits, *mode, is_signed);
    const bool whole = (number & 3) == 3;
    const Partition partition = whole ? Partition{} : two_subsets[bits.take(5)];
    const Weights weights = read_weights(bits, whole ? 4 : 3, partition);
    for (size_t texel = 0; texel < 16; ++texel) {
        const size_t first = 2 * partition.subset_of(texel);
        for (size_t lane = 0; lane < 3; ++lane) {
            texels[texel][lane] = as_half(
                interpolate(endpoints[first][lane], endpoints[first + 1][lane], weights[texel]),
                is_signed);
        }
    }
    return texels;
}

BlockTexels<uint8_t> decode_bc7(const uint8_t* block) {
    BlockTexels<uint8_t> texels{};
    if (block[0] == 0) {
        return texels;
    }

    BlockBits bits(block);
    size_t number = 0;
    while (bits.take(1) == 0) {
        ++number;
    }
    const Bc7Mode& mode = bc7_modes[number];
    const Partition* partitions = mode.subsets == 2 ? two_subsets : three_subsets;
    const Partition partition =
        mode.subsets == 1 ? Partition{} : partitions[bits.take(mode.partition)];
    const uint32_t rotation = bits.take(mode.rotation);
    const bool swapped = bits.take(mode.index_choice) != 0;
    const Bc7Endpoints endpoints = read_endpoints(bits, mode);

    Weights color = read_weights(bits, mode.index, partition);
    Weights alpha = mode.second_index != 0 ? read_weights(bits, mode.second_index, {}) : color;
    if (swapped) {
        color.swap(alpha);
    }

    for (size_t texel = 0; texel < 16; ++texel) {
        const size_t first = 2 * partition.subset_of(texel);
        for (size_t lane = 0; lane < 4; ++lane) {
            texels[texel][lane] =
                static_cast<uint8_t>(interpolate(endpoints[first][lane], endpoints[first + 1][lane],
                                                 lane < 3 ? color[texel] : alpha[texel]));
        }
        if (rotation != 0) {
            std::swap(texels[texel][3], texels[texel][rotation - 1]);
        }
    }
    return texels;
}

} // namespace sconce
