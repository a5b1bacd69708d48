#include "contour.hpp"

#include <sconce/lights2d.h>

#include <cmath>

namespace sconce::lighting {
namespace {

Box box_of(Point start, Point end) {
    Box box{start, start};
    box.add(end);
    return box;
}

/// Whether two points are on opposite sides of an edge's line, or one is on it.
bool straddle(Point first, Point second, Point start, Point end) {
    const Offset along = offset(start, end);
    return cross(along, offset(start, first)) * cross(along, offset(start, second)) <= 0;
}

bool edges_meet(Point a, Point b, Point c, Point d) {
    return box_of(a, b).touches(box_of(c, d)) && straddle(a, b, c, d) && straddle(c, d, a, b);
}

bool folds_back(Point before, Point corner, Point after) {
    const Offset back = offset(corner, before);
    const Offset on = offset(corner, after);
    return cross(back, on) == 0 && dot(back, on) > 0;
}

} // namespace

std::optional<std::array<size_t, 2>> find_crossing(std::span<const Point> points, bool closed) {
    const size_t edges = closed ? points.size() : points.size() - 1;
    const bool loops = closed || points.front() == points.back();
    const auto end_of = [&](size_t edge) {
        return points[edge + 1 < points.size() ? edge + 1 : 0];
    };

    for (size_t first = 0; first < edges; ++first) {
        for (size_t second = first + 1; second < edges; ++second) {
            bool meet = false;
            if (second == first + 1) {
                meet = folds_back(points[first], points[second], end_of(second));
            } else if (loops && first == 0 && second + 1 == edges) {
                meet = folds_back(points[second], points[first], end_of(first));
            } else {
                meet = edges_meet(points[first], end_of(first), points[second], end_of(second));
            }
            if (meet) {
                return std::array{first, second};
            }
        }
    }
    return std::nullopt;
}

const char* contour_fault(std::span<const Point> points, bool closed) {
    if (points.size() < (closed ? 3 : 2) || points.size() > SCONCE_MAX_CONTOUR_POINTS) {
        return closed ? "must be from 3 to 256 points, for a closed contour"
                      : "must be from 2 to 256 points";
    }
    for (const auto& [x, y] : points) {
        if (!std::isfinite(x) || !std::isfinite(y)) {
            return "must be finite";
        }
    }
    if (closed && points.front() == points.back()) {
        return "must not repeat the first at the end: a closed contour joins them by itself";
    }
    if (std::adjacent_find(points.begin(), points.end()) != points.end()) {
        return "must not have the same point twice in a row";
    }
    return find_crossing(points, closed) ? "must not make edges that cross or touch" : nullptr;
}

bool is_anticlockwise(std::span<const Point> polygon) {
    double area = 0;
    each_edge(polygon, true, [&](Point start, Point end) {
        area += cross(offset(polygon[0], start), offset(polygon[0], end));
    });
    return area > 0;
}

bool is_convex(std::span<const Point> polygon) {
    bool turns_left = false;
    bool turns_right = false;
    Point before = polygon[polygon.size() - 2];
    each_edge(polygon, true, [&](Point corner, Point after) {
        const double turn = cross(offset(before, corner), offset(corner, after));
        turns_left = turns_left || turn > 0;
        turns_right = turns_right || turn < 0;
        before = corner;
    });
    return !turns_left || !turns_right;
}

bool encloses(std::span<const Point> polygon, Point point) {
    bool inside = false;
    each_edge(polygon, true, [&](Point start, Point end) {
        const bool rises = end[1] > point[1];
        if ((start[1] > point[1]) != rises &&
            (cross(offset(point, start), offset(point, end)) > 0) == rises) {
            inside = !inside;
        }
    });
    return inside;
}

} // namespace sconce::lighting
