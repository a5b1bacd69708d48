#pragma once

#include "look.hpp"
#include "runs.hpp"

#include <sconce/draw_queue.h>

namespace sconce::render2d {

/// Joins runs that follow each other into as few draws as leave the picture the same.
class Batcher {
public:
    Batcher(Context context, const RegionTable& table);

    void start(const sconce_open_view& view, sconce_stats& stats);
    /// A batch may take in up to `bridge` records before the run, which are known not to show.
    void add(const Look& look, sconce_buffer buffer, const Run& run, uint32_t bridge = 0);
    /// Draws what is left. Returns the status of any draw that failed since `start`.
    sconce_status finish();

private:
    static constexpr size_t page_count = 1 + SCONCE_MAX_CHANNELS;

    struct Batch {
        const Look* look = nullptr;
        sconce_buffer buffer{};
        uint32_t first = 0;
        uint32_t end = 0;
        std::array<uint32_t, page_count> pages{};
        Needs needs;
    };

    /// The counter for why `next` cannot join the batch, or null where it can.
    uint32_t* break_before(const Batch& next, uint32_t bridge) const;
    void flush();
    void bind_pages() const;
    void draw() const;

    Context _context;
    const sconce_gpu& _gpu;
    const sconce_materials& _materials;
    const RegionTable& _table;
    uint32_t _block_slot;
    uint32_t _foreign_slot;
    std::array<uint32_t, page_count> _page_slots{};
    std::array<uint32_t, SCONCE_MAX_CHANNELS> _channel_slots{};

    const sconce_open_view* _view = nullptr;
    sconce_stats* _stats = nullptr;
    Batch _batch;
    sconce_status _status = SCONCE_OK;
};

} // namespace sconce::render2d
