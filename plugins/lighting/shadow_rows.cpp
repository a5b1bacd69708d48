#include "shadow_rows.hpp"

#include "contour.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace sconce::lighting {
namespace {

/// These two cover the shader's rounding: of a bearing, in bins, and of a nearness.
constexpr double bearing_slack = 1.0 / 512;
constexpr double nearness_slack = 1 + 1e-5;
constexpr double nearest = 1e30;

/// An edge whose ends are closer than this to one line with the light hides nothing.
constexpr double least_sine = 1e-12;

double nearness_of(Offset point) {
    return 1 / (std::abs(point.x) + std::abs(point.y));
}

double bearing_of(Offset point, double nearness) {
    return point.x >= 0 ? 1 + point.y * nearness : 3 - point.y * nearness;
}

float stored(double nearness) {
    return static_cast<float>(std::clamp(nearness * nearness_slack, -nearest, nearest));
}

/// For a number above -1.
int32_t floor_of(double number) {
    return static_cast<int32_t>(number + 1) - 1;
}

/// The nearness of the nearest edge at the start and at the end of each bin.
class Horizon {
public:
    explicit Horizon(size_t count) : _quarter(static_cast<int32_t>(count / 4)) {
        std::fill_n(_starts.begin(), count, 0.0F);
        std::fill_n(_ends.begin(), count, 0.0F);
    }

    [[nodiscard]] float start(size_t bin) const { return _starts[bin]; }
    [[nodiscard]] float end(size_t bin) const { return _ends[bin]; }

    /// `from` to `to` runs anticlockwise about the light, and `area` is their cross product.
    void add_edge(Offset from, Offset to, double area) {
        const double from_nearness = nearness_of(from);
        const double to_nearness = nearness_of(to);
        if (area * from_nearness * to_nearness < least_sine) {
            return;
        }

        const double first = bearing_of(from, from_nearness) * _quarter;
        double last = bearing_of(to, to_nearness) * _quarter;
        last = last < first - _quarter ? last + 4 * _quarter : std::max(last, first);

        const int32_t head = floor_of(first - bearing_slack);
        const int32_t tail = floor_of(last + bearing_slack);
        const int32_t first_whole = floor_of(first) + 1;
        const int32_t end_whole = floor_of(last);
        if (first_whole > end_whole) {
            level(head, tail + 1, std::max(from_nearness, to_nearness));
            return;
        }

        // The nearness at bearings 0, 1, 2 and 3, were the edge endless.
        const Offset along{(to.x - from.x) / area, (to.y - from.y) / area};
        const std::array corners{along.x, along.y, -along.x, -along.y};
        const auto line_from = [&](int32_t bin) {
            const int32_t quadrant = bin >> _quarter_shift;
            const double step = (corners[(quadrant + 1) & 3] - corners[quadrant & 3]) * _per_bin;
            return std::pair(corners[quadrant & 3] + step * (bin & (_quarter - 1)), step);
        };

        level(head, first_whole, std::max(from_nearness, line_from(first_whole).first));
        level(end_whole, tail + 1, std::max(to_nearness, line_from(end_whole).first));
        for (int32_t bin = first_whole; bin < end_whole;) {
            const int32_t stop = std::min(end_whole, (bin | (_quarter - 1)) + 1);
            const auto [nearness, step] = line_from(bin);
            slope(wrapped(bin), stop - bin, stored(nearness), stored(step));
            bin = stop;
        }
    }

private:
    [[nodiscard]] size_t wrapped(int32_t bin) const { return bin & (4 * _quarter - 1); }

    void level(int32_t first, int32_t end, double nearness) {
        const float value = stored(nearness);
        for (int32_t bin = first; bin < end; ++bin) {
            _starts[wrapped(bin)] = std::max(_starts[wrapped(bin)], value);
            _ends[wrapped(bin)] = std::max(_ends[wrapped(bin)], value);
        }
    }

    void slope(size_t first, int32_t count, float nearness, float step) {
        float* starts = &_starts[first];
        float* ends = &_ends[first];
        int32_t bin = 0;
#if defined(__SSE2__)
        for (__m128 bins = _mm_setr_ps(0, 1, 2, 3); bin + 4 <= count; bin += 4, bins += 4) {
            const __m128 at_start = nearness + step * bins;
            _mm_storeu_ps(starts + bin, _mm_max_ps(_mm_loadu_ps(starts + bin), at_start));
            _mm_storeu_ps(ends + bin, _mm_max_ps(_mm_loadu_ps(ends + bin), at_start + step));
        }
#endif
        for (; bin < count; ++bin) {
            const float at_start = nearness + step * static_cast<float>(bin);
            starts[bin] = std::max(starts[bin], at_start);
            ends[bin] = std::max(ends[bin], at_start + step);
        }
    }

