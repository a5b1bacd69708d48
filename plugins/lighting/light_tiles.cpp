#include "light_tiles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::lighting {
namespace {

constexpr int32_t finest_shift = 4;

struct Range {
    int32_t first;
    int32_t end;

    [[nodiscard]] size_t size() const { return static_cast<size_t>(std::max(end - first, 0)); }
};

/// The tiles, of `count` along an axis, that are within `reach` of `center`.
Range tiles_within(double center, double reach, int32_t shift, int32_t count) {
    const double per_pixel = 1.0 / (1 << shift);
    const auto clamped = [count](double tile) {
        return static_cast<int32_t>(std::clamp<double>(tile, 0, count));
    };
    return {clamped((center - reach) * per_pixel), clamped((center + reach) * per_pixel + 1)};
}

void add_stretches(const ScreenCircle& circle, uint32_t light, TileGrid grid, TileLists& out) {
    const double side = 1 << grid.shift;
    const Range rows = tiles_within(circle.y, circle.radius, grid.shift, grid.rows);
    for (int32_t row = rows.first; row < rows.end; ++row) {
        const double rise = circle.y - std::clamp(circle.y, row * side, (row + 1) * side);
        const double reach = std::sqrt(std::max(circle.radius * circle.radius - rise * rise, 0.0));
        const Range columns = tiles_within(circle.x, reach, grid.shift, grid.columns);
        out.stretches.push_back({light, static_cast<uint32_t>(row * grid.columns + columns.first),
                                 static_cast<uint32_t>(row * grid.columns + columns.end)});
    }
}

} // namespace

TileGrid choose_grid(std::span<const ScreenCircle> lights, int32_t width, int32_t height) {
    for (int32_t shift = finest_shift;; ++shift) {
        const TileGrid grid{shift, ((width - 1) >> shift) + 1, ((height - 1) >> shift) + 1};
        size_t words = static_cast<size_t>(grid.columns) * grid.rows;
        for (const ScreenCircle& circle : lights) {
            words += tiles_within(circle.x, circle.radius, shift, grid.columns).size() *
                     tiles_within(circle.y, circle.radius, shift, grid.rows).size();
        }
        if (words < TileLists::max_words) {
            return grid;
        }
    }
}

void bin_lights(std::span<const ScreenCircle> lights, TileGrid grid, TileLists& out) {
    out.stretches.clear();
    for (uint32_t light = 0; light < lights.size(); ++light) {
        add_stretches(lights[light], light, grid, out);
    }

    // First each tile's word is its length less that of the tile before it.
    const auto tile_count = static_cast<uint32_t>(grid.columns * grid.rows);
    std::vector<uint32_t>& words = out.words;
    words.assign(tile_count + 1, 0);
    for (const TileLists::Stretch& stretch : out.stretches) {
        ++words[stretch.first_tile];
        --words[stretch.end_tile];
    }

    // Then it is its start, with a length that grows as its list is filled.
    uint32_t start = tile_count;
    uint32_t length = 0;
    for (uint32_t tile = 0; tile < tile_count; ++tile) {
        length += std::exchange(words[tile], start << TileLists::length_bits);
        start += length;
    }
    words.resize(start);

    constexpr uint32_t length_mask = (1U << TileLists::length_bits) - 1;
    for (const auto [light, first_tile, end_tile] : out.stretches) {
        for (uint32_t tile = first_tile; tile < end_tile; ++tile) {
            const uint32_t word = words[tile]++;
            words[(word >> TileLists::length_bits) + (word & length_mask)] = light;
        }
    }
}

} // namespace sconce::lighting
