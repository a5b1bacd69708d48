#include "batcher.hpp"

#include <cstring>

namespace sconce::render2d {
namespace {

bool same_clip(const sconce_sprite_style& a, const sconce_sprite_style& b) {
    return (a.clipped != 0) == (b.clipped != 0) &&
           (a.clipped == 0 || std::memcmp(&a.clip, &b.clip, sizeof a.clip) == 0);
}

/// The counter for why `next` cannot join `batch`, or null where it can.
uint32_t* break_between(const Batch& batch, const Batch& next, uint32_t bridge,
                        sconce_stats& stats) {
    if (next.look->style.material.id != batch.look->style.material.id) {
        return &stats.material_breaks;
    }
    if (next.reads_pages && batch.reads_pages && next.pages != batch.pages) {
        return &stats.texture_breaks;
    }
    if (!same_clip(next.look->style, batch.look->style)) {
        return &stats.clip_breaks;
    }

    const bool follows = next.store.buffer.id == batch.store.buffer.id && next.first >= batch.end &&
                         next.first - batch.end <= bridge;
    return follows ? nullptr : &stats.order_breaks;
}

} // namespace

void Batcher::add(const Look& look, Store store, const Run& run, uint32_t bridge,
                  sconce_stats& stats) {
    Batch next{&look, store, run.first, run.first + run.count, {}, run.needs};
    next.reads_pages = run.needs.flags != glyph_flag || run.needs.columns > 1;
    next.first_range = _glyphs.size();
    next.pages[0] = _table.page_in(run.page_set, 0);
    for (size_t channel = 0; channel < look.columns.size(); ++channel) {
        const uint32_t column = look.columns[channel];
        next.pages[1 + channel] =
            column != 0 ? _table.page_in(run.page_set, column) : RegionTable::no_page;
    }
    const bool triangles = (run.needs.flags & triangle_flag) != 0;
    stats.sprites += triangles ? 0 : run.count;
    stats.triangles += (triangles ? 1 : 2) * run.count;

    if (_batches.empty()) {
        _batches.push_back(next);
    } else if (uint32_t* breaks = break_between(_batches.back(), next, bridge, stats)) {
        ++*breaks;
        _batches.push_back(next);
    } else {
        Batch& batch = _batches.back();
        batch.end = next.end;
        batch.needs.add(next.needs);
        batch.pages = next.reads_pages ? next.pages : batch.pages;
        batch.reads_pages = batch.reads_pages || next.reads_pages;
    }

    if ((run.needs.flags & glyph_flag) != 0) {
        Batch& batch = _batches.back();
        if (batch.range_count == 0 || _glyphs.back().end != next.first) {
            _glyphs.push_back({next.first});
            ++batch.range_count;
        }
        _glyphs.back().end = next.end;
    }
}

} // namespace sconce::render2d
