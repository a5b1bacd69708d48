#include "srgb_tables.hpp"

#include <sconce/cpp/halves.hpp>
#include <sconce/cpp/resampling.hpp>

#include <utility>

namespace sconce {
namespace {

using Texel = std::array<float, 4>;

/// Added to alpha as a weight, so that colour which is wholly transparent is still averaged.
constexpr float least_weight = 0x1p-14F;

/// The source texels under one texel of the result, along one axis. Those between the first and the
/// last have a weight of 1.
struct Footprint {
    uint32_t first = 0;
    uint32_t last = 0;
    float first_weight = 0;
    float last_weight = 0;

    Footprint(uint64_t index, uint64_t from_side, uint64_t to_side) {
        // In parts, of which a source texel has `to_side`.
        const uint64_t start = index * from_side;
        const uint64_t end = start + from_side;
        first = static_cast<uint32_t>(start / to_side);
        last = static_cast<uint32_t>((end - 1) / to_side);

        const auto parts = static_cast<float>(to_side);
        first_weight = static_cast<float>(std::min(end, (first + 1) * to_side) - start) / parts;
        last_weight = static_cast<float>(end - last * to_side) / parts;
    }

    [[nodiscard]] float weight(uint32_t texel) const {
        return texel == first ? first_weight : texel == last ? last_weight : 1;
    }
};

void add_weighted(Texel& sum, Texel texel, float weight) {
    for (size_t lane = 0; lane < 4; ++lane) {
        texel[lane] = sum[lane] + weight * texel[lane];
    }
    sum = texel;
}

void normalise(Texel& texel) {
    const std::array<float, 3> normal{2 * texel[0] - 1, 2 * texel[1] - 1, 2 * texel[2] - 1};
    const float length =
        std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);

