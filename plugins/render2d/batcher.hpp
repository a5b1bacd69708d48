#pragma once

#include "look.hpp"
#include "runs.hpp"
#include "words.hpp"

#include <sconce/views.h>

namespace sconce::render2d {

/// The picture's page, then each channel's.
inline constexpr size_t page_count = 1 + SCONCE_MAX_CHANNELS;

/// Where records lie: in a camera's stream, or in a list.
struct Store {
    sconce_buffer buffer{};
    const Words* words = nullptr;
};

/// Records in a row that are glyphs.
struct GlyphRange {
    uint32_t first = 0;
    uint32_t end = 0;
};

/// The records of one draw.
struct Batch {
    const Look* look = nullptr;
    Store store;
    uint32_t first = 0;
    uint32_t end = 0;
    std::array<uint32_t, page_count> pages{};
    Needs needs;
    bool reads_pages = true; ///< Glyphs do not, unless their material has maps.
    size_t first_range = 0;  ///< Of its glyphs, among the batcher's.
    size_t range_count = 0;
};

/// Joins runs that follow each other into as few batches as leave the picture the same.
class Batcher {
public:
    explicit Batcher(const RegionTable& table) : _table(table) {}

    void clear() {
        _batches.clear();
        _glyphs.clear();
    }
    /// A batch may take in up to `bridge` records before the run, which are known not to show.
    void add(const Look& look, Store store, const Run& run, uint32_t bridge, sconce_stats& stats);

    [[nodiscard]] std::span<const Batch> batches() const { return _batches; }
    [[nodiscard]] std::span<const GlyphRange> glyphs_of(const Batch& batch) const {
        return std::span(_glyphs).subspan(batch.first_range, batch.range_count);
    }

private:
    const RegionTable& _table;
    std::vector<Batch> _batches;
    std::vector<GlyphRange> _glyphs;
};

} // namespace sconce::render2d
