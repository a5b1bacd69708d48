#include "srgb_tables.hpp"

#include <sconce/cpp/pixels.hpp>

#include <array>
#include <cmath>

namespace sconce {
namespace {

/// The sum of the usable normals that touch a texel, then their count; a flat one if there are
/// none.
std::array<uint32_t, 4> sum_around(std::span<const uint8_t> pixels, std::span<const uint8_t> usable,
                                   size_t width, size_t centre) {
    const size_t x = centre % width;
    const size_t y = centre / width;
    const size_t height = usable.size() / width;

    std::array<uint32_t, 4> sum{};
    for (size_t row = std::max<size_t>(y, 1) - 1; row < std::min(y + 2, height); ++row) {
        for (size_t column = std::max<size_t>(x, 1) - 1; column < std::min(x + 2, width);
             ++column) {
            const size_t texel = row * width + column;
            for (size_t lane = 0; usable[texel] != 0 && lane < 4; ++lane) {
                sum[lane] += lane < 3 ? pixels[4 * texel + lane] : 1;
            }
        }
    }
    return sum[3] != 0 ? sum : std::array<uint32_t, 4>{128, 128, 255, 1};
}

/// Passes over runs of eight opaque texels, but never over the last texel.
size_t skip_opaque(std::span<const uint8_t> pixels, size_t at) {
    for (; at + 36 <= pixels.size() && pixels[at + 3] == 255; at += 32) {
        const uint8_t* alpha = &pixels[at + 3];
        if ((alpha[4] & alpha[8] & alpha[12] & alpha[16] & alpha[20] & alpha[24] & alpha[28]) !=
            255) {
            break;
        }
    }
    return at;
}

} // namespace

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

void premultiply(std::span<uint8_t> pixels, uint32_t format) {
    const SrgbTables& srgb = srgb_tables();
    for (size_t at = 0; at + 4 <= pixels.size(); at += 4) {
        at = skip_opaque(pixels, at);
        if (pixels[at + 3] == 255) {
            continue;
        }
        if (pixels[at + 3] == 0) {
            std::fill_n(&pixels[at], 3, 0);
            continue;
        }

        const float alpha = from_byte(pixels[at + 3]);
        for (uint8_t& lane : pixels.subspan(at, 3)) {
            lane = format == SCONCE_FORMAT_SRGBA8 ? srgb.encode(srgb.decode(lane) * alpha)
                                                  : to_byte(from_byte(lane) * alpha);
        }
    }
}

void unpremultiply(std::span<uint8_t> pixels) {
    const SrgbTables& srgb = srgb_tables();
    for (size_t at = 0; at + 4 <= pixels.size(); at += 4) {
        if (pixels[at + 3] == 255) {
            continue;
        }

        const float scale = pixels[at + 3] == 0 ? 0 : 1 / from_byte(pixels[at + 3]);
        for (uint8_t& lane : pixels.subspan(at, 3)) {
            lane = srgb.encode(srgb.decode(lane) * scale);
        }
    }
}

void flip_green(std::span<uint8_t> pixels) {
    for (size_t at = 1; at < pixels.size(); at += 4) {
        pixels[at] = static_cast<uint8_t>(255 - pixels[at]);
    }
}

void mend_normals(std::span<uint8_t> pixels, uint32_t width) {
    // Some tools leave every alpha of a normal map at 0, and then it says nothing.
    bool any_alpha = false;
    for (size_t at = 3; at < pixels.size() && !any_alpha; at += 4) {
        any_alpha = pixels[at] != 0;
    }

    // A normal at a rim lies in the plane, and compression may push its Z a little below.
    constexpr uint8_t least_z = 96;
    std::vector<uint8_t> usable(pixels.size() / 4);
    for (size_t texel = 0; texel < usable.size(); ++texel) {
        const bool shows = pixels[4 * texel + 3] != 0 || !any_alpha;
        usable[texel] = shows && pixels[4 * texel + 2] >= least_z ? 1 : 0;
    }

    for (size_t texel = 0; texel < usable.size(); ++texel) {
        if (usable[texel] == 0) {
            const std::array<uint32_t, 4> sum = sum_around(pixels, usable, width, texel);
            for (size_t lane = 0; lane < 3; ++lane) {
                pixels[4 * texel + lane] = static_cast<uint8_t>(sum[lane] / sum[3]);
            }
        }
    }
}

uint32_t full_level_count(uint32_t width, uint32_t height) {
    uint32_t count = 1;
    for (uint32_t side = std::max(width, height); side > 1; side /= 2) {
        ++count;
    }
    return count;
}

uint64_t level_bytes(uint32_t format, uint32_t width, uint32_t height) {
    const uint64_t texels = uint64_t{width} * height;
    const uint64_t blocks = ((uint64_t{width} + 3) / 4) * ((uint64_t{height} + 3) / 4);
    switch (format) {
    case SCONCE_FORMAT_SRGBA8:
    case SCONCE_FORMAT_RGBA8:
    case SCONCE_FORMAT_R32UI:
        return texels * 4;
    case SCONCE_FORMAT_RGBA16F:
        return texels * 8;
    case SCONCE_FORMAT_RGBA32F:
    case SCONCE_FORMAT_RGBA32UI:
        return texels * 16;
    case SCONCE_FORMAT_BC1:
    case SCONCE_FORMAT_BC1_SRGB:
    case SCONCE_FORMAT_BC1_OPAQUE:
    case SCONCE_FORMAT_BC1_OPAQUE_SRGB:
    case SCONCE_FORMAT_BC4:
    case SCONCE_FORMAT_BC4_SIGNED:
        return blocks * 8;
    default:
        return is_block_format(format) ? blocks * 16 : 0;
    }
}

} // namespace sconce
