#include "scene/viewpoint.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace sconce::studio::scene {
namespace {

constexpr double least_zoom = 1e-3;
constexpr double most_zoom = 1e5;
constexpr double radians_per_pixel = 0.008;
/// As shares of the orbit's radius.
constexpr double near_share = 0.01;
constexpr double far_share = 2000;

Point point_of(const Orbit::Point& lanes) {
    return {lanes[0], lanes[1], lanes[2]};
}

Point eye_of(const Viewpoint& view) {
    return view.target() + view.orbit.radius * view.back();
}

/// World units for a pixel, one unit ahead of the eye.
double spread_of(const Viewpoint& view) {
    return 2 * std::tan(view.fov / 2) / view.size.y;
}

} // namespace

Point Viewpoint::target() const {
    return spatial ? point_of(orbit.target) : Point(centre, 0);
}

Point Viewpoint::right() const {
    return spatial ? point_of(orbit.right()) : Point(1, 0, 0);
}

Point Viewpoint::up() const {
    return spatial ? point_of(orbit.up()) : Point(0, 1, 0);
}

Point Viewpoint::back() const {
    return spatial ? point_of(orbit.back()) : Point(0, 0, 1);
}

sconce_camera Viewpoint::camera(const sconce_camera& like) const {
    sconce_camera camera{.flags = like.flags & SCONCE_CAMERA_ALIASED,
                         .x = static_cast<float>(centre.x),
                         .y = static_cast<float>(centre.y),
                         .zoom = static_cast<float>(zoom),
                         .clear = {like.clear[0], like.clear[1], like.clear[2], 1},
                         .layers = like.layers,
                         .fov = static_cast<float>(fov),
                         .near_plane = static_cast<float>(orbit.radius * near_share),
                         .far_plane = static_cast<float>(orbit.radius * far_share)};
    if (spatial) {
        orbit.place(camera);
    }
    return camera;
}

double Viewpoint::pixel_span(Point point) const {
    return spatial ? glm::dot(eye_of(*this) - point, back()) * spread_of(*this) : 1 / zoom;
}

std::optional<Pixel> Viewpoint::project(Point point) const {
    const double span = pixel_span(point);
    if (!(span >= pixel_span(target()) * near_share)) {
        return std::nullopt;
    }
    const Point offset = point - target();
    return size / 2.0 + Pixel(glm::dot(offset, right()), -glm::dot(offset, up())) / span;
}

Ray Viewpoint::ray(Pixel pixel) const {
    const Pixel offset = (pixel - size / 2.0) * pixel_span(target());
    const Point through = target() + offset.x * right() - offset.y * up();
    return spatial ? Ray{eye_of(*this), glm::normalize(through - eye_of(*this))} : Ray{through};
}

std::optional<Point> Viewpoint::on_plane(Pixel pixel, Point through, Point normal) const {
    const auto [origin, direction] = ray(pixel);
    const double slope = glm::dot(direction, normal);
    if (std::abs(slope) < 1e-3) {
        return std::nullopt;
    }
    const double distance = glm::dot(through - origin, normal) / slope;
    return spatial && distance < 0 ? std::nullopt : std::optional(origin + distance * direction);
}

Point Viewpoint::ground_at(Pixel pixel) const {
    const auto ground = on_plane(pixel, Point(0), spatial ? Point(0, 1, 0) : Point(0, 0, 1));
    // From an eye that is level with the ground, every ray meets it at once.
    if (ground && (!spatial || (glm::distance(*ground, target()) < 4 * orbit.radius &&
                                pixel_span(*ground) > pixel_span(target()) / 10))) {
        return *ground;
    }
    return on_plane(pixel, target(), back()).value_or(target());
}

double Viewpoint::grid_step() const {
    constexpr double least_pixels = 12;
    return std::pow(10, std::ceil(std::log10(least_pixels * pixel_span(target()))));
}

void Viewpoint::pan(Pixel by) {
    const Point moved = target() + (by.y * up() - by.x * right()) * pixel_span(target());
    if (spatial) {
        orbit.target = {moved.x, moved.y, moved.z};
    } else {
        centre = moved;
    }
}

void Viewpoint::turn(Pixel by) {
    constexpr double margin = 0.01;
    orbit.theta -= by.x * radians_per_pixel;
    orbit.phi = std::clamp(orbit.phi - by.y * radians_per_pixel, margin, std::numbers::pi - margin);
}

void Viewpoint::magnify(Pixel at, double factor) {
    if (spatial) {
        orbit.radius = std::clamp(orbit.radius / factor, 1 / most_zoom, 1e4 / least_zoom);
        return;
    }
    const Point before = ray(at).origin;
    zoom = std::clamp(zoom * factor, least_zoom, most_zoom);
    centre += glm::dvec2(before - ray(at).origin);
}

void Viewpoint::frame(const Bounds& bounds) {
    constexpr double filled = 0.8;
    if (spatial) {
        orbit.target = centre_of(bounds);
        orbit.fit(bounds, fov, size.x / size.y);
        orbit.radius /= filled;
        return;
    }

    centre = point_of(centre_of(bounds));
    const Pixel extent(bounds[3] - bounds[0], bounds[4] - bounds[1]);
    if (const double span = std::max(extent.x / size.x, extent.y / size.y); span > 0) {
        zoom = std::clamp(filled / span, least_zoom, most_zoom);
    }
}

} // namespace sconce::studio::scene
