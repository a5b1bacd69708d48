#include "scene/handles.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numbers>

namespace sconce::studio::scene {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double angle_step = pi / 12;
constexpr double factor_step = 0.1;
constexpr double least_factor = 0.01;

double stepped(double value, double step) {
    return std::round(value / step) * step;
}

Point unit(size_t axis) {
    return glm::dmat3(1)[static_cast<int>(axis)];
}

/// `otherwise` for a vector of no length.
Point direction_of(Point vector, Point otherwise) {
    return glm::length(vector) > 1e-9 ? glm::normalize(vector) : otherwise;
}

Point own_axis(const glm::dmat4& world, size_t axis) {
    return direction_of(world[static_cast<int>(axis)], unit(axis));
}

double distance_to(std::span<const Pixel> line, Pixel pixel) {
    double least = INFINITY;
    for (size_t at = 1; at < line.size(); ++at) {
        const Pixel edge = line[at] - line[at - 1];
        const double along =
            glm::dot(pixel - line[at - 1], edge) / std::max(glm::dot(edge, edge), 1e-9);
        least = std::min(least,
                         glm::distance(pixel, line[at - 1] + std::clamp(along, 0.0, 1.0) * edge));
    }
    return least;
}

/// Empty where a part of it is behind the eye.
std::vector<Pixel> line_through(const Viewpoint& view, const std::vector<Point>& points) {
    std::vector<Pixel> line;
    for (const Point& point : points) {
        const std::optional<Pixel> pixel = view.project(point);
        if (!pixel) {
            return {};
        }
        line.push_back(*pixel);
    }
    return line;
}

/// From `-half` to `half` about `ahead`, toward `aside`.
std::vector<Pixel> arc(const Viewpoint& view, Point centre, Point ahead, Point aside, double half) {
    constexpr int pieces = 96;
    std::vector<Point> points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double angle = half * (2.0 * piece / pieces - 1);
        points.push_back(centre + std::cos(angle) * ahead + std::sin(angle) * aside);
    }
    return line_through(view, points);
}

/// How far the stroke goes in a plane.
Point shift_in(const Viewpoint& view, const Stroke& stroke, Point through, Point normal) {
    const auto from = view.on_plane(stroke.from, through, normal);
    const auto to = view.on_plane(stroke.to, through, normal);
    return from && to ? *to - *from : Point(0);
}

/// Across `axis`, and as nearly toward the viewer as that allows.
Point facing(const Viewpoint& view, Point axis) {
    return direction_of(view.back() - glm::dot(view.back(), axis) * axis, view.up());
}

double angle_about(Point axis, Point from, Point to) {
    return std::atan2(glm::dot(axis, glm::cross(from, to)), glm::dot(from, to));
}

/// It goes by the pointer's way around the pivot, so a ring that is seen edge on turns too.
double turn_of(const Viewpoint& view, const Stroke& stroke, Point pivot, Point axis) {
    const Pixel centre = view.project(pivot).value_or(Pixel(0));
    const double angle =
        angle_about({0, 0, -1}, {stroke.from - centre, 0}, {stroke.to - centre, 0});
    const double signed_angle = glm::dot(axis, view.back()) < 0 ? -angle : angle;
    return stepped(signed_angle, stroke.snaps ? angle_step : pi / 1800);
}

double factor_of(const Stroke& stroke, double factor) {
    return std::max(stepped(factor, stroke.snaps ? factor_step : least_factor),
                    stroke.snaps ? factor_step : least_factor);
}

/// Rounds where the pivot comes to, along the axes that it moves on.
Point rounded_shift(const Viewpoint& view, const Stroke& stroke, Point pivot, Point shift) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(shift[axis]) > 1e-9) {
            shift[axis] = rounded(view, stroke, pivot[axis] + shift[axis]) - pivot[axis];
        }
    }
    return shift;
}

void add_cone_handles(const Viewpoint& view, const Beam& beam, size_t index, Point aside,
                      std::vector<Handle>& out) {
    for (const double side : {-1, 1}) {
        for (const Grip grip : {Grip::outer_cone, Grip::inner_cone}) {
            const bool outer = grip == Grip::outer_cone;
            const double angle = outer ? beam.outer : beam.inner;
            const Point way = std::cos(angle) * beam.axis + side * std::sin(angle) * aside;
            const Point end = beam.origin + (outer ? 1 : 0.75) * beam.range * way;
            out.push_back({grip, index, view.project(end), line_through(view, {beam.origin, end})});
        }
    }

    if (view.spatial) {
        const double radius = beam.range * std::sin(beam.outer);
        out.push_back({Grip::outer_cone,
                       index,
                       {},
                       arc(view, beam.origin + beam.range * std::cos(beam.outer) * beam.axis,
                           radius * aside, radius * glm::cross(beam.axis, aside), pi)});
    }
}

Point flat(const glm::dmat4& world, glm::dvec2 point) {
    return {glm::dvec2(world * glm::dvec4(point, 0, 1)), 0};
}

} // namespace

