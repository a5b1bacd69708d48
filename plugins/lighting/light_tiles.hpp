/// Lights to per-tile lists.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sconce::lighting {

/// In pixels from the viewport's top left.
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

/// A word for each tile, row by row, then the tiles' lists of light indices. A tile's word is the
/// start of its list, above `length_bits` bits of its length.
struct TileLists {
    static constexpr uint32_t length_bits = 13;
    static constexpr size_t max_words = size_t{1} << (32 - length_bits);

    struct Stretch {
        uint32_t light;
        uint32_t first_tile;
        uint32_t end_tile;
    };

    std::vector<uint32_t> words;
    std::vector<Stretch> stretches; ///< Working storage.

    [[nodiscard]] std::span<const uint32_t> of_tile(size_t tile) const {
        return std::span(words).subspan(words[tile] >> length_bits,
                                        words[tile] & ((1U << length_bits) - 1));
    }
};

/// The finest grid over a viewport whose lists fit. Up to 4096 lights.
TileGrid choose_grid(std::span<const ScreenCircle> lights, int32_t width, int32_t height);

/// Lists the lights whose circle touches each tile. Order within a tile is input order, so the sum
/// is the same on both sides of a tile's edge. Reuses `out`'s storage.
void bin_lights(std::span<const ScreenCircle> lights, TileGrid grid, TileLists& out);

} // namespace sconce::lighting
