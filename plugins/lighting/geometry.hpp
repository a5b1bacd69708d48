/// Points and boxes in the plane.
#pragma once

#include <algorithm>
#include <array>
#include <cfloat>

namespace sconce::lighting {

using Point = std::array<float, 2>;

/// From one point to another. Doubles hold the difference of two floats, and its products, well
/// enough to tell which side of a line a point is on.
struct Offset {
    double x = 0;
    double y = 0;
};

constexpr Offset offset(Point from, Point to) {
    return {double{to[0]} - from[0], double{to[1]} - from[1]};
}

/// Positive where `b` is anticlockwise from `a`.
constexpr double cross(Offset a, Offset b) {
    return a.x * b.y - a.y * b.x;
}

constexpr double dot(Offset a, Offset b) {
    return a.x * b.x + a.y * b.y;
}

constexpr double square_distance_to_edge(Point point, Point start, Point end) {
    const Offset along = offset(start, end);
    const Offset away = offset(start, point);
    const double share =
        std::clamp(dot(away, along) / std::max(dot(along, along), DBL_MIN), 0., 1.);
    const Offset rest{away.x - share * along.x, away.y - share * along.y};
    return dot(rest, rest);
}

/// It starts empty.
struct Box {
    Point low{FLT_MAX, FLT_MAX};
    Point high{-FLT_MAX, -FLT_MAX};

    /// Its sides are finite.
    static constexpr Box around(Point center, float reach) {
        return {{std::max(center[0] - reach, -FLT_MAX), std::max(center[1] - reach, -FLT_MAX)},
                {std::min(center[0] + reach, FLT_MAX), std::min(center[1] + reach, FLT_MAX)}};
    }

    constexpr void add(Point point) {
        low = {std::min(low[0], point[0]), std::min(low[1], point[1])};
        high = {std::max(high[0], point[0]), std::max(high[1], point[1])};
    }

    [[nodiscard]] constexpr bool touches(const Box& other) const {
        return low[0] <= std::min(high[0], other.high[0]) && other.low[0] <= high[0] &&
               low[1] <= other.high[1] && other.low[1] <= high[1];
    }
};

} // namespace sconce::lighting
