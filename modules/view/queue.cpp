#include "queue.hpp"

#include <algorithm>

namespace sconce::view {

void Queue::add(int32_t order, const sconce_drawer* drawer, uint32_t item) {
    _entries.push_back({order, static_cast<uint32_t>(_entries.size()), drawer, item});
}

sconce_status Queue::draw(const sconce_open_view& view, sconce_stats& stats) {
    // The sequence stands in for a stable sort, which would allocate.
    const auto earlier = [](const Entry& a, const Entry& b) {
        return a.order != b.order ? a.order < b.order : a.sequence < b.sequence;
    };
    if (!std::is_sorted(_entries.begin(), _entries.end(), earlier)) {
        std::sort(_entries.begin(), _entries.end(), earlier);
    }

    sconce_status result = SCONCE_OK;
    for (size_t next = 0; next < _entries.size();) {
        stats.order_breaks += next > 0 ? 1 : 0;

        const sconce_drawer* drawer = _entries[next].drawer;
        _run.clear();
        for (; next < _entries.size() && _entries[next].drawer == drawer; ++next) {
            _run.push_back(_entries[next].item);
        }

        const sconce_status status =
            drawer->draw(drawer->self, &view, _run.data(), _run.size(), &stats);
        result = status != SCONCE_OK ? status : result;
    }
    return result;
}

} // namespace sconce::view
