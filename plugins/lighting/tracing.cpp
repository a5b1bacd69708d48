#include "tracing.hpp"

#include "contour.hpp"

#include <sconce/lights2d.h>

#include <queue>

namespace sconce::lighting {
namespace {

using Texel = std::array<int32_t, 2>;

bool is_solid(const Silhouette& silhouette, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < silhouette.width && y < silhouette.height &&
           silhouette.solid[static_cast<size_t>(y) * silhouette.width + x] != 0;
}

/// Clears the shape that a texel is in, and returns its size.
size_t erase_shape(Silhouette& silhouette, Texel start) {
    std::queue<Texel> open;
    const auto take = [&](int32_t x, int32_t y) {
        if (is_solid(silhouette, x, y)) {
            silhouette.solid[static_cast<size_t>(y) * silhouette.width + x] = 0;
            open.push({x, y});
        }
    };

    size_t size = 0;
    for (take(start[0], start[1]); !open.empty(); open.pop(), ++size) {
        const auto [x, y] = open.front();
        for (int32_t neighbour = 0; neighbour < 9; ++neighbour) {
            take(x + neighbour % 3 - 1, y + neighbour / 3 - 1);
        }
    }
    return size;
}

/// The first texel of the largest shape.
Texel find_largest(Silhouette unseen, size_t& pieces) {
    Texel first{};
    size_t largest = 0;
    for (int32_t y = 0; y < unseen.height; ++y) {
        for (int32_t x = 0; x < unseen.width; ++x) {
            const size_t size = is_solid(unseen, x, y) ? erase_shape(unseen, {x, y}) : 0;
            pieces += size > 0 ? 1 : 0;
            first = size > largest ? Texel{x, y} : first;
            largest = std::max(largest, size);
        }
    }
    return first;
}

/// Walks between texels with the shape on its left, and keeps each corner. Where two texels touch
/// only at a corner, it keeps a quarter of a texel away, so that it never meets itself.
std::vector<Point> outer_corners(const Silhouette& silhouette, Texel first) {
    std::vector<Point> corners;
    int32_t x = first[0];
    int32_t y = first[1];
    Texel heading{0, 1};
    do {
        x += heading[0];
        y += heading[1];
        const Texel left{heading[1], -heading[0]};
        const auto solid_ahead = [&](int32_t side) {
            return is_solid(silhouette, x + (heading[0] + side * left[0] - 1) / 2,
                            y + (heading[1] + side * left[1] - 1) / 2);
        };

        const bool on_left = solid_ahead(1);
        const bool on_right = solid_ahead(-1);
        const float inset = on_right && !on_left ? 0.25F : 0;
        if (on_right || !on_left) {
            corners.push_back(
                {static_cast<float>(x) - inset * static_cast<float>(heading[0] + left[0]),
                 static_cast<float>(y) - inset * static_cast<float>(heading[1] + left[1])});
            heading = on_right ? Texel{-left[0], -left[1]} : left;
        }
    } while (Texel{x, y} != first);

    std::rotate(corners.begin(), corners.end() - 1, corners.end());
    return corners;
}

/// Keeps more and more of a polygon's corners: each time, the one that is farthest from its edge.
class Simplifier {
public:
    explicit Simplifier(const std::vector<Point>& corners) : _corners(corners) {
        _edges.push_back(edge_between(0, corners.size()));
    }

    /// Returns whether the result is a valid contour.
    bool refine(double tolerance, size_t most_points) {
        while (_edges.size() < most_points) {
            const size_t worst = std::max_element(_edges.begin(), _edges.end()) - _edges.begin();
            if (_edges.size() >= 4 && _edges[worst].square_error <= tolerance * tolerance) {
                break;
            }
            if (!split(worst)) {
                break;
            }
        }

        while (const auto crossing = find_crossing(points(), true)) {
            const auto [first, second] = *crossing;
            if (_edges.size() == SCONCE_MAX_CONTOUR_POINTS ||
                !split(_edges[first] < _edges[second] ? second : first)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] std::vector<Point> points() const {
        std::vector<Point> kept;
        kept.reserve(_edges.size());
        for (const Edge& edge : _edges) {
            kept.push_back(_corners[edge.first]);
        }
        return kept;
    }

private:
    struct Edge {
        size_t first = 0;
        size_t end = 0;
        size_t farthest = 0;
        double square_error = -1; ///< Negative where it passes over no corner.

        bool operator<(const Edge& other) const { return square_error < other.square_error; }
    };

    [[nodiscard]] Edge edge_between(size_t first, size_t end) const {
        Edge edge{first, end};
        for (size_t index = first + 1; index < end; ++index) {
            const double error = square_distance_to_edge(_corners[index], _corners[first],
                                                         _corners[end % _corners.size()]);
            if (error > edge.square_error) {
                edge = {first, end, index, error};
            }
        }
        return edge;
    }

    bool split(size_t index) {
        const Edge edge = _edges[index];
        if (edge.square_error >= 0) {
            _edges[index] = edge_between(edge.first, edge.farthest);
            _edges.insert(_edges.begin() + static_cast<ptrdiff_t>(index) + 1,
                          edge_between(edge.farthest, edge.end));
        }
        return edge.square_error >= 0;
    }

    const std::vector<Point>& _corners;
    std::vector<Edge> _edges;
};

} // namespace

Trace trace_contour(const Silhouette& silhouette, double tolerance) {
    Trace trace;
    const Texel first = find_largest(silhouette, trace.pieces);
    if (trace.pieces == 0) {
        return trace;
    }

    // Undoing a crossing takes more points, so where they run out, start from fewer.
    const std::vector<Point> corners = outer_corners(silhouette, first);
    for (size_t most = SCONCE_MAX_CONTOUR_POINTS; most >= 3; most -= (most + 7) / 8) {
        if (Simplifier simplifier(corners); simplifier.refine(tolerance, most)) {
            trace.points = simplifier.points();
            break;
        }
    }
    return trace;
}

} // namespace sconce::lighting