    int32_t _quarter;
    int32_t _quarter_shift = std::countr_zero(static_cast<uint32_t>(_quarter));
    double _per_bin = 1.0 / _quarter;
    std::array<float, most_shadow_bins> _starts;
    std::array<float, most_shadow_bins> _ends;
};

/// The edges that a shadow starts at, by how they run around the light.
struct Sides {
    bool anticlockwise;
    bool clockwise;
};

Sides casting_sides(const Caster& caster, std::span<const Point> points, Point light) {
    // From outside, the far side of a polygon is behind its near side.
    if (caster.closed && caster.cull_mode == SCONCE_CULL_NONE &&
        !caster.bounds.touches({light, light})) {
        const bool winding = is_anticlockwise(points);
        return {!winding, winding};
    }
    return {caster.cull_mode != SCONCE_CULL_COUNTER_CLOCKWISE,
            caster.cull_mode != SCONCE_CULL_CLOCKWISE};
}

/// The side that rays leave a polygon by. A ray from outside has also entered it, so one of the two
/// has stopped it; only a light inside can leave through an edge that is culled.
Sides far_sides(const Caster& caster, std::span<const Point> points, Point light) {
    const Sides casting = casting_sides(caster, points, light);
    const bool winding = is_anticlockwise(points);
    const bool exits_cast = winding ? casting.anticlockwise : casting.clockwise;
    return exits_cast || !encloses(points, light) ? Sides{winding, !winding} : casting;
}

void add_caster(Horizon& horizon, const Caster& caster, std::span<const Point> points, Point light,
                Sides sides) {
    each_edge(points, caster.closed, [&](Point start, Point end) {
        const Offset to_start = offset(light, start);
        const Offset to_end = offset(light, end);
        const double area = cross(to_start, to_end);
        if (area > 0 && sides.anticlockwise) {
            horizon.add_edge(to_start, to_end, area);
        } else if (area < 0 && sides.clockwise) {
            horizon.add_edge(to_end, to_start, -area);
        }
    });
}

float least_nearness(std::span<const Point> points, Point light) {
    double least = nearest;
    for (const Point point : points) {
        least = std::min(least, nearness_of(offset(light, point)));
    }
    return static_cast<float>(least);
}

/// Adds outlined polygons to a row. A bin's outline is that of its nearest caster, and `others` is
/// the nearest place where the shadow of any of the rest begins.
class OutlineMerger {
public:
    explicit OutlineMerger(std::span<ShadowBin> row) : _row(row) {
        for (size_t bin = 0; bin < row.size(); ++bin) {
            _shadow_begins[bin] = std::max(row[bin].start, row[bin].end);
        }
    }

    void add(const Caster& caster, std::span<const Point> points, uint32_t outline, Point light) {
        Horizon near(_row.size());
        Horizon far(_row.size());
        add_caster(near, caster, points, light, casting_sides(caster, points, light));
        add_caster(far, caster, points, light, far_sides(caster, points, light));
        const float farthest = least_nearness(points, light);

        for (size_t index = 0; index < _row.size(); ++index) {
            ShadowBin& bin = _row[index];
            float other = std::max(far.start(index), far.end(index));
            if (std::max(near.start(index), near.end(index)) > std::max(bin.start, bin.end)) {
                other = std::max(std::exchange(_shadow_begins[index], other),
                                 bin.outline != Outlines::none ? bin.others : 0);
                bin.others = -farthest;
                bin.outline = outline;
            }
            bin.others = other > std::abs(bin.others) ? other : bin.others;
            bin.start = std::max(bin.start, near.start(index));
            bin.end = std::max(bin.end, near.end(index));
        }
    }

private:
    std::span<ShadowBin> _row;
    std::array<float, most_shadow_bins> _shadow_begins; ///< That of each bin's nearest caster.
};

} // namespace

bool needs_outline(const Casters& casters, const Caster& caster, bool soft) {
    return caster.spares_inside && (soft || !is_convex(casters.points_of(caster)));
}

void build_shadow_row(Point light, const Casters& casters, std::span<const NearCaster> near,
                      std::span<ShadowBin> row) {
    Horizon horizon(row.size());
    for (const auto [index, outline] : near) {
        if (const Caster& caster = casters.all()[index]; outline == Outlines::none) {
            const std::span<const Point> points = casters.points_of(caster);
            add_caster(horizon, caster, points, light,
                       (caster.spares_inside ? far_sides : casting_sides)(caster, points, light));
        }
    }
    for (size_t bin = 0; bin < row.size(); ++bin) {
        row[bin] = {horizon.start(bin), horizon.end(bin), FLT_MAX};
    }

    const auto outlined = [](const NearCaster& each) { return each.outline != Outlines::none; };
    if (std::none_of(near.begin(), near.end(), outlined)) {
        return;
    }
    OutlineMerger merger(row);
    for (const auto [index, outline] : near) {
        if (const Caster& caster = casters.all()[index]; outline != Outlines::none) {
            merger.add(caster, casters.points_of(caster), outline, light);
        }
    }
}

} // namespace sconce::lighting
