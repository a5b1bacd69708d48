#include "prefilter.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

namespace sconce::render3d {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr uint32_t least_width = 512;
constexpr uint32_t greatest_width = 1024;
constexpr uint32_t widest_summed = 64;
constexpr uint32_t roughest_width = 32;
constexpr uint32_t coarsest_width = 8;

/// The cosine and the sine of the angle at the middle of a texel, of `count` that span `arc`.
glm::vec2 angle_at(uint32_t index, uint32_t count, float arc) {
    const float angle = (static_cast<float>(index) + 0.5F) / static_cast<float>(count) * arc;
    return {std::cos(angle), std::sin(angle)};
}

/// What one texel of a picture gives to one of another size, along an axis.
struct Share {
    uint32_t from;
    uint32_t to;
    float weight;
};

/// In the order of `from`. Shrinking averages what a texel covers, and enlarging is linear.
std::vector<Share> shares_between(uint32_t from, uint32_t to, bool wraps) {
    std::vector<Share> shares;
    const double step = static_cast<double>(from) / to;
    const double span = std::max(step, 1.0);
    for (uint32_t index = 0; index < to; ++index) {
        const double start = (index + 0.5) * step - span / 2;
        for (auto cell = static_cast<int64_t>(std::floor(start));
             static_cast<double>(cell) < start + span; ++cell) {
            const auto edge = static_cast<double>(cell);
            const double covered = std::min(edge + 1, start + span) - std::max(edge, start);
            const int64_t source =
                wraps ? (cell + from) % from : std::clamp<int64_t>(cell, 0, from - 1);
            shares.push_back(
                {static_cast<uint32_t>(source), index, static_cast<float>(covered / span)});
        }
    }
    std::stable_sort(shares.begin(), shares.end(),
                     [](const Share& a, const Share& b) { return a.from < b.from; });
    return shares;
}

void add_scaled(std::span<const glm::vec3> from, float weight, std::span<glm::vec3> to) {
    const auto* source = reinterpret_cast<const float*>(from.data());
    auto* target = reinterpret_cast<float*>(to.data());
    const size_t count = 3 * from.size();

    // Compilers turn a block that is read before any of it is written into vector instructions.
    size_t lane = 0;
    for (; lane + 4 <= count; lane += 4) {
        const std::array<float, 4> sums = {target[lane] + weight * source[lane],
                                           target[lane + 1] + weight * source[lane + 1],
                                           target[lane + 2] + weight * source[lane + 2],
                                           target[lane + 3] + weight * source[lane + 3]};
        std::copy(sums.begin(), sums.end(), target + lane);
    }
    for (; lane < count; ++lane) {
        target[lane] += weight * source[lane];
    }
}

/// `row_at(y)` is called for each row in turn.
template <class RowAt>
Panorama resampled(uint32_t width, uint32_t height, uint32_t new_width, RowAt&& row_at) {
    Panorama result(new_width);
    const std::vector<Share> across = shares_between(width, new_width, true);
    std::vector<glm::vec3> line(new_width);
    uint32_t line_row = UINT32_MAX;
    for (const Share& down : shares_between(height, result.height(), false)) {
        if (std::exchange(line_row, down.from) != down.from) {
            const std::span<const glm::vec3> row = row_at(down.from);
            std::fill(line.begin(), line.end(), glm::vec3(0));
            for (const auto& [from, to, weight] : across) {
                line[to] += weight * row[from];
            }
        }
        add_scaled(line, down.weight, result.row(down.to));
    }
    return result;
}

Panorama enlarged(const Panorama& panorama, uint32_t width) {
    return resampled(panorama.width, panorama.height(), width,
                     [&](uint32_t y) { return panorama.row(y); });
}

/// Rows nearer a pole cover less of the sphere, and count for less.
Panorama halved(const Panorama& panorama) {
    Panorama half(panorama.width / 2);
    for (uint32_t y = 0; y < half.height(); ++y) {
        const float upper = angle_at(2 * y, panorama.height(), pi).y;
        const float lower = angle_at(2 * y + 1, panorama.height(), pi).y;
        const float scale = 0.5F / (upper + lower);
        const auto above = panorama.row(size_t{2} * y);
        const auto below = panorama.row(size_t{2} * y + 1);
        for (size_t x = 0; x < half.width; ++x) {
            half.row(y)[x] = upper * scale * (above[2 * x] + above[2 * x + 1]) +
                             lower * scale * (below[2 * x] + below[2 * x + 1]);
        }
    }
    return half;
}

/// Facet `index` of `count` that follow the GGX distribution about +Z, evenly in golden turns.
glm::vec3 facet(uint32_t index, uint32_t count, float alpha) {
    const float share = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
    const float turn = 2 * pi * std::fmod(static_cast<float>(index) * 0.618034F, 1.0F);
    const float height2 = (1 - share) / (1 + (alpha * alpha - 1) * share);
    const float radius = std::sqrt(std::max(1 - height2, 0.0F));
    return {radius * std::cos(turn), radius * std::sin(turn), std::sqrt(height2)};
}

struct Sample {
    glm::vec3 direction; ///< Around +Z, which is also its weight.
    size_t blur;         ///< How often the picture is halved, for a texel to cover its share.
};

std::vector<Sample> lobe_samples(float alpha, uint32_t count, uint32_t width, size_t most_blur) {
    const float texel_side = 2 * pi / static_cast<float>(width);
    std::vector<Sample> samples;
    for (uint32_t index = 0; index < count; ++index) {
        const glm::vec3 normal = facet(index, count, alpha);
        const glm::vec3 direction = 2 * normal.z * normal - glm::vec3(0, 0, 1);
        const float spread = normal.z * normal.z * (alpha * alpha - 1) + 1;
        const float density = alpha * alpha / (4 * pi * spread * spread);
        const float side = 1 / std::sqrt(density * static_cast<float>(count));
        const float blur = std::max(std::log2(side / texel_side) + 1.25F, 0.0F);
        if (direction.z > 0) {
            samples.push_back({direction, std::min(static_cast<size_t>(blur), most_blur)});
        }
    }
    return samples;
}

/// The cosine and the sine of the angle from +Y at which a row of a level is gathered. The first
/// and last rows stand for the poles, where all columns must agree.
glm::vec2 gathered_at(uint32_t y, uint32_t height) {
    return y == 0 || y + 1 == height ? glm::vec2(y == 0 ? 1 : -1, 0) : angle_at(y, height, pi);
}

/// The picture turns with its columns, so what lies at some offset from one texel of a row lies at
/// that offset from them all, and is added as a whole shifted row.
void add_shifted(std::span<const glm::vec3> from, size_t shift, float weight,
                 std::span<glm::vec3> to) {
    add_scaled(from.subspan(shift), weight, to);
    add_scaled(from.first(shift), weight, to.last(shift));
}

/// For narrow lobes. `chain` is the picture at the level's size, and then halved again and again.
Panorama sampled_reflection(std::span<const Panorama> chain, float alpha) {
    const uint32_t width = chain.front().width;
    const uint32_t count = 8 * greatest_width * greatest_width / (width * width);
    const std::vector<Sample> samples = lobe_samples(alpha, count, width, chain.size() - 1);

    float total = 0;
    std::vector<std::optional<Panorama>> blurred(chain.size());
    for (const auto& [direction, blur] : samples) {
        total += direction.z;
        if (blur > 0 && !blurred[blur]) {
            blurred[blur] = enlarged(chain[blur], width);
        }
    }

    Panorama result(width);
    const auto columns = static_cast<float>(width);
    for (uint32_t y = 0; y < result.height(); ++y) {
        const glm::vec2 down = gathered_at(y, result.height());
        for (const auto& [direction, blur] : samples) {
            const float outward = direction.z * down.y + direction.x * down.x;
            const float upward =
                std::clamp(direction.z * down.x - direction.x * down.y, -1.0F, 1.0F);
            const auto row = static_cast<uint32_t>(std::acos(upward) / (2 * pi) * columns);
            const size_t shift =
                std::lround((std::atan2(direction.y, outward) / (2 * pi) + 1) * columns) % width;

            const std::optional<Panorama>& soft = blurred[blur];
            add_shifted((soft ? *soft : chain.front()).row(std::min(row, width / 2 - 1)), shift,
                        direction.z / total, result.row(y));
        }
    }

    for (const auto pole : {result.row(0), result.row(result.height() - 1)}) {
        std::fill(pole.begin(), pole.end(),
                  std::accumulate(pole.begin(), pole.end(), glm::vec3(0)) / columns);
    }
    return result;
}

/// For wide lobes, where the noise of samples would show as blotches: every texel is weighed.
Panorama summed_reflection(const Panorama& picture, float alpha) {
    std::vector<float> turns(picture.width);
    for (size_t shift = 0; shift < turns.size(); ++shift) {
        turns[shift] =
            std::cos(2 * pi * static_cast<float>(shift) / static_cast<float>(turns.size()));
    }

    Panorama result(picture.width);
    for (uint32_t y = 0; y < result.height(); ++y) {
        const glm::vec2 down = gathered_at(y, result.height());
        float total = 0;
        for (uint32_t row = 0; row < picture.height(); ++row) {
            const glm::vec2 from = angle_at(row, picture.height(), pi);
            for (size_t shift = 0; shift < turns.size(); ++shift) {
                const float cosine = down.x * from.x + down.y * from.y * turns[shift];
                if (cosine > 0) {
                    const float spread = (1 + cosine) / 2 * (alpha * alpha - 1) + 1;
                    const float weight = cosine * from.y / (spread * spread);
                    add_shifted(picture.row(row), shift, weight, result.row(y));
                    total += weight;
                }
            }
        }
        for (glm::vec3& light : result.row(y)) {
            light /= total;
        }
    }
    return result;
}

} // namespace

