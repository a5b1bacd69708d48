/// From sprites to the records that the vertex stage of `sconce/sprite.glsl` reads.
#pragma once

#include "texel_grid.hpp"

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
    uint32_t overrides; ///< Its first word in `Words`, or 0.
    uint32_t shape;     ///< Likewise, of its triangle, its slices or its glyph.
};

inline constexpr uint32_t sprite_flag_mask = 0x0F;
/// The rest of a record's flags.
inline constexpr uint32_t triangle_flag = 0x10;
inline constexpr uint32_t sliced_flag = 0x20;
inline constexpr uint32_t repeats_flag = 0x40;
/// Its picture is filtered by nearest, unless the sprite says not.
inline constexpr uint32_t nearest_region_flag = 0x80;
/// Only in `Needs`. A record is a glyph if it has a shape, and is no triangle and not sliced.
inline constexpr uint32_t glyph_flag = 0x100;

inline constexpr float natural_texels_per_unit = 32;

/// What packing needs to know of a texture.
struct TextureEntry {
    uint64_t id = UINT64_MAX;
    uint32_t row_bits = 0;
    uint32_t page_set : 24 = 0xFFFFFF;
    uint32_t columns : 8 = 0; ///< A bit for each column of the table that it has a region in.
    std::array<float, 2> natural_size{};
    std::array<float, 2> texel_size{}; ///< As fractions of the sprite, in its finest map.
    float opaque_share = 0;            ///< Of the picture, that its opaque core takes.
    bool one_size = false;             ///< Whether its maps all have the picture's texels.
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
    float overhang = 0;     ///< How far an expanded quad reaches past its record.
    uint32_t overrides = 0; ///< A mask of parameters.
    TexelGrid grid;         ///< That all their texels lie on, where it is known.

    void add(const Needs& other) {
        columns |= other.columns;
        flags |= other.flags;
        smallest_texel = std::min(smallest_texel, other.smallest_texel);
        area += other.area;
        opaque_area += other.opaque_area;
        overhang = std::max(overhang, other.overhang);
        overrides |= other.overrides;
        grid = grid.matches(other.grid) ? grid : TexelGrid{};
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
    size_t next = 0;               ///< The first sprite to pack.
    uint32_t shape = 0;            ///< If not 0, the sprites are sliced.
    uint32_t overrides = 0; ///< For the first record. Each next one's are `override_words` on.
    uint32_t override_words = 0;
    float expand = 0; ///< In texels.
};

struct Packed {
    size_t read = 0;
    size_t written = 0;
    Needs needs;
};

/// Writes a record and the index of each sprite that touches the bounds, and never reads `out`.
/// Stops before the first sprite whose texture is not in its place among the entries, or is on
/// another page set. Takes no account of `expand`.
Packed pack_sprites(const PackJob& job, SpriteRecord* out, uint32_t* indices);

/// The same, one number at a time: for sprites that expand, for other processors, and to test
/// against.
Packed pack_sprites_plainly(const PackJob& job, SpriteRecord* out, uint32_t* indices);

/// A colour as a record holds it.
std::array<uint16_t, 4> pack_tint(std::span<const float, 4> color);

/// The grid that all texels of the job's sprites at these indices lie on, if there is one.
TexelGrid find_grid(const PackJob& job, std::span<const uint32_t> indices);

/// The box around a record: min x, min y, max x, max y.
std::array<float, 4> bounds_of(const SpriteRecord& record);

constexpr std::array<float, 4> grown(const std::array<float, 4>& box, float margin) {
    return {box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin};
}

constexpr bool overlap(const std::array<float, 4>& a, const std::array<float, 4>& b) {
    return a[0] <= b[2] && a[1] <= b[3] && a[2] >= b[0] && a[3] >= b[1];
}

} // namespace sconce::render2d
