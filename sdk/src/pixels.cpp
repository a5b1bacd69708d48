#include <sconce/cpp/pixels.hpp>

#include <array>
#include <cmath>

namespace sconce {
namespace {

using Texel = std::array<float, 4>;

uint8_t to_byte(float value) {
    return static_cast<uint8_t>(static_cast<int>(std::clamp(value, 0.0F, 1.0F) * 510 + 1) / 2);
}

float from_byte(uint8_t byte) {
    return static_cast<float>(byte) / 255;
}

/// The sRGB curve in both directions. The darkest sRGB step is 20 of the encoding table's.
class SrgbTables {
public:
    SrgbTables() {
        for (size_t byte = 0; byte < _linear.size(); ++byte) {
            _linear[byte] = srgb_to_linear(from_byte(static_cast<uint8_t>(byte)));
        }

        size_t step = 0;
        for (int byte = 0; byte < 256; ++byte) {
            const float upper_edge = srgb_to_linear((static_cast<float>(byte) + 0.5F) / 255);
            for (; step < _encoded.size() && (static_cast<float>(step) + 0.5F) < upper_edge * steps;
                 ++step) {
                _encoded[step] = static_cast<uint8_t>(byte);
            }
        }
    }

    [[nodiscard]] float decode(uint8_t byte) const { return _linear[byte]; }
    [[nodiscard]] uint8_t encode(float linear) const {
        return _encoded[static_cast<size_t>(std::min(linear, 1.0F) * steps)];
    }

private:
    static constexpr float steps = 65535;
    std::array<float, 256> _linear{};
    std::array<uint8_t, 65536> _encoded{};
};

const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

/// The source texels under one texel of the next level, along one axis: up to three, since an odd
/// side shrinks by a little more than half.
struct Footprint {
    uint32_t first = 0;
    uint32_t count = 0;
    std::array<float, 3> weights{};
};

Footprint footprint(uint32_t index, uint32_t side) {
    if (side == 1) {
        return {0, 1, {1}};
    }
    if (side % 2 == 0) {
        return {2 * index, 2, {0.5F, 0.5F}};
    }

    const uint32_t half = side / 2;
    const auto share = [side](uint32_t parts) {
        return static_cast<float>(parts) / static_cast<float>(side);
    };
    return {2 * index, 3, {share(half - index), share(half), share(index + 1)}};
}

void normalise(Texel& texel) {
    const std::array<float, 3> normal{2 * texel[0] - 1, 2 * texel[1] - 1, 2 * texel[2] - 1};
    const float length =
        std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);

    // Opposite normals cancel to within rounding, and what is left of them has no direction.
    constexpr float shortest = 0.02F;
    for (size_t lane = 0; lane < 3; ++lane) {
        const float flat = lane == 2 ? 1 : 0;
        texel[lane] = 0.5F + 0.5F * (length > shortest ? normal[lane] / length : flat);
    }
}

/// The first `encoded_lanes` of a texel are in sRGB, and the result is linear.
Texel mean_of(const Bitmap& level, const Footprint& columns, const Footprint& rows,
              size_t encoded_lanes) {
    const SrgbTables& srgb = srgb_tables();
    Texel sum{};
    for (size_t row = 0; row < rows.count; ++row) {
        const uint8_t* texel =
            &level.pixels[((rows.first + row) * level.width + columns.first) * 4];
        for (size_t column = 0; column < columns.count; ++column, texel += 4) {
            const float weight = rows.weights[row] * columns.weights[column];
            for (size_t lane = 0; lane < 4; ++lane) {
                sum[lane] += weight * (lane < encoded_lanes ? srgb.decode(texel[lane])
                                                            : from_byte(texel[lane]));
            }
        }
    }
    return sum;
}

/// The sum of the usable normals that touch a texel, then their count; a flat one if there are
/// none.
std::array<uint32_t, 4> sum_around(std::span<const uint8_t> pixels, const std::vector<bool>& usable,
                                   size_t width, size_t centre) {
    const size_t x = centre % width;
    const size_t y = centre / width;
    const size_t height = usable.size() / width;

    std::array<uint32_t, 4> sum{};
    for (size_t row = std::max<size_t>(y, 1) - 1; row < std::min(y + 2, height); ++row) {
        for (size_t column = std::max<size_t>(x, 1) - 1; column < std::min(x + 2, width);
             ++column) {
            const size_t texel = row * width + column;
            for (size_t lane = 0; usable[texel] && lane < 4; ++lane) {
                sum[lane] += lane < 3 ? pixels[4 * texel + lane] : 1;
            }
        }
    }
    return sum[3] != 0 ? sum : std::array<uint32_t, 4>{128, 128, 255, 1};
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
        if (pixels[at + 3] == 255) {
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
    std::vector<bool> usable(pixels.size() / 4);
    for (size_t texel = 0; texel < usable.size(); ++texel) {
        usable[texel] =
            (pixels[4 * texel + 3] != 0 || !any_alpha) && pixels[4 * texel + 2] >= least_z;
    }

    for (size_t texel = 0; texel < usable.size(); ++texel) {
        if (!usable[texel]) {
            const std::array<uint32_t, 4> sum = sum_around(pixels, usable, width, texel);
            for (size_t lane = 0; lane < 3; ++lane) {
                pixels[4 * texel + lane] = static_cast<uint8_t>(sum[lane] / sum[3]);
            }
        }
    }
}

Bitmap next_level(const Bitmap& level, uint32_t format, uint32_t role) {
    const SrgbTables& srgb = srgb_tables();
    const size_t encoded_lanes = format == SCONCE_FORMAT_SRGBA8 ? 3 : 0;

    Bitmap next{level_side(level.width, 1), level_side(level.height, 1), {}};
    next.pixels.resize(size_t{next.width} * next.height * 4);
    uint8_t* out = next.pixels.data();
    for (uint32_t y = 0; y < next.height; ++y) {
        const Footprint rows = footprint(y, level.height);
        for (uint32_t x = 0; x < next.width; ++x) {
            Texel texel = mean_of(level, footprint(x, level.width), rows, encoded_lanes);
            if (role == SCONCE_ROLE_NORMAL) {
                normalise(texel);
            }
            for (size_t lane = 0; lane < 4; ++lane) {
                *out++ = lane < encoded_lanes ? srgb.encode(texel[lane]) : to_byte(texel[lane]);
            }
        }
    }
    return next;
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
    case SCONCE_FORMAT_R32F:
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