const Handle* handle_at(std::span<const Handle> handles, Pixel pixel, double reach) {
    const Handle* nearest = nullptr;
    double least = INFINITY;
    for (const Handle& handle : handles) {
        const double to_knob = handle.knob ? glm::distance(*handle.knob, pixel) : INFINITY;
        const double to_line = distance_to(handle.line, pixel);
        const double distance = to_knob <= reach         ? to_knob
                                : to_line <= 0.6 * reach ? reach + to_line
                                                         : INFINITY;
        if (distance < least) {
            nearest = &handle;
            least = distance;
        }
    }
    return nearest;
}

double rounded(const Viewpoint& view, const Stroke& stroke, double length) {
    const double finest = std::pow(10, std::floor(std::log10(view.pixel_span(view.target()))));
    return stepped(length, stroke.snaps ? view.grid_step() : finest);
}

glm::dmat4 matrix_of(const float* lanes) {
    glm::dmat4 matrix(1);
    for (int lane = 0; lanes != nullptr && lane < 16; ++lane) {
        matrix[lane / 4][lane % 4] = lanes[lane];
    }
    return matrix;
}

void add_transform_handles(const Viewpoint& view, Tool tool, const glm::dmat4& world, double length,
                           std::vector<Handle>& out) {
    const Point pivot(world[3]);
    if (!view.project(pivot)) {
        return;
    }
    const double reach = length * view.pixel_span(pivot);

    if (tool == Tool::rotate) {
        for (size_t axis = view.spatial ? 0 : 2; axis < 3; ++axis) {
            out.push_back(
                {Grip::turn,
                 axis,
                 {},
                 arc(view, pivot, reach * unit((axis + 1) % 3), reach * unit((axis + 2) % 3), pi)});
        }
        return;
    }

    const bool moves = tool == Tool::move;
    out.push_back({moves ? Grip::move : Grip::scale, 0, view.project(pivot)});
    for (size_t axis = 0; axis < (view.spatial ? 3 : 2); ++axis) {
        const Point way = moves ? unit(axis) : own_axis(world, axis);
        const double toward = std::abs(glm::dot(way, view.back()));
        if (toward < 0.98) {
            out.push_back({moves ? Grip::move_along : Grip::scale_along, axis,
                           view.project(pivot + reach * way),
                           line_through(view, {pivot + 0.2 * reach * way, pivot + reach * way})});
        }
        if (moves && view.spatial && toward > 0.2) {
            out.push_back(
                {Grip::move_across, axis, view.project(pivot + 0.4 * reach * (Point(1) - way))});
        }
    }
}

Motion motion_of(const Viewpoint& view, const Handle& handle, const glm::dmat4& world,
                 const Stroke& stroke) {
    Motion motion{.pivot = world[3]};
    const Point pivot = motion.pivot;
    const Point axis = unit(std::min<size_t>(handle.index, 2));

    switch (handle.grip) {
    case Grip::move_along:
        motion.shift = axis * glm::dot(axis, shift_in(view, stroke, pivot, facing(view, axis)));
        break;
    case Grip::move_across:
        motion.shift = shift_in(view, stroke, pivot, axis);
        break;
    case Grip::turn:
        motion.axis = axis;
        motion.angle = turn_of(view, stroke, pivot, axis);
        break;
    case Grip::scale: {
        constexpr double pixels_to_double = 100;
        const Pixel way = stroke.to - stroke.from;
        const double factor = factor_of(stroke, std::exp2((way.x - way.y) / pixels_to_double));
        motion.factors = {factor, factor, view.spatial ? factor : 1};
        break;
    }
    case Grip::scale_along: {
        const Pixel centre = view.project(pivot).value_or(Pixel(0));
        const Pixel arm = handle.knob.value_or(stroke.from) - centre;
        const double grown =
            glm::dot(stroke.to - stroke.from, arm) / std::max(glm::dot(arm, arm), 1.0);
        motion.factors[static_cast<int>(handle.index)] = factor_of(stroke, 1 + grown);
        break;
    }
    default:
        motion.shift = shift_in(view, stroke, pivot, view.back());
    }

    motion.shift = rounded_shift(view, stroke, pivot, motion.shift);
    return motion;
}

sconce_pose moved(const sconce_pose& pose, const glm::dmat4& parent, const Motion& motion) {
    const glm::dmat3 basis(parent);
    if (glm::determinant(basis) == 0) {
        return pose;
    }
    const glm::dmat3 to_parent = glm::inverse(basis);
    const Point position(pose.position[0], pose.position[1], pose.position[2]);
    const Point arm = Point(parent * glm::dvec4(position, 1)) - motion.pivot;
    const Point turned = glm::angleAxis(motion.angle, motion.axis) * arm;
    const Point placed = position + to_parent * (turned - arm + motion.shift);

    // In a mirror, things turn the other way.
    const double angle = glm::determinant(basis) < 0 ? -motion.angle : motion.angle;
    const auto [x, y, z, w] = pose.rotation;
    const glm::quat rotation(glm::angleAxis(angle, glm::normalize(to_parent * motion.axis)) *
                             glm::dquat(w, x, y, z));

    sconce_pose result{.rotation = {rotation.x, rotation.y, rotation.z, rotation.w}};
    for (int axis = 0; axis < 3; ++axis) {
        result.position[axis] = static_cast<float>(placed[axis]);
        result.scale[axis] = static_cast<float>(pose.scale[axis] * motion.factors[axis]);
    }
    return result;
}

