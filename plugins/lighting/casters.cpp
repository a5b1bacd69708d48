#include "casters.hpp"

#include "contour.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cmath>

namespace sconce::lighting {
namespace {

constexpr size_t most_points_checked_each_time = 4;
constexpr size_t most_remembered = size_t{2} * SCONCE_MAX_OCCLUDERS2D;

uint64_t hash(std::span<const Point> points, uint64_t seed) {
    return XXH3_64bits_withSeed(points.data(), points.size_bytes(), seed);
}

/// Whether all four corners turn the same way, which no faulty contour of four points does.
bool is_convex_quad(std::span<const Point> points) {
    const Offset first = offset(points[0], points[2]);
    const Offset second = offset(points[1], points[3]);
    const double across_first =
        cross(first, offset(points[0], points[1])) * cross(first, offset(points[0], points[3]));
    const double across_second =
        cross(second, offset(points[1], points[0])) * cross(second, offset(points[1], points[2]));
    return across_first < 0 && across_second < 0 && std::isfinite(across_first + across_second);
}

} // namespace

void Casters::clear() {
    _casters.clear();
    _points.clear();
    _excess = 0;
    _excess_bounds = {};
}

const char* Casters::check_contour(std::span<const Point> points, bool closed) {
    if (points.size() == 4 && is_convex_quad(points)) {
        return nullptr;
    }
    if (points.size() <= most_points_checked_each_time ||
        points.size() > SCONCE_MAX_CONTOUR_POINTS) {
        return contour_fault(points, closed);
    }

    const uint64_t key = hash(points, closed ? 1 : 0);
    if (_valid.contains(key)) {
        return nullptr;
    }
    const char* fault = contour_fault(points, closed);
    if (fault == nullptr) {
        if (_valid.size() == most_remembered) {
            _valid.clear();
        }
        _valid.insert(key);
    }
    return fault;
}

Fault Casters::add(const sconce_occluder2d& occluder) {
    const bool closed = (occluder.flags & SCONCE_OCCLUDER2D_CHAIN) == 0;
    const std::span local(reinterpret_cast<const Point*>(occluder.points),
                          occluder.points != nullptr ? occluder.point_count : 0);
    if (occluder.cull_mode > SCONCE_CULL_COUNTER_CLOCKWISE) {
        return {"cullMode", "is unknown", "LGT004"};
    }
    if (const char* fault = check_contour(local, closed)) {
        return {"points", fault, "LGT004"};
    }

    Caster caster{.first_point = static_cast<uint32_t>(_points.size()),
                  .point_count = static_cast<uint32_t>(local.size()),
                  .layers = occluder.layers,
                  .cull_mode = static_cast<uint8_t>(occluder.cull_mode),
                  .closed = closed,
                  .spares_inside =
                      closed && (occluder.flags & SCONCE_OCCLUDER2D_NO_SELF_SHADOW) != 0};
    const auto [xx, xy, yx, yy, left, up] = occluder.transform;
    bool usable = has_scale(occluder.transform);
    for (const auto [x, y] : local) {
        const Point point{xx * x + yx * y + left, xy * x + yy * y + up};
        usable = usable && std::isfinite(point[0]) && std::isfinite(point[1]);
        caster.bounds.add(point);
        _points.push_back(point);
    }

    if (usable && _casters.size() < SCONCE_MAX_OCCLUDERS2D) {
        _casters.push_back(caster);
        return {};
    }
    _points.resize(caster.first_point);
    if (!usable) {
        return transform_fault;
    }
    ++_excess;
    _excess_bounds.add(caster.bounds.low);
    _excess_bounds.add(caster.bounds.high);
    return {};
}

uint64_t Casters::hash_of(const Caster& caster) const {
    return hash(points_of(caster),
                caster.cull_mode | (caster.closed ? 4U : 0U) | (caster.spares_inside ? 8U : 0U));
}

} // namespace sconce::lighting
