#pragma once

#include "geometry.hpp"
#include "rules.hpp"

#include <span>
#include <unordered_set>
#include <vector>

namespace sconce::lighting {

/// An occluder in the world.
struct Caster {
    Box bounds;
    uint32_t first_point = 0;
    uint32_t point_count = 0;
    uint32_t layers = 0;
    uint8_t cull_mode = SCONCE_CULL_NONE;
    bool closed = true;
    bool spares_inside = false;
};

/// The occluders of one camera. It keeps its storage from frame to frame.
class Casters {
public:
    void clear();
    /// Takes an occluder unless it is at fault. Past the limit, only its bounds are kept.
    Fault add(const sconce_occluder2d& occluder);

    [[nodiscard]] std::span<const Caster> all() const { return _casters; }
    [[nodiscard]] std::span<const Point> points_of(const Caster& caster) const {
        return std::span(_points).subspan(caster.first_point, caster.point_count);
    }
    /// Of all that decides its shadow.
    [[nodiscard]] uint64_t hash_of(const Caster& caster) const;

    /// How many were past the limit, and where.
    [[nodiscard]] size_t excess() const { return _excess; }
    [[nodiscard]] const Box& excess_bounds() const { return _excess_bounds; }

private:
    const char* check_contour(std::span<const Point> points, bool closed);

    std::vector<Caster> _casters;
    std::vector<Point> _points;
    size_t _excess = 0;
    Box _excess_bounds;
    /// The hashes of large contours that have passed, since checking one takes quadratic time.
    std::unordered_set<uint64_t> _valid;
};

} // namespace sconce::lighting
