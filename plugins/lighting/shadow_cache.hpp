/// Which shadows must be built again.
#pragma once

#include "light_index.hpp"
#include "shadow_rows.hpp"

#include <sconce/tasks.h>

namespace sconce::lighting {

/// Rows of one resolution. A row is known by all that went into it, so it is good for any light
/// that is in the same place among the same casters, whatever else has happened.
class ShadowCache {
public:
    /// `tasks` may be null.
    ShadowCache(uint32_t resolution, const sconce_tasks* tasks)
        : _resolution(resolution), _tasks(tasks) {}

    /// Until the next call, rows that have been used are the last to be given to other lights.
    void start_frame() { _frame_start = _update + 1; }
    [[nodiscard]] bool used_in_frame() const { return _update >= _frame_start; }

    /// Gives each light, of up to `SCONCE_MAX_SHADOWS2D`, a row that is up to date.
    void update(std::span<const sconce_light2d* const> lights, const Casters& casters);

    /// These are of the last update.
    [[nodiscard]] uint32_t row_of(size_t light) const { return _requests[light].row; }
    [[nodiscard]] std::span<const uint32_t> rebuilt_rows() const { return _rebuilt; }
    [[nodiscard]] size_t casters_drawn() const { return _casters_drawn; }

    [[nodiscard]] uint32_t resolution() const { return _resolution; }
    /// Row after row.
    [[nodiscard]] std::span<const ShadowBin> bins() const { return _bins; }
    [[nodiscard]] Outlines& outlines() { return _outlines; }
    [[nodiscard]] bool has_outlines(uint32_t row) const { return !_rows[row].outlines.empty(); }
    /// Whether some polygon of the row found no room for its outline.
    [[nodiscard]] bool lacks_outlines(uint32_t row) const { return _rows[row].lacks_outlines; }

private:
    static constexpr uint32_t no_row = UINT32_MAX;

    struct Key {
        Point place{};
        float range = 0;
        uint32_t caster_layers = 0;
        bool soft = false;
        uint64_t casters = 0; ///< The sum of their hashes.

        bool operator==(const Key&) const = default;
    };

    struct Request {
        Key key;
        uint32_t row = no_row;
        std::vector<NearCaster> near;
    };

    struct Row {
        Key key;
        uint64_t light_id = 0;
        uint64_t used_in = 0;   ///< The number of an update.
        uint32_t built_for = 0; ///< A request of that update, if it was rebuilt then.
        bool lacks_outlines = false;
        std::vector<uint32_t> outlines; ///< That it holds.
    };

    void find_casters(std::span<const sconce_light2d* const> lights);
    uint32_t spare_row(uint64_t light_id);
    void renew_outlines();
    void rebuild();
    static void build_row(void* cache, uint32_t index);

    uint32_t _resolution;
    const sconce_tasks* _tasks;
    std::vector<Row> _rows;
    std::vector<ShadowBin> _bins;
    Outlines _outlines;
    uint64_t _update = 0;
    uint64_t _frame_start = 1;

    const Casters* _casters = nullptr;
    std::vector<Request> _requests; ///< It never shrinks, so that each keeps its storage.
    std::vector<Box> _reaches;
    LightIndex _index;
    std::vector<uint32_t> _rebuilt;
    size_t _casters_drawn = 0;
};

} // namespace sconce::lighting
