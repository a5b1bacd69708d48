/// Making pictures smaller: mip levels, and any other size.
#pragma once

#include <sconce/base.h>
#include <sconce/cpp/pixels.hpp>

#include <string_view>

namespace sconce {

/// How texels are averaged: sRGB in linear light, all else as numbers, and normals then normalised.
struct TexelForm {
    uint32_t format = SCONCE_FORMAT_SRGBA8; ///< `SRGBA8`, `RGBA8` or `RGBA16F`.
    uint32_t role = SCONCE_ROLE_COLOR;
    bool straight = false; ///< Colour is not premultiplied, so it is weighted by alpha.

    [[nodiscard]] size_t texel_bytes() const { return format == SCONCE_FORMAT_RGBA16F ? 8 : 4; }
};

/// Rows of texels that lie elsewhere.
template <class Byte>
struct Rows {
    Byte* first = nullptr;
    uint32_t width = 0;
    uint32_t height = 0;
    size_t texel_bytes = 4;
    size_t row_bytes = width * texel_bytes;

    [[nodiscard]] Byte* at(size_t x, size_t y) const {
        return first + y * row_bytes + x * texel_bytes;
    }
    /// `area` must lie within.
    [[nodiscard]] Rows part(sconce_rect area) const {
        return {at(area.x, area.y), static_cast<uint32_t>(area.width),
                static_cast<uint32_t>(area.height), texel_bytes, row_bytes};
    }
    operator Rows<const Byte>() const { return {first, width, height, texel_bytes, row_bytes}; }
};

/// The two have one size.
void copy_rows(Rows<const uint8_t> from, Rows<uint8_t> to);

/// Makes each texel of `to` the mean of the area of `from` that it covers.
void shrink(Rows<const uint8_t> from, Rows<uint8_t> to, const TexelForm& form);

/// Adds the levels down to 1 x 1 after a first one of that size, with which `texels` ends.
void append_levels(std::vector<uint8_t>& texels, uint32_t width, uint32_t height,
                   const TexelForm& form);

/// The bytes of the first `levels` levels together.
uint64_t chain_bytes(uint32_t format, uint32_t width, uint32_t height, uint32_t levels);

/// `channel` is "rgba"; "rgb", which is made opaque; or one letter, which becomes opaque grey.
void show_channel(std::span<uint8_t> pixels, std::string_view channel);

/// Gives a normal map that has only red and green its blue. Leaves any other alone.
void complete_normals(std::span<uint8_t> pixels);

} // namespace sconce
