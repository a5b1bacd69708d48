/// Lights to per-tile lists.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sconce::lighting {

/// In pixels from the top left.
struct ScreenCircle {
    double x = 0;
    double y = 0;
    double radius = 0;
};

struct TileGrid {
    int32_t shift = 0; ///< A tile's side is 2 to this power.
    int32_t columns = 0;
    int32_t rows = 0;
};

/// One texel of a tile's list. A shader reads it whole, so most pixels need only one.
struct ListLink {
    static constexpr uint32_t capacity = 6;

    std::array<uint16_t, capacity> lights{}; ///< Each one's index plus 1, and then zeros.
    uint32_t next = 0;                       ///< 0 for the last.
};

struct TileLists {
    static constexpr size_t max_links = size_t{1} << 17;

    struct Stretch {
        uint32_t light;
        uint32_t first_tile;
        uint32_t end_tile;
    };

    /// The first of each tile, row by row, and then the others.
    std::vector<ListLink> links;

    /// Working storage.
    std::vector<Stretch> stretches;
    std::vector<uint32_t> ends;
};

/// The finest grid over a viewport whose lists fit. Up to 4096 lights.
TileGrid choose_grid(std::span<const ScreenCircle> lights, int32_t width, int32_t height);

/// Lists the lights whose circle touches each tile. Order within a tile is input order, so the sum
/// is the same on both sides of a tile's edge. Reuses `out`'s storage.
void bin_lights(std::span<const ScreenCircle> lights, TileGrid grid, TileLists& out);

} // namespace sconce::lighting