Panorama panorama_of(uint32_t width, uint32_t height, const ReadRows& read) {
    constexpr uint32_t run = 16;
    constexpr float brightest = 65504;
    std::vector<float> lanes(size_t{4} * width * run);
    std::vector<glm::vec3> row(width);
    const auto row_at = [&](uint32_t y) {
        if (y % run == 0) {
            read(y, std::min(run, height - y), lanes.data());
        }
        const float* texel = &lanes[size_t{4} * width * (y % run)];
        for (glm::vec3& light : row) {
            light = glm::clamp(glm::vec3(texel[0], texel[1], texel[2]), 0.0F, brightest);
            texel += 4;
        }
        return std::span<const glm::vec3>(row);
    };
    return resampled(width, height, width > least_width ? greatest_width : least_width, row_at);
}

Panorama studio_panorama() {
    struct SoftBox {
        glm::vec3 direction;
        float core; ///< The cosines of the angles at which it starts to fade, and is gone.
        float rim;
        float light;
    };
    const std::array<SoftBox, 4> boxes = {
        {{glm::normalize(glm::vec3(-0.4, 0.8, 0.6)), 0.95F, 0.92F, 5.5F},
         {glm::normalize(glm::vec3(0.9, 0.2, 0.5)), 0.95F, 0.90F, 1.2F},
         {glm::normalize(glm::vec3(0.4, 0.5, -0.9)), 0.97F, 0.95F, 4},
         {glm::normalize(glm::vec3(-0.9, 0.1, -0.5)), 0.95F, 0.9F, 1.5F}}};

    Panorama studio(least_width);
    std::vector<glm::vec2> around(studio.width);
    for (uint32_t x = 0; x < studio.width; ++x) {
        around[x] = -angle_at(x, studio.width, 2 * pi);
    }
    for (uint32_t y = 0; y < studio.height(); ++y) {
        const glm::vec2 down = angle_at(y, studio.height(), pi);
        for (uint32_t x = 0; x < studio.width; ++x) {
            const glm::vec3 direction(down.y * around[x].x, down.x, down.y * around[x].y);
            float light = glm::mix(0.12F, 0.3F, glm::smoothstep(-0.3F, 0.5F, direction.y));
            for (const auto& [middle, core, rim, brightness] : boxes) {
                light += brightness * glm::smoothstep(rim, core, glm::dot(direction, middle));
            }
            studio.row(y)[x] = glm::vec3(light);
        }
    }
    return studio;
}

