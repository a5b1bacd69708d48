#include "shape.hpp"

#include <sconce/cpp/font_artifact.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace sconce::font_import {
namespace {

/// More bands give a pixel fewer curves to look at, and cut more curves in two.
constexpr size_t curves_for_a_band = 2;
constexpr uint32_t most_bands = 16;

/// A curve on the grid of `shape_extent`, turned to run downward.
struct Edge {
    Curve curve;
    int winding = 0; ///< 1 if it ran downward, else -1.

    /// Since the height `since` it has had ink on its left only (1), on its right only (-1), or on
    /// both sides or neither (0).
    int side = 0;
    int since = 0;

    [[nodiscard]] int top() const { return static_cast<int>(curve.start.y); }
    [[nodiscard]] int bottom() const { return static_cast<int>(curve.end.y); }

    [[nodiscard]] double time_at(double y) const {
        const double gone = y - curve.start.y;
        const double lead = curve.control.y - curve.start.y;
        const double bend = curve.end.y - curve.control.y - lead;
        return gone > 0 ? gone / (lead + std::sqrt(std::max(lead * lead + bend * gone, 0.0))) : 0;
    }
};

/// Rounds to the grid, and leaves the curve monotonic.
Curve snapped(const Curve& curve) {
    const auto snap = [](Point point) { return Point{std::round(point.x), std::round(point.y)}; };
    const auto between = [](double value, double a, double b) {
        return std::clamp(value, std::min(a, b), std::max(a, b));
    };

    const Point start = snap(curve.start);
    const Point control = snap(curve.control);
    const Point end = snap(curve.end);
    return {start, {between(control.x, start.x, end.x), between(control.y, start.y, end.y)}, end};
}

uint32_t word_of(Point point) {
    return static_cast<uint32_t>(point.x) | static_cast<uint32_t>(point.y) << 16;
}

/// Goes down a glyph, and writes into bands the parts of edges that lie between ink and paper.
/// Level edges are of no account: they sweep no area.
class Sweep {
public:
    Sweep(std::vector<Edge> edges, uint32_t bands, int64_t& steps)
        : _edges(std::move(edges)), _bands(bands), _steps(steps) {}

    std::vector<std::vector<uint32_t>> run() && {
        std::vector<int> heights;
        for (const Edge& edge : _edges) {
            heights.insert(heights.end(), {edge.top(), edge.bottom()});
        }
        std::sort(heights.begin(), heights.end());
        heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
        std::stable_sort(_edges.begin(), _edges.end(),
                         [](const Edge& a, const Edge& b) { return a.top() < b.top(); });

        auto next = _edges.begin();
        for (size_t index = 0; index < heights.size() && _steps >= 0; ++index) {
            end_edges_at(heights[index]);
            for (; next != _edges.end() && next->top() == heights[index]; ++next) {
                _active.push_back(&*next);
            }
            if (!_active.empty()) {
                sweep_slab(heights[index], heights[index + 1] - 1);
            }
        }
        return std::move(_bands);
    }

private:
    using Sides = std::vector<int>;

    void end_edges_at(int height) {
        std::erase_if(_active, [&](Edge* edge) {
            if (edge->bottom() == height) {
                turn(*edge, 0, height);
            }
            return edge->bottom() == height;
        });
    }

    /// No edge starts or ends among the rows `first` to `last`, but edges may cross there. The
    /// stops on the way find two that cross and cross back.
    void sweep_slab(int first, int last) {
        constexpr int longest_stride = shape_extent / 16;
        Sides above = sides_in(first);
        take(above, first);
        for (int row = first; row < last; row += longest_stride) {
            const int stop = std::min(row + longest_stride, last);
            Sides below = sides_in(stop);
            find_crossings(row, above, stop, below);
            above = std::move(below);
        }
    }

    void find_crossings(int first, const Sides& above, int last, const Sides& below) {
        if (above == below) {
            return;
        }
        if (last == first + 1) {
            take(below, last);
            return;
        }

        const int middle = (first + last) / 2;
        const Sides between = sides_in(middle);
        find_crossings(first, above, middle, between);
        find_crossings(middle, between, last, below);
    }

