#include "outlines.hpp"

#include "contour.hpp"

#include <utility>

namespace sconce::lighting {

uint32_t Outlines::hold(uint64_t hash, std::span<const Point> polygon) {
    auto place = place_of(hash);
    if (place == _by_hash.end() || _slots[*place].hash != hash) {
        if (_held == capacity) {
            return none;
        }

        const uint32_t slot = vacate();
        _slots[slot].hash = hash;
        place = _by_hash.insert(place_of(hash), slot);

        size_t edge = size_t{slot} * slot_edges;
        _first_changed = std::min(_first_changed, edge);
        each_edge(polygon, true, [&](Point start, Point end) {
            _edges[edge++] = {start[0], start[1], end[0], end[1]};
        });
        _end_changed = std::max(_end_changed, edge);
    }

    _held += _slots[*place].holds++ == 0 ? 1 : 0;
    return *place << 9 | static_cast<uint32_t>(polygon.size());
}

void Outlines::release(uint32_t outline) {
    _held -= --_slots[outline >> 9].holds == 0 ? 1 : 0;
}

std::pair<size_t, size_t> Outlines::take_changes() {
    return {std::exchange(_first_changed, SIZE_MAX), std::exchange(_end_changed, 0)};
}

/// A slot that nobody holds and no hash finds.
uint32_t Outlines::vacate() {
    if (_held == _slots.size()) {
        _edges.resize(_edges.size() + slot_edges);
        _slots.emplace_back();
        return _held;
    }

    do {
        _last_vacated = (_last_vacated + 1) % static_cast<uint32_t>(_slots.size());
    } while (_slots[_last_vacated].holds > 0);
    _by_hash.erase(place_of(_slots[_last_vacated].hash));
    return _last_vacated;
}

std::vector<uint32_t>::iterator Outlines::place_of(uint64_t hash) {
    return std::partition_point(_by_hash.begin(), _by_hash.end(),
                                [&](uint32_t slot) { return _slots[slot].hash < hash; });
}

} // namespace sconce::lighting
