#include "texel_layout.hpp"

#include <sconce/cpp/halves.hpp>

#include <bit>

namespace sconce::texture_import {
namespace {

using Number = TexelLayout::Number;

uint32_t read_field(const uint8_t* texel, BitField field) {
    uint64_t bits = 0;
    for (size_t byte = (field.offset + field.width + 7) / 8; byte > field.offset / 8U; --byte) {
        bits = bits << 8 | texel[byte - 1];
    }
    return static_cast<uint32_t>(bits >> field.offset % 8 & ((uint64_t{1} << field.width) - 1));
}

/// Fills one lane of the texels at `out` with `convert(stored texel)`.
template <class Convert>
void fill_lane(std::span<const uint8_t> stored, size_t texel_bytes, uint8_t* out, size_t lane,
               const Convert& convert) {
    for (size_t at = 0; at < stored.size(); at += texel_bytes) {
        const auto value = convert(&stored[at]);
        std::memcpy(out + lane * sizeof value, &value, sizeof value);
        out += 4 * sizeof value;
    }
}

void unpack_bytes(const TexelLayout& layout, std::span<const uint8_t> stored, uint8_t* out,
                  size_t lane) {
    const BitField field = layout.lanes[lane];
    const auto fill = [&](const auto& convert) {
        fill_lane(stored, layout.bytes, out, lane, convert);
    };

    if (field.width == 0) {
        fill([=](const uint8_t*) { return static_cast<uint8_t>(lane == 3 ? 255 : 0); });
    } else if (layout.number == Number::unorm && field.width == 8 && field.offset % 8 == 0) {
        fill([=](const uint8_t* texel) { return texel[field.offset / 8]; });
    } else {
        // With its sign bit turned, a signed number counts from the lowest, which is a second -1.
        const bool is_signed = layout.number == Number::snorm && field.width > 1;
        const uint32_t sign = is_signed ? 1U << (field.width - 1) : 0;
        const uint32_t least = is_signed ? 1 : 0;
        const double scale = 255 / (std::ldexp(1, field.width) - 1 - least);
        fill([=](const uint8_t* texel) {
            const uint32_t value = std::max(read_field(texel, field) ^ sign, least) - least;
            return static_cast<uint8_t>(static_cast<int>(value * scale + 0.500001));
        });
    }
}

/// Infinity becomes the largest half, and NaN becomes 0.
uint16_t finite(uint32_t half) {
    const uint32_t magnitude = half & 0x7FFF;
    return static_cast<uint16_t>(magnitude > 0x7C00 ? 0 : half - (magnitude == 0x7C00 ? 1 : 0));
}

void unpack_halves(const TexelLayout& layout, std::span<const uint8_t> stored, uint8_t* out,
                   size_t lane) {
    const BitField field = layout.lanes[lane];
    const auto fill = [&](const auto& convert) {
        fill_lane(stored, layout.bytes, out, lane, convert);
    };

    if (field.width == 0) {
        fill([half = to_half(lane == 3 ? 1 : 0)](const uint8_t*) { return half; });
    } else if (layout.number == Number::shared_exponent) {
        fill([=](const uint8_t* texel) {
            const auto mantissa = static_cast<float>(read_field(texel, field));
            return to_half(std::ldexp(mantissa, (texel[3] >> 3) - 24));
        });
    } else if (field.width == 32) {
        fill([=](const uint8_t* texel) {
            return to_half(std::bit_cast<float>(read_field(texel, field)));
        });
    } else {
        const int shift = field.width == 16 ? 0 : 15 - field.width;
        fill([=](const uint8_t* texel) { return finite(read_field(texel, field) << shift); });
    }
}

} // namespace

TexelLayout layout_of_masks(uint32_t bits, const std::array<uint32_t, 4>& masks) {
    if (bits % 8 != 0 || bits > 32) {
        return {};
    }

    TexelLayout layout{.bytes = bits / 8};
    for (size_t lane = 0; lane < 4; ++lane) {
        if (masks[lane] == 0) {
            continue;
        }
        const int offset = std::countr_zero(masks[lane]);
        const int width = std::popcount(masks[lane]);
        if (std::countr_one(masks[lane] >> offset) != width ||
            offset + width > static_cast<int>(bits)) {
            return {};
        }
        layout.lanes[lane] = {static_cast<uint8_t>(offset), static_cast<uint8_t>(width)};
    }
    return layout;
}

void unpack_texels(const TexelLayout& layout, std::span<const uint8_t> stored, uint8_t* out) {
    // A lane at a time keeps the choices out of the loops, and a stretch at a time in the cache.
    constexpr size_t stretch = 1024;
    const auto unpack = layout.gives_halves() ? unpack_halves : unpack_bytes;
    while (!stored.empty()) {
        const size_t bytes = std::min(stored.size(), stretch * layout.bytes);
        for (size_t lane = 0; lane < 4; ++lane) {
            unpack(layout, stored.first(bytes), out, lane);
        }
        stored = stored.subspan(bytes);
        out += bytes / layout.bytes * (layout.gives_halves() ? 8 : 4);
    }
}

void make_opaque_if_invisible(std::span<uint8_t> pixels) {
    for (size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        if (pixels[alpha] != 0) {
            return;
        }
    }
    for (size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        pixels[alpha] = 255;
    }
}

} // namespace sconce::texture_import