    /// For each active edge, in the middle of a row of the grid.
    Sides sides_in(int row) {
        _steps -= std::ssize(_active);
        _order.clear();
        for (size_t index = 0; index < _active.size(); ++index) {
            const Edge& edge = *_active[index];
            // Rounding keeps edges that lie on each other in one order.
            const double x = edge.curve.at(edge.time_at(row + 0.5)).x;
            _order.emplace_back(std::lround(x * 16), index);
        }
        std::sort(_order.begin(), _order.end());

        Sides sides(_active.size());
        int winding = 0;
        for (const auto& [x, index] : _order) {
            const bool was_ink = winding != 0;
            winding += _active[index]->winding;
            sides[index] = (was_ink ? 1 : 0) - (winding != 0 ? 1 : 0);
        }
        return sides;
    }

    void take(const Sides& sides, int height) {
        for (size_t index = 0; index < _active.size(); ++index) {
            turn(*_active[index], sides[index], height);
        }
    }

    void turn(Edge& edge, int side, int height) {
        if (side == edge.side) {
            return;
        }

        const auto band_height = static_cast<int>(shape_extent / _bands.size());
        for (int from = edge.since; edge.side != 0 && from < height;) {
            const int band = from / band_height;
            const int to = std::min(height, (band + 1) * band_height);
            const auto [start, control, end] =
                snapped(edge.curve.part(edge.time_at(from), edge.time_at(to)));
            _bands[band].insert(_bands[band].end(),
                                {word_of(edge.side > 0 ? start : end), word_of(control),
                                 word_of(edge.side > 0 ? end : start)});
            from = to;
        }
        edge.side = side;
        edge.since = height;
    }

    std::vector<Edge> _edges;
    std::vector<Edge*> _active;
    std::vector<std::pair<long, size_t>> _order;
    std::vector<std::vector<uint32_t>> _bands;
    int64_t& _steps;
};

std::vector<Edge> edges_of(std::span<const Curve> curves, Point top_left, Point size) {
    const auto on_grid = [&](Point point) {
        return Point{(point.x - top_left.x) / size.x, (top_left.y - point.y) / size.y} *
               shape_extent;
    };

    std::vector<Edge> edges;
    for (const Curve& given : curves) {
        const Curve curve =
            snapped({on_grid(given.start), on_grid(given.control), on_grid(given.end)});
        if (curve.start.y < curve.end.y) {
            edges.push_back({curve, 1});
        } else if (curve.start.y > curve.end.y) {
            edges.push_back({{curve.end, curve.control, curve.start}, -1});
        }
    }
    return edges;
}

uint32_t bits_of(double value) {
    return std::bit_cast<uint32_t>(static_cast<float>(value));
}

} // namespace

std::optional<Shape> make_shape(std::span<const Curve> curves, double pixels_per_unit,
                                int64_t& steps) {
    steps -= std::ssize(curves);
    Point least{HUGE_VAL, HUGE_VAL};
    Point most{-HUGE_VAL, -HUGE_VAL};
    for (const Curve& curve : curves) {
        least = {std::min(least.x, curve.start.x), std::min(least.y, curve.start.y)};
        most = {std::max(most.x, curve.start.x), std::max(most.y, curve.start.y)};
    }
    const Point size = most - least;
    if (size.x <= 0 || size.y <= 0) {
        return Shape();
    }

    std::vector<Edge> edges = edges_of(curves, {least.x, most.y}, size);
    uint32_t band_count = 1;
    while (band_count < most_bands && 2 * curves_for_a_band * band_count <= edges.size()) {
        band_count *= 2;
    }
    const auto bands = Sweep(std::move(edges), band_count, steps).run();
    if (steps < 0) {
        return std::nullopt;
    }

    Shape shape{.box = {static_cast<float>(least.x), static_cast<float>(least.y),
                        static_cast<float>(size.x), static_cast<float>(size.y)},
                .words = {bits_of(size.x * pixels_per_unit), bits_of(size.y * pixels_per_unit),
                          band_count, shape_header_words + band_count + 1}};
    for (const std::vector<uint32_t>& band : bands) {
        shape.words.push_back(shape.words.back() + static_cast<uint32_t>(band.size()));
    }
    for (const std::vector<uint32_t>& band : bands) {
        shape.words.insert(shape.words.end(), band.begin(), band.end());
    }
    return shape;
}

} // namespace sconce::font_import
