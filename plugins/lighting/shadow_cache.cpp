#include "shadow_cache.hpp"

#include "contour.hpp"

namespace sconce::lighting {
namespace {

/// Less work than this is done before a worker has woken. A row counts as 16 casters.
constexpr size_t least_shared_work = 1024;

/// Rows of lights that are out of view are kept within these, which fit an image of 1024 x 1024.
constexpr size_t most_rows = 1024;
constexpr size_t most_bins = size_t{1} << 20;

bool is_in_range(std::span<const Point> points, bool closed, Point light, double range) {
    const Offset to_first = offset(light, points[0]);
    bool within = dot(to_first, to_first) <= range * range;
    if (!within) {
        each_edge(points, closed, [&](Point start, Point end) {
            within = within || square_distance_to_edge(light, start, end) <= range * range;
        });
    }
    return within;
}

double square_distance_to_box(Point point, const Box& box) {
    const Offset away = offset(point, {std::clamp(point[0], box.low[0], box.high[0]),
                                       std::clamp(point[1], box.low[1], box.high[1])});
    return dot(away, away);
}

} // namespace

void ShadowCache::update(std::span<const sconce_light2d* const> lights, const Casters& casters) {
    ++_update;
    _casters = &casters;
    find_casters(lights);

    // Every row that is still good is claimed before any is given away.
    for (size_t light = 0; light < lights.size(); ++light) {
        Request& request = _requests[light];
        const auto good = [&](const Row& row) { return row.key == request.key; };
        const bool as_before = request.row < _rows.size() && good(_rows[request.row]);
        const auto found = as_before ? _rows.begin() + request.row
                                     : std::find_if(_rows.begin(), _rows.end(), good);
        request.row = found != _rows.end() ? static_cast<uint32_t>(found - _rows.begin()) : no_row;
        if (found != _rows.end()) {
            found->used_in = _update;
        }
    }

    _rebuilt.clear();
    for (uint32_t light = 0; light < lights.size(); ++light) {
        if (Request& request = _requests[light]; request.row == no_row) {
            request.row = spare_row(lights[light]->id);
            Row& row = _rows[request.row];
            row.key = {};
            row.light_id = lights[light]->id;
            row.used_in = _update;
            row.built_for = light;
            _rebuilt.push_back(request.row);
        }
    }
    rebuild();
}

void ShadowCache::find_casters(std::span<const sconce_light2d* const> lights) {
    _requests.resize(std::max(_requests.size(), lights.size()));
    _reaches.clear();
    for (size_t index = 0; index < lights.size(); ++index) {
        const sconce_light2d& light = *lights[index];
        _requests[index].key = {
            {light.x, light.y}, light.range, light.caster_layers, light.softness > 0};
        _requests[index].near.clear();
        _reaches.push_back(Box::around({light.x, light.y}, light.range));
    }
    _index.build(_reaches);

    const std::span<const Caster> casters = _casters->all();
    for (uint32_t index = 0; index < casters.size(); ++index) {
        const Caster& caster = casters[index];
        uint64_t hash = 0;
        _index.each_near(caster.bounds, [&](size_t light) {
            auto& [key, row, near] = _requests[light];
            const double range = key.range;
            if ((key.caster_layers & caster.layers) != 0 &&
                square_distance_to_box(key.place, caster.bounds) <= range * range &&
                is_in_range(_casters->points_of(caster), caster.closed, key.place, range)) {
                hash = hash != 0 ? hash : _casters->hash_of(caster);
                key.casters += hash;
                near.push_back({index});
            }
        });
    }
}

/// The light's own old row; else a new one; else the one that has gone longest without use.
uint32_t ShadowCache::spare_row(uint64_t light_id) {
    auto found = std::find_if(_rows.begin(), _rows.end(), [&](const Row& row) {
        return row.light_id == light_id && row.used_in < _frame_start;
    });
    if (found == _rows.end() && _rows.size() < std::min(most_rows, most_bins / _resolution)) {
        found = _rows.emplace(_rows.end());
    } else if (found == _rows.end()) {
        found = std::min_element(_rows.begin(), _rows.end(),
                                 [](const Row& a, const Row& b) { return a.used_in < b.used_in; });
    }
    return static_cast<uint32_t>(found - _rows.begin());
}

void ShadowCache::renew_outlines() {
    for (const uint32_t index : _rebuilt) {
        for (const uint32_t outline : _rows[index].outlines) {
            _outlines.release(outline);
        }
        _rows[index].outlines.clear();
        _rows[index].lacks_outlines = false;
    }

    for (const uint32_t index : _rebuilt) {
        Row& row = _rows[index];
        Request& request = _requests[row.built_for];
        for (NearCaster& near : request.near) {
            const Caster& caster = _casters->all()[near.index];
            if (!needs_outline(*_casters, caster, request.key.soft)) {
                continue;
            }

            near.outline = _outlines.hold(_casters->hash_of(caster), _casters->points_of(caster));
            if (near.outline != Outlines::none) {
                row.outlines.push_back(near.outline);
            } else {
                row.lacks_outlines = true;
            }
        }
    }
}

void ShadowCache::rebuild() {
    _bins.resize(_rows.size() * _resolution);
    renew_outlines();
    _casters_drawn = 0;
    for (const uint32_t index : _rebuilt) {
        _casters_drawn += _requests[_rows[index].built_for].near.size();
    }

    std::sort(_rebuilt.begin(), _rebuilt.end());
    const auto count = static_cast<uint32_t>(_rebuilt.size());
    if (_tasks != nullptr && _casters_drawn + size_t{16} * count >= least_shared_work) {
        check(_tasks->run(_tasks->self, build_row, this, count));
    } else {
        for (uint32_t index = 0; index < count; ++index) {
            build_row(this, index);
        }
    }
}

void ShadowCache::build_row(void* cache, uint32_t index) {
    auto& self = *static_cast<ShadowCache*>(cache);
    const size_t number = self._rebuilt[index];
    Row& row = self._rows[number];
    const Request& request = self._requests[row.built_for];

    build_shadow_row(request.key.place, *self._casters, request.near,
                     std::span(self._bins).subspan(number * self._resolution, self._resolution));
    row.key = request.key;
}

} // namespace sconce::lighting
