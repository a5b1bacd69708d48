/// From sprites to the records that the vertex stage of `sconce/sprite.glsl` reads.
#pragma once

#include <sconce/sprites.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cstddef>
#include <span>

namespace sconce::render2d {

struct SpriteRecord {
    std::array<float, 4> axes;    ///< The quad's bottom and left edges, in the world.
    std::array<float, 2> corner;  ///< Where they start.
    std::array<uint16_t, 4> tint; ///< Half floats, with straight alpha.
    uint32_t row_and_flags;       ///< The region table's row, above 8 bits of the sprite's flags.
    uint32_t layers;
};

inline constexpr uint32_t sprite_flag_mask = 0x0F;
/// Among a record's flags: one of its regions is filtered by nearest, unless the sprite says not.
inline constexpr uint32_t nearest_region_flag = 0x80;

/// What packing needs to know of a texture.
struct TextureEntry {
    uint64_t id = UINT64_MAX;
    uint32_t row_bits = 0;
    uint32_t page_set : 24 = 0xFFFFFF;
    uint32_t columns : 8 = 0; ///< A bit for each column of the table that it has a region in.
    std::array<float, 2> natural_size{};
    std::array<float, 2> texel_size{}; ///< As fractions of the sprite, in its finest map.
    float opaque_share = 0;            ///< Of the picture, that its opaque core takes.
};

/// Where a texture's entry lies in a cache of `size` entries, a power of two.
constexpr size_t entry_index(uint64_t id, size_t size) {
    return (id + (id != 0 ? 1 : 0)) & (size - 1);
}

/// What a draw must allow for in the sprites of a run.
struct Needs {
    uint32_t columns = 0;
    uint32_t flags = 0;
    /// In world units.
    float smallest_texel = FLT_MAX;
    float area = 0;
    float opaque_area = 0;

    void add(const Needs& other) {
        columns |= other.columns;
        flags |= other.flags;
        smallest_texel = std::min(smallest_texel, other.smallest_texel);
        area += other.area;
        opaque_area += other.opaque_area;
    }
};

struct PackJob {
    const std::byte* sprites = nullptr;
    size_t stride = 0;
    size_t count = 0;
    std::span<const TextureEntry> entries;
    uint32_t page_set = 0;
    uint32_t layers = 0;
    std::array<float, 4> bounds{}; ///< In the world: min x, min y, max x, max y.
};

struct Packed {
    size_t read = 0;
    size_t written = 0;
    Needs needs;
};

/// Writes a record for each sprite that touches the bounds, and never reads `out`. Stops before the
/// first sprite whose texture is not in its place among the entries, or is on another page set.
Packed pack_sprites(const PackJob& job, SpriteRecord* out);

/// The same, one number at a time: for other processors, and to test against.
Packed pack_sprites_plainly(const PackJob& job, SpriteRecord* out);

/// The box around a record: min x, min y, max x, max y.
std::array<float, 4> bounds_of(const SpriteRecord& record);

constexpr bool overlap(const std::array<float, 4>& a, const std::array<float, 4>& b) {
    return a[0] <= b[2] && a[1] <= b[3] && a[2] >= b[0] && a[3] >= b[1];
}

} // namespace sconce::render2d