std::vector<Panorama> prefilter(Panorama panorama) {
    std::vector<Panorama> chain;
    chain.push_back(std::move(panorama));
    while (chain.back().width > coarsest_width) {
        chain.push_back(halved(chain.back()));
    }

    const auto roughest = static_cast<size_t>(std::log2(chain.front().width / roughest_width));
    std::vector<Panorama> levels;
    levels.push_back(std::move(chain.front()));
    for (size_t level = 1; level <= roughest; ++level) {
        const float share = static_cast<float>(level) / static_cast<float>(roughest);
        const float alpha = std::pow(1 - std::sqrt(1 - share), 2.0F);
        levels.push_back(chain[level].width > widest_summed
                             ? sampled_reflection(std::span(chain).subspan(level), alpha)
                             : summed_reflection(chain[level], alpha));
    }
    return levels;
}

std::vector<glm::vec2> reflectance_table(uint32_t side) {
    constexpr uint32_t count = 256;
    const auto last = static_cast<float>(side - 1);
    std::vector<glm::vec2> table(size_t{side} * side, glm::vec2(0));
    for (size_t row = 0; row < side; ++row) {
        const float alpha = std::pow(static_cast<float>(row) / last, 2.0F);
        const auto masked = [alpha](float cosine) {
            return std::sqrt(cosine * cosine * (1 - alpha * alpha) + alpha * alpha);
        };

        for (uint32_t index = 0; index < count; ++index) {
            const glm::vec3 normal = facet(index, count, alpha);
            for (size_t column = 0; column < side; ++column) {
                const float facing = std::max(static_cast<float>(column) / last, 0.01F);
                const float struck = std::sqrt(1 - facing * facing) * normal.x + facing * normal.z;
                const float lit = 2 * struck * normal.z - facing;
                if (lit > 0) {
                    const float share = 2 * lit * struck /
                                        (normal.z * (lit * masked(facing) + facing * masked(lit)));
                    const float away = 1 - struck;
                    const float fresnel = away * away * away * away * away;
                    table[row * side + column] += glm::vec2(1 - fresnel, fresnel) * (share / count);
                }
            }
        }
    }
    return table;
}

} // namespace sconce::render3d