    // Opposite normals cancel to within rounding, and what is left of them has no direction.
    constexpr float shortest = 0.02F;
    if (length <= shortest) {
        texel = {0.5F, 0.5F, 1, texel[3]};
        return;
    }
    const float scale = 0.5F / length;
    texel = {0.5F + normal[0] * scale, 0.5F + normal[1] * scale, 0.5F + normal[2] * scale,
             texel[3]};
}

/// Gives the values that can be averaged.
void read_row(const uint8_t* bytes, const TexelForm& form, std::span<Texel> row) {
    const SrgbTables& srgb = srgb_tables();
    constexpr float step = 1.0F / 255;
    for (Texel& texel : row) {
        if (form.format == SCONCE_FORMAT_SRGBA8) {
            texel = {srgb.decode(bytes[0]), srgb.decode(bytes[1]), srgb.decode(bytes[2]),
                     static_cast<float>(bytes[3]) * step};
        } else if (form.format == SCONCE_FORMAT_RGBA8) {
            texel = {static_cast<float>(bytes[0]) * step, static_cast<float>(bytes[1]) * step,
                     static_cast<float>(bytes[2]) * step, static_cast<float>(bytes[3]) * step};
        } else {
            std::array<uint16_t, 4> halves{};
            std::memcpy(halves.data(), bytes, sizeof halves);
            std::transform(halves.begin(), halves.end(), texel.begin(), from_half);
        }
        if (form.straight) {
            const float weight = std::abs(texel[3]) + least_weight;
            texel = {texel[0] * weight, texel[1] * weight, texel[2] * weight, texel[3]};
        }
        bytes += form.texel_bytes();
    }
}

void write_texel(Texel texel, const TexelForm& form, const SrgbTables& srgb, uint8_t* bytes) {
    if (form.straight) {
        const float scale = 1 / (std::abs(texel[3]) + least_weight);
        texel = {texel[0] * scale, texel[1] * scale, texel[2] * scale, texel[3]};
    }
    if (form.role == SCONCE_ROLE_NORMAL) {
        normalise(texel);
    }

    if (form.format == SCONCE_FORMAT_RGBA16F) {
        std::array<uint16_t, 4> halves{};
        std::transform(texel.begin(), texel.end(), halves.begin(), to_half);
        std::memcpy(bytes, halves.data(), sizeof halves);
        return;
    }
    const bool encoded = form.format == SCONCE_FORMAT_SRGBA8;
    for (size_t lane = 0; lane < 3; ++lane) {
        bytes[lane] = encoded ? srgb.encode(texel[lane]) : to_byte(texel[lane]);
    }
    bytes[3] = to_byte(texel[3]);
}

void shrink_by_any_ratio(Rows<const uint8_t> from, Rows<uint8_t> to, const TexelForm& form) {
    std::vector<Footprint> columns;
    columns.reserve(to.width);
    for (uint32_t x = 0; x < to.width; ++x) {
        columns.emplace_back(x, from.width, to.width);
    }
    const auto share = static_cast<float>(static_cast<double>(to.width) * to.height /
                                          (static_cast<double>(from.width) * from.height));

    const SrgbTables& srgb = srgb_tables();
    std::vector<Texel> row(from.width);
    std::vector<Texel> sums(from.width);
    uint32_t row_read = UINT32_MAX;
    for (uint32_t y = 0; y < to.height; ++y) {
        const Footprint rows(y, from.height, to.height);
        std::fill(sums.begin(), sums.end(), Texel{});
        for (uint32_t source = rows.first; source <= rows.last; ++source) {
            if (std::exchange(row_read, source) != source) {
                read_row(from.at(0, source), form, row);
            }
            const float weight = rows.weight(source) * share;
            for (size_t x = 0; x < row.size(); ++x) {
                add_weighted(sums[x], row[x], weight);
            }
        }

        for (uint32_t x = 0; x < to.width; ++x) {
            Texel mean{};
            for (uint32_t source = columns[x].first; source <= columns[x].last; ++source) {
                add_weighted(mean, sums[source], columns[x].weight(source));
            }
            write_texel(mean, form, srgb, to.at(x, y));
        }
    }
}

/// Calls `mean(upper, lower, out)` for each square of four-byte texels, with a pair in each row.
template <class Mean>
void halve_with(Rows<const uint8_t> from, Rows<uint8_t> to, Mean mean) {
    for (size_t y = 0; y < to.height; ++y) {
        const uint8_t* upper = from.at(0, 2 * y);
        const uint8_t* lower = from.at(0, 2 * y + 1);
        uint8_t* out = to.at(0, y);
        for (size_t x = 0; x < to.width; ++x) {
            mean(upper + 8 * x, lower + 8 * x, out + 4 * x);
        }
    }
}

int lane_sum(const uint8_t* upper, const uint8_t* lower, size_t lane) {
    return upper[lane] + upper[lane + 4] + lower[lane] + lower[lane + 4];
}

/// Sums two lanes at a time, in fields of 16 bits.
void mean_of_numbers(const uint8_t* upper, const uint8_t* lower, uint8_t* out) {
    std::array<uint32_t, 4> texels{};
    std::memcpy(texels.data(), upper, 8);
    std::memcpy(&texels[2], lower, 8);

    constexpr uint32_t fields = 0x00FF00FF;
    const auto mean = [&](int shift) {
        const uint32_t sum = (texels[0] >> shift & fields) + (texels[1] >> shift & fields) +
                             (texels[2] >> shift & fields) + (texels[3] >> shift & fields);
        return ((sum + 0x00020002) >> 2 & fields) << shift;
    };
    const uint32_t both = mean(0) | mean(8);
    std::memcpy(out, &both, 4);
}

void halve(Rows<const uint8_t> from, Rows<uint8_t> to, const TexelForm& form) {
    const SrgbTables& srgb = srgb_tables();
    if (form.format == SCONCE_FORMAT_SRGBA8) {
        halve_with(from, to, [&](const uint8_t* upper, const uint8_t* lower, uint8_t* out) {
            const auto mean = [&](size_t lane) {
                return srgb.mean(upper[lane], upper[lane + 4], lower[lane], lower[lane + 4]);
            };
            out[0] = mean(0);
            out[1] = mean(1);
            out[2] = mean(2);
            out[3] = static_cast<uint8_t>((lane_sum(upper, lower, 3) + 2) / 4);
        });
    } else if (form.role == SCONCE_ROLE_NORMAL) {
        halve_with(from, to, [](const uint8_t* upper, const uint8_t* lower, uint8_t* out) {
            const auto mean = [&](size_t lane) {
                return static_cast<float>(lane_sum(upper, lower, lane)) * (1.0F / 1020);
            };
            Texel texel{mean(0), mean(1), mean(2), mean(3)};
            normalise(texel);
            std::transform(texel.begin(), texel.end(), out, to_byte);
        });
    } else {
        halve_with(from, to, [](auto... texels) { mean_of_numbers(texels...); });
    }
}

} // namespace

