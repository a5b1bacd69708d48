#include "opaque_core.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace sconce::render2d {
namespace {

/// Of a regular octagon.
constexpr float octagon_diagonal = std::numbers::sqrt2_v<float>;

/// The columns from `first` to before `end`.
struct Stretch {
    int32_t first = 0;
    int32_t end = 0;
};

bool is_opaque(const sconce_texel_info& texels, int32_t x, int32_t y) {
    return texels.pixels[size_t{texels.row_bytes} * y + size_t{4} * x + 3] == 255;
}

/// Row by row, takes the opaque texels above each column as a bar, and finds the largest rectangle
/// under the bars with a stack of rising ones.
sconce_rect largest_rectangle(const sconce_texel_info& texels) {
    struct Bar {
        int32_t first;
        int32_t height;
    };

    const auto width = static_cast<int32_t>(texels.desc.width);
    std::vector<int32_t> heights(width + 1);
    std::vector<Bar> rising;
    sconce_rect largest{};
    for (int32_t y = 0; y < static_cast<int32_t>(texels.desc.height); ++y) {
        for (int32_t x = 0; x <= width; ++x) {
            heights[x] = x < width && is_opaque(texels, x, y) ? heights[x] + 1 : 0;

            int32_t first = x;
            for (; !rising.empty() && rising.back().height > heights[x]; rising.pop_back()) {
                const int32_t height = rising.back().height;
                first = rising.back().first;
                if ((x - first) * height > largest.width * largest.height) {
                    largest = {first, y + 1 - height, x - first, height};
                }
            }
            if (heights[x] > (rising.empty() ? 0 : rising.back().height)) {
                rising.push_back({first, heights[x]});
            }
        }
    }
    return largest;
}

/// For each row, the opaque texels that run unbroken through `column`.
std::vector<Stretch> stretches_through(const sconce_texel_info& texels, int32_t column) {
    std::vector<Stretch> rows(texels.desc.height, {column, column});
    for (int32_t y = 0; y < static_cast<int32_t>(rows.size()); ++y) {
        auto& [first, end] = rows[y];
        while (end < static_cast<int32_t>(texels.desc.width) && is_opaque(texels, end, y)) {
            ++end;
        }
        while (end > column && first > 0 && is_opaque(texels, first - 1, y)) {
            --first;
        }
    }
    return rows;
}

/// `octagon` is in texels here.
bool fits(const OpaqueCore& octagon, const std::vector<Stretch>& rows) {
    const auto [x, y] = octagon.center;
    const auto [half_width, half_height] = octagon.half_size;
    if (y - half_height < 0 || y + half_height > static_cast<float>(rows.size())) {
        return false;
    }

    for (auto row = static_cast<size_t>(y - half_height); static_cast<float>(row) < y + half_height;
         ++row) {
        const auto top = static_cast<float>(row);
        const float rise = std::abs(y - std::clamp(y, top, top + 1)) / half_height;
        const float reach = half_width * std::min(1.0F, octagon.diagonal - rise);
        if (x - reach < static_cast<float>(rows[row].first) ||
            x + reach > static_cast<float>(rows[row].end)) {
            return false;
        }
    }
    return true;
}

/// The rectangle with its corners cut, and grown for as long as it fits; or as it is, if that is
/// larger.
OpaqueCore round_off(const OpaqueCore& rectangle, const sconce_texel_info& texels) {
    const auto rows = stretches_through(texels, static_cast<int32_t>(rectangle.center[0]));
    const auto grown = [&](float scale) {
        return OpaqueCore{rectangle.center,
                          {rectangle.half_size[0] * scale, rectangle.half_size[1] * scale},
                          octagon_diagonal};
    };

    float fitting = 1;
    for (int halving = 1; halving <= 7; ++halving) {
        const float tried = fitting + std::ldexp(1.0F, -halving);
        fitting = fits(grown(tried), rows) ? tried : fitting;
    }
    return grown(fitting).coverage() > rectangle.coverage() ? grown(fitting) : rectangle;
}

} // namespace

float OpaqueCore::coverage() const {
    const float cut = 2 - diagonal;
    return half_size[0] * half_size[1] * (4 - 2 * cut * cut);
}

OpaqueCore find_opaque_core(const sconce_texel_info& texels) {
    const sconce_rect largest =
        texels.pixels != nullptr ? largest_rectangle(texels) : sconce_rect{};
    if (largest.width == 0) {
        return {};
    }

    const std::array size{static_cast<float>(texels.desc.width),
                          static_cast<float>(texels.desc.height)};
    const std::array half{static_cast<float>(largest.width) / 2,
                          static_cast<float>(largest.height) / 2};
    OpaqueCore core{
        {static_cast<float>(largest.x) + half[0], static_cast<float>(largest.y) + half[1]},
        half,
        2};
    if (2 * half[0] == size[0] && 2 * half[1] == size[1]) {
        core.whole = 1;
    } else {
        core = round_off(core, texels);
    }

    for (size_t lane = 0; lane < 2; ++lane) {
        core.center[lane] /= size[lane];
        core.half_size[lane] /= size[lane];
    }
    return core;
}

} // namespace sconce::render2d
