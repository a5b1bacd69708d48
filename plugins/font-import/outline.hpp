/// A glyph's contours, as quadratic curves.
#pragma once

#include <vector>

namespace sconce::font_import {

struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
    bool operator==(const Point&) const = default;
};

struct Curve {
    Point start;
    Point control;
    Point end;

    [[nodiscard]] Point at(double t) const { return part(t, t).start; }
    [[nodiscard]] Curve part(double from, double to) const;
};

/// Takes the strokes of a pen, and keeps curves that are each monotonic in X and Y. Ink is where
/// the contours' winding number is not 0. The caller closes each contour.
class Outline {
public:
    /// A cubic curve is replaced by quadratic ones that stray no further than `tolerance`.
    explicit Outline(double tolerance) : _tolerance(tolerance) {}

    void move_to(Point point) { _pen = point; }
    void line_to(Point end);
    void quadratic_to(Point control, Point end);
    void cubic_to(Point first, Point second, Point end);

    [[nodiscard]] const std::vector<Curve>& curves() const { return _curves; }

private:
    double _tolerance;
    Point _pen;
    std::vector<Curve> _curves;
};

} // namespace sconce::font_import