void copy_rows(Rows<const uint8_t> from, Rows<uint8_t> to) {
    for (size_t y = 0; y < from.height; ++y) {
        std::copy_n(from.at(0, y), from.width * from.texel_bytes, to.at(0, y));
    }
}

void shrink(Rows<const uint8_t> from, Rows<uint8_t> to, const TexelForm& form) {
    const bool halves = from.width == 2 * to.width && from.height == 2 * to.height;
    (halves && !form.straight && form.texel_bytes() == 4 ? halve : shrink_by_any_ratio)(from, to,
                                                                                        form);
}

Bitmap next_level(const Bitmap& level, uint32_t format, uint32_t role) {
    Bitmap next{level_side(level.width, 1), level_side(level.height, 1), {}};
    next.pixels.resize(size_t{next.width} * next.height * 4);
    shrink({level.pixels.data(), level.width, level.height},
           {next.pixels.data(), next.width, next.height}, {format, role});
    return next;
}

void append_levels(std::vector<uint8_t>& texels, uint32_t width, uint32_t height,
                   const TexelForm& form) {
    const uint32_t levels = full_level_count(width, height);
    const size_t start = texels.size() - level_bytes(form.format, width, height);
    const size_t end = start + chain_bytes(form.format, width, height, levels);
    texels.reserve(end);
    texels.resize(end);

    Rows<uint8_t> level{&texels[start], width, height, form.texel_bytes()};
    for (uint32_t index = 1; index < levels; ++index) {
        const Rows<uint8_t> next{level.at(0, level.height), level_side(width, index),
                                 level_side(height, index), form.texel_bytes()};
        shrink(std::exchange(level, next), next, form);
    }
}

uint64_t chain_bytes(uint32_t format, uint32_t width, uint32_t height, uint32_t levels) {
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < levels; ++level) {
        bytes += level_bytes(format, level_side(width, level), level_side(height, level));
    }
    return bytes;
}

void show_channel(std::span<uint8_t> pixels, std::string_view channel) {
    constexpr std::string_view all_channels = "rgba";
    if (channel == all_channels) {
        return;
    }

    const size_t lane = all_channels.find(channel);
    for (size_t texel = 0; texel < pixels.size(); texel += 4) {
        if (channel.size() == 1) {
            const uint8_t grey = pixels[texel + lane];
            std::fill_n(&pixels[texel], 3, grey);
        }
        pixels[texel + 3] = UINT8_MAX;
    }
}

void complete_normals(std::span<uint8_t> pixels) {
    for (size_t blue = 2; blue < pixels.size(); blue += 4) {
        if (pixels[blue] != 0) {
            return;
        }
    }

    for (size_t at = 0; at + 4 <= pixels.size(); at += 4) {
        const float x = 2 * from_byte(pixels[at]) - 1;
        const float y = 2 * from_byte(pixels[at + 1]) - 1;
        // What is far longer than a normal, as black is, stays without one.
        if (const float rest = 1 - x * x - y * y; rest > -0.2F) {
            pixels[at + 2] = to_byte(0.5F + 0.5F * std::sqrt(std::max(rest, 0.0F)));
        }
    }
}

} // namespace sconce
