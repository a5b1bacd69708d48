/// Uncompressed texels, in any arrangement of bits, to RGBA8 or half floats.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace sconce::texture_import {

/// Some bits of a texel, counted from the lowest of its first byte. At most 32.
struct BitField {
    uint8_t offset = 0;
    uint8_t width = 0; ///< With none, colour is 0 and alpha is 1.
};

struct TexelLayout {
    enum class Number : uint8_t {
        unorm,
        snorm,          ///< -1 to 1 becomes 0 to 255.
        real,           ///< Of 32 or 16 bits, or of 11 or 10 with no sign.
        shared_exponent ///< Mantissas, whose exponent is the top 5 of 32 bits.
    };

    uint32_t bytes = 0;
    std::array<BitField, 4> lanes{};
    Number number = Number::unorm;

    [[nodiscard]] bool gives_halves() const { return number >= Number::real; }
};

inline constexpr TexelLayout grey8{1, {{{0, 8}, {0, 8}, {0, 8}}}};
inline constexpr TexelLayout grey_alpha8{2, {{{0, 8}, {0, 8}, {0, 8}, {8, 8}}}};
inline constexpr TexelLayout bgr5{2, {{{10, 5}, {5, 5}, {0, 5}}}};
inline constexpr TexelLayout bgr5_alpha1{2, {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}}};
inline constexpr TexelLayout bgr8{3, {{{16, 8}, {8, 8}, {0, 8}}}};
inline constexpr TexelLayout bgrx8{4, bgr8.lanes};
inline constexpr TexelLayout bgra8{4, {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}}};

/// From a mask each for red, green, blue and alpha. Has no `bytes` where a mask has gaps or lies
/// outside the texel, or `bits` is not 8, 16, 24 or 32.
TexelLayout layout_of_masks(uint32_t bits, const std::array<uint32_t, 4>& masks);

/// Writes four bytes to `out` for each texel, or four finite halves.
void unpack_texels(const TexelLayout& layout, std::span<const uint8_t> stored, uint8_t* out);

/// For RGBA8 from a file that may or may not use its alpha: one that is 0 everywhere becomes 255.
void make_opaque_if_invisible(std::span<uint8_t> pixels);

} // namespace sconce::texture_import
