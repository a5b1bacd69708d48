#include "orientation.hpp"

#include <array>
#include <cstring>

namespace sconce::texture_import {
namespace {

template <size_t TexelBytes>
void turn_level(std::span<uint8_t> bytes, size_t width, size_t height, Orientation orientation) {
    using Texel = std::array<uint8_t, TexelBytes>;
    auto* texels = reinterpret_cast<Texel*>(bytes.data());

    if (orientation.transpose) {
        // Bands keep both the rows that are read and those that are written in the cache.
        constexpr size_t band = 16;
        const std::vector<Texel> stored(texels, texels + width * height);
        for (size_t top = 0; top < height; top += band) {
            for (size_t x = 0; x < width; ++x) {
                for (size_t y = top; y < std::min(top + band, height); ++y) {
                    texels[x * height + y] = stored[y * width + x];
                }
            }
        }
        std::swap(width, height);
    }

    for (size_t y = 0; orientation.flip_x && y < height; ++y) {
        std::reverse(texels + y * width, texels + (y + 1) * width);
    }
    const size_t row_bytes = width * TexelBytes;
    for (size_t y = 0; orientation.flip_y && y < height / 2; ++y) {
        uint8_t* row = &bytes[y * row_bytes];
        std::swap_ranges(row, row + row_bytes, &bytes[(height - 1 - y) * row_bytes]);
    }
}

} // namespace

Orientation exif_orientation(std::string_view exif) {
    if (exif.starts_with("Exif") && exif.size() >= 6) {
        exif.remove_prefix(6);
    }

    // What follows is a TIFF header, and a directory of entries of 12 bytes.
    const bool little_endian = exif.starts_with("II");
    const auto number = [&](uint64_t offset, size_t bytes) {
        uint64_t value = 0;
        for (size_t index = 0; index < bytes && offset + bytes <= exif.size(); ++index) {
            const size_t at = offset + (little_endian ? bytes - 1 - index : index);
            value = value << 8 | static_cast<uint8_t>(exif[at]);
        }
        return value;
    };
    if (number(2, 2) != 42) {
        return {};
    }

    constexpr uint64_t orientation_tag = 0x0112;
    constexpr uint64_t long_type = 4;
    const uint64_t directory = number(4, 4);
    for (uint64_t index = 0; index < number(directory, 2); ++index) {
        const uint64_t entry = directory + 2 + 12 * index;
        if (number(entry, 2) != orientation_tag) {
            continue;
        }
        const uint64_t value = number(entry + 8, number(entry + 2, 2) == long_type ? 4 : 2);
        return {.transpose = value >= 5 && value <= 8,
                .flip_x = value == 2 || value == 3 || value == 6 || value == 7,
                .flip_y = value == 3 || value == 4 || value == 7 || value == 8};
    }
    return {};
}

void make_upright(DecodedImage& image, Orientation orientation) {
    const auto turn = image.format == SCONCE_FORMAT_RGBA16F ? turn_level<8> : turn_level<4>;
    for (uint32_t face = 0; face < image.faces; ++face) {
        for (uint32_t level = 0; level < image.levels; ++level) {
            turn(image.level(level, face), level_side(image.width, level),
                 level_side(image.height, level), orientation);
        }
    }
    if (orientation.transpose) {
        std::swap(image.width, image.height);
    }
}

} // namespace sconce::texture_import
