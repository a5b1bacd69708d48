#include "light_tiles.hpp"

#include <algorithm>
#include <cmath>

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
        size_t entries = 0;
        for (const ScreenCircle& circle : lights) {
            entries += tiles_within(circle.x, circle.radius, shift, grid.columns).size() *
                       tiles_within(circle.y, circle.radius, shift, grid.rows).size();
        }
        const size_t tiles = static_cast<size_t>(grid.columns) * grid.rows;
        if (tiles + entries / ListLink::capacity <= TileLists::max_links) {
            return grid;
        }
    }
}

void bin_lights(std::span<const ScreenCircle> lights, TileGrid grid, TileLists& out) {
    out.stretches.clear();
    for (uint32_t light = 0; light < lights.size(); ++light) {
        add_stretches(lights[light], light, grid, out);
    }

    // A tile's end is its last link, above 3 bits of how many lights that has.
    const auto tile_count = static_cast<uint32_t>(grid.columns * grid.rows);
    out.links.assign(tile_count, {});
    out.ends.resize(tile_count);
    for (uint32_t tile = 0; tile < tile_count; ++tile) {
        out.ends[tile] = tile << 3;
    }

    for (const auto [light, first_tile, end_tile] : out.stretches) {
        for (uint32_t& end : std::span(out.ends).subspan(first_tile, end_tile - first_tile)) {
            if ((end & 7) == ListLink::capacity) {
                const auto next = static_cast<uint32_t>(out.links.size());
                out.links[end >> 3].next = next;
                out.links.emplace_back();
                end = next << 3;
            }
            out.links[end >> 3].lights[end & 7] = static_cast<uint16_t>(light + 1);
            ++end;
        }
    }
}

} // namespace sconce::lighting
