/// What makes a contour valid, and what kind of polygon it is.
#pragma once

#include "geometry.hpp"

#include <optional>
#include <span>

namespace sconce::lighting {

/// A sentence about the points, or null where they make a contour. Takes quadratic time.
const char* contour_fault(std::span<const Point> points, bool closed);

/// The first points of two edges that meet, other than where one follows the other. The two ends of
/// a chain may meet too.
std::optional<std::array<size_t, 2>> find_crossing(std::span<const Point> points, bool closed);

/// These take a simple polygon.
bool is_anticlockwise(std::span<const Point> polygon);
bool is_convex(std::span<const Point> polygon);
bool encloses(std::span<const Point> polygon, Point point);

/// Calls `visit(start, end)` with each edge.
template <class Visit>
void each_edge(std::span<const Point> points, bool closed, Visit&& visit) {
    for (size_t index = closed ? 0 : 1; index < points.size(); ++index) {
        visit(points[(index > 0 ? index : points.size()) - 1], points[index]);
    }
}

} // namespace sconce::lighting
