#pragma once

#include <sconce/draw_queue.h>

#include <vector>

namespace sconce::view {

/// What one camera is to draw. It keeps its storage from frame to frame.
class Queue {
public:
    void add(int32_t order, const sconce_drawer* drawer, uint32_t item);
    void clear() { _entries.clear(); }

    /// Hands each drawer its runs of items, in order. Goes on after a failure, and returns it.
    sconce_status draw(const sconce_open_view& view, sconce_stats& stats);

private:
    struct Entry {
        int32_t order;
        uint32_t sequence;
        const sconce_drawer* drawer;
        uint32_t item;
    };

    std::vector<Entry> _entries;
    std::vector<uint32_t> _run;
};

} // namespace sconce::view
