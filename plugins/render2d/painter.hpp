#pragma once

#include "batcher.hpp"

#include <sconce/draw_queue.h>

namespace sconce::render2d {

/// Draws batches. Where sprites pile up, it first draws their opaque cores into the depth buffer,
/// so that the pixels which they will cover are never shaded.
class Painter {
public:
    Painter(Context context, const RegionTable& table);

    /// Goes on after a batch that fails, and returns its status.
    sconce_status paint(const Batcher& batcher, const sconce_open_view& view, sconce_stats& stats);

    /// As of the last call.
    [[nodiscard]] bool drew_in_software() const {
        return (_device_info.traits & SCONCE_DEVICE_SOFTWARE) != 0;
    }

private:
    /// The block `SconceSprites` of `sconce/sprite_record.glsl`.
    struct Block {
        std::array<uint32_t, SCONCE_MAX_CHANNELS> channel_columns{};
        std::array<std::array<float, 4>, page_count> page_sizes{};
        uint32_t page_encoded = 0;
        uint32_t page_straight = 0;
        uint32_t first_turn = 0;
        uint32_t padding = 0;
    };

    void draw_cores(std::span<const Batch> batches, const sconce_open_view& view);
    void bind_hints(const Batch& batch) const;
    void bind_pages(const Batch& batch, const sconce_open_view& view, Block& block) const;
    void submit_glyphs_apart(const sconce_draw& draw, const Block& block,
                             std::span<const GlyphRange> glyphs) const;
    void submit(sconce_draw draw, Block block) const;

    Context _context;
    const sconce_gpu& _gpu;
    const sconce_device& _device;
    const sconce_materials& _materials;
    const RegionTable& _table;
    Owned<sconce_program> _core_program;
    sconce_device_info _device_info;

    uint32_t _block_slot;
    uint32_t _filtered_slot;
    uint32_t _foreign_slot;
    uint32_t _level_slot;
    uint32_t _shape_slot;
    uint32_t _glyph_slot;
    std::array<uint32_t, SCONCE_MAX_INSTANCE_PARAMETERS> _override_slots{};
    std::array<uint32_t, page_count> _page_slots{};
    std::array<uint32_t, SCONCE_MAX_CHANNELS> _channel_slots{};
};

} // namespace sconce::render2d
