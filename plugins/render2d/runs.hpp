#pragma once

#include "region_table.hpp"

#include <unordered_set>

namespace sconce::render2d {

/// Records in a row whose textures lie on the same pages.
struct Run {
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t page_set = 0;
    Needs needs;
};

/// Fails where `more` sprites on top of `count` are past the limit.
void check_sprite_count(size_t count, size_t more);

/// Packs sprites into runs, and resolves their textures as it meets them.
class RunPacker {
public:
    RunPacker(Context context, RegionTable& table, const Maps& maps, uint32_t layers,
              const std::array<float, 4>& bounds)
        : _context(context), _table(table), _maps(maps), _layers(layers), _bounds(bounds) {}

    /// Packs `count` whole sprites into `out`, which is record `first` of its buffer, and appends
    /// to `runs` or lengthens the last of them. Returns how many records it wrote.
    size_t pack(const std::byte* sprites, size_t stride, size_t count, SpriteRecord* out,
                size_t first, std::vector<Run>& runs);

    /// Why sprites were left out, if any were. Each texture at fault has been reported once.
    [[nodiscard]] sconce_status status() const { return _status; }
    [[nodiscard]] size_t culled() const { return _culled; }

private:
    /// Makes the sprite's page set the current one. Returns false if its texture is at fault.
    bool prepare_for(const std::byte* sprite);

    Context _context;
    RegionTable& _table;
    Maps _maps;
    uint32_t _layers;
    std::array<float, 4> _bounds;
    uint32_t _page_set = 0;
    size_t _culled = 0;
    sconce_status _status = SCONCE_OK;
    std::unordered_set<uint64_t> _faulty;
};

} // namespace sconce::render2d
