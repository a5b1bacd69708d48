#include "bptc.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/error.hpp>
#include <sconce/cpp/halves.hpp>

namespace sconce {
namespace {

using Texels = BlockTexels<uint8_t>;

struct Twins {
    uint32_t linear;
    uint32_t srgb;
};

constexpr Twins twins[] = {{SCONCE_FORMAT_RGBA8, SCONCE_FORMAT_SRGBA8},
                           {SCONCE_FORMAT_BC1, SCONCE_FORMAT_BC1_SRGB},
                           {SCONCE_FORMAT_BC1_OPAQUE, SCONCE_FORMAT_BC1_OPAQUE_SRGB},
                           {SCONCE_FORMAT_BC2, SCONCE_FORMAT_BC2_SRGB},
                           {SCONCE_FORMAT_BC3, SCONCE_FORMAT_BC3_SRGB},
                           {SCONCE_FORMAT_BC7, SCONCE_FORMAT_BC7_SRGB}};

uint64_t load(const uint8_t* eight_bytes) {
    uint64_t word = 0;
    std::memcpy(&word, eight_bytes, sizeof word);
    return word;
}

/// What a colour block means when its first endpoint is not the greater.
enum class Reversed : uint8_t { four_colors, black, transparent };

Texels decode_colors(const uint8_t* block, Reversed reversed) {
    const uint64_t word = load(block);
    const auto first = static_cast<uint32_t>(word & 0xFFFF);
    const auto second = static_cast<uint32_t>(word >> 16 & 0xFFFF);
    const auto mix = [&](uint32_t of_first, uint32_t of_second) {
        const auto lane = [&](uint32_t shift, uint32_t most) {
            const uint32_t sum =
                (first >> shift & most) * of_first + (second >> shift & most) * of_second;
            const uint32_t whole = most * (of_first + of_second);
            return static_cast<uint8_t>((sum * 255 + whole / 2) / whole);
        };
        return std::array<uint8_t, 4>{lane(11, 31), lane(5, 63), lane(0, 31), 255};
    };

    std::array palette{mix(1, 0), mix(0, 1), mix(2, 1), mix(1, 2)};
    if (first <= second && reversed != Reversed::four_colors) {
        palette[2] = mix(1, 1);
        palette[3] = {0, 0, 0, static_cast<uint8_t>(reversed == Reversed::black ? 255 : 0)};
    }

    Texels texels;
    for (size_t texel = 0; texel < 16; ++texel) {
        texels[texel] = palette[word >> (32 + 2 * texel) & 3];
    }
    return texels;
}

/// Writes one lane from 8 bytes of BC4. `convert` takes a value that runs from `least` to `most`.
template <class Lane, class Convert>
void decode_ramp(uint64_t word, std::array<int, 2> ends, int least, int most,
                 BlockTexels<Lane>& texels, size_t lane, const Convert& convert) {
    const int steps = ends[0] > ends[1] ? 7 : 5;
    const int first = std::max(ends[0], least);
    const int second = std::max(ends[1], least);

    std::array<Lane, 8> palette{convert(first, 1), convert(second, 1)};
    palette[6] = convert(least, 1);
    palette[7] = convert(most, 1);
    for (int step = 1; step < steps; ++step) {
        palette[step + 1] = convert(first * (steps - step) + second * step, steps);
    }
    for (size_t texel = 0; texel < 16; ++texel) {
        texels[texel][lane] = palette[word >> (16 + 3 * texel) & 7];
    }
}

void decode_channel(const uint8_t* block, Texels& texels, size_t lane) {
    decode_ramp(load(block), {block[0], block[1]}, 0, 255, texels, lane,
                [](int sum, int parts) { return static_cast<uint8_t>((sum + parts / 2) / parts); });
}

int as_signed(uint8_t byte) {
    return (byte ^ 128) - 128;
}

void decode_channel(const uint8_t* block, BlockTexels<uint16_t>& texels, size_t lane) {
    decode_ramp(load(block), {as_signed(block[0]), as_signed(block[1])}, -127, 127, texels, lane,
                [](int sum, int parts) {
                    return to_half(static_cast<float>(sum) / static_cast<float>(127 * parts));
                });
}

Texels decode_bc2(const uint8_t* block) {
    Texels texels = decode_colors(block + 8, Reversed::four_colors);
    const uint64_t alphas = load(block);
    for (size_t texel = 0; texel < 16; ++texel) {
        texels[texel][3] = static_cast<uint8_t>((alphas >> (4 * texel) & 15) * 17);
    }
    return texels;
}

Texels decode_bc3(const uint8_t* block) {
    Texels texels = decode_colors(block + 8, Reversed::four_colors);
    decode_channel(block, texels, 3);
    return texels;
}

/// Bytes from unsigned blocks, and halves from signed ones.
template <class Lane>
constexpr Lane opaque = sizeof(Lane) == 1 ? 255 : 0x3C00;

template <class Lane>
BlockTexels<Lane> decode_bc4(const uint8_t* block) {
    BlockTexels<Lane> texels{};
    decode_channel(block, texels, 0);
    for (auto& texel : texels) {
        texel = {texel[0], texel[0], texel[0], opaque<Lane>};
    }
    return texels;
}

template <class Lane>
BlockTexels<Lane> decode_bc5(const uint8_t* block) {
    BlockTexels<Lane> texels;
    texels.fill({0, 0, 0, opaque<Lane>});
    decode_channel(block, texels, 0);
    decode_channel(block + 8, texels, 1);
    return texels;
}

} // namespace

bool is_srgb_format(uint32_t format) {
    return with_color_space(format, false) != format;
}

uint32_t with_color_space(uint32_t format, bool srgb) {
    for (const Twins& pair : twins) {
        if (format == pair.linear || format == pair.srgb) {
            return srgb ? pair.srgb : pair.linear;
        }
    }
    return format;
}

uint32_t decoded_format(uint32_t block_format) {
    switch (block_format) {
    case SCONCE_FORMAT_BC4_SIGNED:
    case SCONCE_FORMAT_BC5_SIGNED:
    case SCONCE_FORMAT_BC6H:
    case SCONCE_FORMAT_BC6H_SIGNED:
        return SCONCE_FORMAT_RGBA16F;
    default:
        return is_srgb_format(block_format) ? SCONCE_FORMAT_SRGBA8 : SCONCE_FORMAT_RGBA8;
    }
}

std::vector<uint8_t> decode_blocks(uint32_t format, uint32_t width, uint32_t height,
                                   std::span<const uint8_t> blocks) {
    if (!is_block_format(format) || blocks.size() != level_bytes(format, width, height)) {
        misuse("the bytes to decode are not one level of a block format");
    }

    std::vector<uint8_t> texels(level_bytes(decoded_format(format), width, height));
    const size_t block_bytes = level_bytes(format, 4, 4);
    const auto with = [&](const auto& decode) {
        const uint8_t* next = blocks.data();
        fill_with_blocks(texels.data(), width, height, [&] {
            next += block_bytes;
            return decode(next - block_bytes);
        });
        return std::move(texels);
    };

    switch (with_color_space(format, false)) {
    case SCONCE_FORMAT_BC1:
        return with(
            [](const uint8_t* block) { return decode_colors(block, Reversed::transparent); });
    case SCONCE_FORMAT_BC1_OPAQUE:
        return with([](const uint8_t* block) { return decode_colors(block, Reversed::black); });
    case SCONCE_FORMAT_BC2:
        return with(decode_bc2);
    case SCONCE_FORMAT_BC3:
        return with(decode_bc3);
    case SCONCE_FORMAT_BC4:
        return with(decode_bc4<uint8_t>);
    case SCONCE_FORMAT_BC4_SIGNED:
        return with(decode_bc4<uint16_t>);
    case SCONCE_FORMAT_BC5:
        return with(decode_bc5<uint8_t>);
    case SCONCE_FORMAT_BC5_SIGNED:
        return with(decode_bc5<uint16_t>);
    case SCONCE_FORMAT_BC7:
        return with(decode_bc7);
    default:
        return with([&](const uint8_t* block) {
            return decode_bc6h(block, format == SCONCE_FORMAT_BC6H_SIGNED);
        });
    }
}

void flip_green_blocks(std::span<uint8_t> blocks) {
    // The endpoints are mirrored and swapped, which keeps their order and so the block's mode.
    // Each index then counts from the other end.
    static constexpr uint64_t mirrored[2][8] = {{1, 0, 5, 4, 3, 2, 7, 6}, {1, 0, 7, 6, 5, 4, 3, 2}};
    for (size_t at = 8; at + 8 <= blocks.size(); at += 16) {
        uint8_t* green = &blocks[at];
        const uint64_t* indices = mirrored[green[0] > green[1] ? 1 : 0];
        const uint64_t word = load(green);

        uint64_t flipped = (255U - green[1]) | (255U - green[0]) << 8;
        for (size_t shift = 16; shift < 64; shift += 3) {
            flipped |= indices[word >> shift & 7] << shift;
        }
        std::memcpy(green, &flipped, sizeof flipped);
    }
}

void make_blocks_unsigned(std::span<uint8_t> blocks) {
    for (size_t at = 0; at + 8 <= blocks.size(); at += 8) {
        const bool descending = as_signed(blocks[at]) > as_signed(blocks[at + 1]);
        for (uint8_t& end : blocks.subspan(at, 2)) {
            const int value = std::max(as_signed(end), -127);
            end = static_cast<uint8_t>(((value + 127) * 255 + 127) / 254);
        }
        // -127 and -128 both become 0, and the block's mode lies in their order.
        if (descending && blocks[at] == 0) {
            blocks[at] = 1;
        }
    }
}

} // namespace sconce
