#include "decoded_image.hpp"

#include "image_limits.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/halves.hpp>
#include <sconce/cpp/large_buffers.hpp>

#include <cmath>

namespace sconce::texture_import {
namespace {

size_t bytes_before(const DecodedImage& image, uint32_t level) {
    size_t bytes = 0;
    for (uint32_t index = 0; index < level; ++index) {
        bytes += level_bytes(image.format, level_side(image.width, index),
                             level_side(image.height, index));
    }
    return bytes;
}

template <class Byte>
std::span<Byte> level_within(std::span<Byte> texels, const DecodedImage& image, uint32_t index,
                             uint32_t face) {
    const size_t start = bytes_before(image, index);
    return texels.subspan(face * image.face_bytes() + start,
                          bytes_before(image, index + 1) - start);
}

void halves_to_bytes(std::vector<uint8_t>& texels) {
    for (size_t lane = 0; lane < texels.size() / 2; ++lane) {
        const auto half = static_cast<uint16_t>(texels[2 * lane] | texels[2 * lane + 1] << 8);
        const float value = std::clamp(from_half(half), 0.0F, 1.0F);
        texels[lane] = static_cast<uint8_t>(static_cast<int>(value * 510 + 1) / 2);
    }
    texels.resize(texels.size() / 2);
}

/// Tools multiply the stored numbers by alpha, whatever their colour space.
void divide_by_alpha(std::span<uint8_t> pixels) {
    for (size_t at = 0; at < pixels.size(); at += 4) {
        const int alpha = pixels[at + 3];
        for (size_t lane = at; lane < at + 3 && alpha != 0; ++lane) {
            pixels[lane] =
                static_cast<uint8_t>(std::min((pixels[lane] * 255 + alpha / 2) / alpha, 255));
        }
    }
}

} // namespace

void DecodedImage::allocate(size_t extra) {
    const size_t bytes = faces * face_bytes() + extra;
    if (levels == 1 && faces == 1 && !is_block_format(format)) {
        reserve_large(texels,
                      std::max(bytes, bytes_before(*this, full_level_count(width, height))));
    }
    texels.resize(bytes);
}

size_t DecodedImage::face_bytes() const {
    return bytes_before(*this, levels);
}

std::span<const uint8_t> DecodedImage::level(uint32_t index, uint32_t face) const {
    return level_within(std::span(texels), *this, index, face);
}

std::span<uint8_t> DecodedImage::level(uint32_t index, uint32_t face) {
    return level_within(std::span(texels), *this, index, face);
}

DecodedImage without_blocks(DecodedImage image, const std::string& name) {
    if (!is_block_format(image.format)) {
        return image;
    }

    DecodedImage blocks{image.width, image.height, image.format, image.levels, image.faces};
    blocks.texels.swap(image.texels);
    image.format = decoded_format(blocks.format);
    check_pixel_count(image.width, image.height, name);

    for (uint32_t face = 0; face < image.faces; ++face) {
        for (uint32_t level = 0; level < image.levels; ++level) {
            std::vector<uint8_t> texels =
                decode_blocks(blocks.format, level_side(image.width, level),
                              level_side(image.height, level), blocks.level(level, face));
            if (image.texels.empty()) {
                image.texels = std::move(texels);
                image.texels.reserve(image.faces * image.face_bytes());
            } else {
                image.texels.insert(image.texels.end(), texels.begin(), texels.end());
            }
        }
    }
    return image;
}

void put_deep(float value, uint8_t* texel) {
    const auto word = std::lround(std::clamp(value, 0.0F, 1.0F) * UINT16_MAX);
    texel[0] = static_cast<uint8_t>(word >> 8);
    texel[1] = static_cast<uint8_t>(word);
}

void keep_deep_lane(DecodedImage& image, size_t lane) {
    if (image.format != SCONCE_FORMAT_RGBA16F) {
        return;
    }
    for (size_t texel = 0; texel < size_t{image.width} * image.height; ++texel) {
        const uint8_t* half = &image.texels[8 * texel + 2 * lane];
        put_deep(from_half(static_cast<uint16_t>(half[0] | half[1] << 8)),
                 &image.texels[4 * texel]);
    }
    image.format = SCONCE_FORMAT_RGBA8;
    image.deep = true;
}

Bitmap to_bitmap(DecodedImage image, const std::string& name) {
    image.levels = 1;
    image.faces = 1;
    image.texels.resize(image.face_bytes());
    image = without_blocks(std::move(image), name);

    if (image.format == SCONCE_FORMAT_RGBA16F) {
        halves_to_bytes(image.texels);
    }
    if (image.premultiplied && !image.deep) {
        divide_by_alpha(image.texels);
    }
    return {image.width, image.height, std::move(image.texels)};
}

bool is_opaque(std::span<const uint8_t> pixels) {
    for (size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        if (pixels[alpha] != UINT8_MAX) {
            return false;
        }
    }
    return true;
}

} // namespace sconce::texture_import
