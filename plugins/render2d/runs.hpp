#pragma once

#include "look.hpp"

#include <unordered_set>

namespace sconce::render2d {

inline constexpr std::array<float, 4> everywhere{-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};

/// Records in a row whose textures lie on the same pages.
struct Run {
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t page_set = 0;
    Needs needs;
};

/// Adds a run, or lengthens the last one with it.
void append(std::vector<Run>& runs, const Run& run);

/// Fails where `more` sprites on top of `count` are past the limit.
void check_sprite_count(size_t count, size_t more);

/// Packs sprites into runs, and resolves their textures as it meets them.
class RunPacker {
public:
    /// Where the packed sprites go.
    struct Output {
        SpriteRecord* records;
        uint32_t* indices; ///< Of each record's sprite, among those given.
        size_t first;      ///< The index of `records` in its buffer.
        std::vector<Run>& runs;
    };

    /// `seeks_grids` is for sprites that a software device may draw.
    RunPacker(Context context, RegionTable& table, const Look& look, bool seeks_grids = false)
        : _context(context), _table(table), _maps(look.maps), _seeks_grids(seeks_grids) {}

    /// Fills in the job's entries and page set. `override_mask` is of the parameters that the
    /// sprites override. Returns how many records it wrote.
    size_t pack(PackJob job, uint32_t override_mask, const Output& out);

    /// Empty if the texture is at fault.
    std::optional<TextureEntry> resolve(sconce_texture texture);

    /// Why sprites were left out, if any were. Each texture at fault has been reported once.
    [[nodiscard]] sconce_status status() const { return _status; }
    [[nodiscard]] size_t culled() const { return _culled; }

private:
    Context _context;
    RegionTable& _table;
    Maps _maps;
    bool _seeks_grids;
    size_t _culled = 0;
    sconce_status _status = SCONCE_OK;
    std::unordered_set<uint64_t> _faulty;
};

} // namespace sconce::render2d
