#include "outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sconce::font_import {
namespace {

constexpr double most_pieces_of_a_cubic = 32;

/// Where a coordinate turns back, or 1 if it does not.
double turning_point(double start, double control, double end) {
    const bool turns = (control - start) * (end - control) < 0;
    return turns ? (start - control) / (start - 2 * control + end) : 1;
}

} // namespace

Curve Curve::part(double from, double to) const {
    const auto blossom = [this](double s, double t) {
        return start * ((1 - s) * (1 - t)) + control * (s * (1 - t) + t * (1 - s)) + end * (s * t);
    };
    return {blossom(from, from), blossom(from, to), blossom(to, to)};
}

void Outline::line_to(Point end) {
    quadratic_to((_pen + end) * 0.5, end);
}

void Outline::quadratic_to(Point control, Point end) {
    const Curve whole{_pen, control, end};
    std::array cuts{turning_point(_pen.x, control.x, end.x),
                    turning_point(_pen.y, control.y, end.y), 1.0};
    std::sort(cuts.begin(), cuts.end());

    double from = 0;
    for (const double cut : cuts) {
        if (cut > from) {
            _curves.push_back(whole.part(from, cut));
            from = cut;
        }
    }
    _pen = end;
}

void Outline::cubic_to(Point first, Point second, Point end) {
    // With P(t) = start + c t + b t^2 + a t^3, a quadratic through the ends and the middle of a
    // piece of length h is off by at most |a| h^3 sqrt(3) / 36.
    const Point start = _pen;
    const Point c = (first - start) * 3;
    const Point b = (second - first) * 3 - c;
    const Point a = end - start - c - b;
    const double error = std::sqrt(3 * (a.x * a.x + a.y * a.y)) / 36;

    double pieces = 1;
    while (pieces < most_pieces_of_a_cubic && error > _tolerance * pieces * pieces * pieces) {
        ++pieces;
    }

    const auto at = [&](double t) { return start + (c + (b + a * t) * t) * t; };
    for (int piece = 1; piece <= pieces; ++piece) {
        const Point next = piece == pieces ? end : at(piece / pieces);
        quadratic_to(at((piece - 0.5) / pieces) * 2 - (_pen + next) * 0.5, next);
    }
}

} // namespace sconce::font_import