void add_beam_handles(const Viewpoint& view, const Beam& beam, size_t index, double length,
                      std::vector<Handle>& out) {
    const Point aside = glm::cross(facing(view, beam.axis), beam.axis);
    if (beam.has_cone) {
        add_cone_handles(view, beam, index, aside, out);
        out.push_back(
            {Grip::range, index, view.project(beam.origin + beam.range * beam.axis),
             arc(view, beam.origin, beam.range * beam.axis, beam.range * aside, beam.outer)});
    } else if (beam.range > 0) {
        // The knob keeps clear of the arrows.
        const Point corner = glm::normalize(view.right() - view.up()) * beam.range;
        out.push_back(
            {Grip::range, index, view.project(beam.origin + corner),
             arc(view, beam.origin, beam.range * view.right(), beam.range * view.up(), pi)});
    }

    if (beam.aimed) {
        // Its tip lies past the arrows that move the node. It lies past the range too, unless that
        // is so far that it may be out of view, or shrunk onto its knob by the distance.
        const double least = 1.6 * length * view.pixel_span(beam.origin);
        const bool inside = beam.range > 2 * least;
        const Point start = beam.origin + (inside ? 0.7 * least : beam.range) * beam.axis;
        const double reach =
            inside ? least : std::max(beam.range + 0.6 * length * view.pixel_span(start), least);
        const Point tip = beam.origin + reach * beam.axis;
        out.push_back(
            {Grip::direction, index, view.project(tip), line_through(view, {start, tip})});
    }
}

Beam dragged(const Viewpoint& view, Beam beam, const Handle& handle, const Stroke& stroke) {
    if (handle.grip == Grip::range) {
        const Pixel centre = view.project(beam.origin).value_or(Pixel(0));
        const double factor =
            glm::distance(stroke.to, centre) / std::max(glm::distance(stroke.from, centre), 1.0);
        constexpr double least_range = 0.05;
        beam.range = std::max(rounded(view, stroke, beam.range * factor), least_range);
    } else if (handle.grip == Grip::direction && !view.spatial) {
        const double angle = std::atan2(beam.axis.y, beam.axis.x) +
                             turn_of(view, {stroke.from, stroke.to}, beam.origin, unit(2));
        const double aimed = stroke.snaps ? stepped(angle, angle_step) : angle;
        beam.axis = {std::cos(aimed), std::sin(aimed), 0};
    } else if (handle.grip == Grip::direction) {
        const Point tip =
            view.on_plane(handle.knob.value_or(stroke.from), beam.origin, facing(view, beam.axis))
                .value_or(beam.origin + beam.axis);
        beam.axis =
            direction_of(tip + shift_in(view, stroke, tip, view.back()) - beam.origin, beam.axis);
    } else if (const auto hit = view.on_plane(stroke.to, beam.origin, facing(view, beam.axis))) {
        const double cosine = glm::dot(direction_of(*hit - beam.origin, beam.axis), beam.axis);
        const double angle = stepped(std::acos(std::clamp(cosine, -1.0, 1.0)),
                                     stroke.snaps ? angle_step / 2 : pi / 1800);
        if (handle.grip == Grip::outer_cone) {
            beam.outer = std::clamp(angle, beam.least_outer, beam.most_outer);
        }
        beam.inner = std::min(handle.grip == Grip::inner_cone ? angle : beam.inner, beam.outer);
    }
    return beam;
}

void add_contour_handles(const Viewpoint& view, const glm::dmat4& world, const Contour& points,
                         bool closed, std::vector<Handle>& out) {
    constexpr double shortest_edge_with_midpoint = 24;
    for (size_t index = 0; index < points.size(); ++index) {
        const auto here = view.project(flat(world, points[index]));
        const auto next = view.project(flat(world, points[(index + 1) % points.size()]));
        out.push_back({Grip::vertex, index, here});
        if ((closed || index + 1 < points.size()) && here && next &&
            glm::distance(*here, *next) >= shortest_edge_with_midpoint) {
            out.push_back({Grip::midpoint, index, (*here + *next) / 2.0});
        }
    }
}

Contour dragged(const Viewpoint& view, const glm::dmat4& world, Contour points,
                const Handle& handle, const Stroke& stroke) {
    size_t index = handle.index;
    if (handle.grip == Grip::midpoint) {
        const glm::dvec2 middle = (points.at(index) + points[(index + 1) % points.size()]) / 2.0;
        points.insert(points.begin() + static_cast<ptrdiff_t>(++index), middle);
    }

    const glm::dmat2 basis(world);
    if (glm::determinant(basis) != 0) {
        const Point shift = rounded_shift(view, stroke, flat(world, points.at(index)),
                                          shift_in(view, stroke, Point(0), unit(2)));
        points[index] += glm::inverse(basis) * glm::dvec2(shift);
    }
    return points;
}

} // namespace sconce::studio::scene
