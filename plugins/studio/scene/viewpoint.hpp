/// The editor's own camera, and the arithmetic between its pixels and the world.
#pragma once

#include <sconce/cpp/orbit.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>

namespace sconce::studio::scene {

using Pixel = glm::dvec2; ///< From the viewport's top left.
using Point = glm::dvec3;

struct Ray {
    Point origin{0};
    Point direction{0, 0, -1}; ///< Of length 1.
};

/// In 2D it looks down on the plane z = 0, with no perspective.
struct Viewpoint {
    bool spatial = false;
    Pixel size{1, 1};

    glm::dvec2 centre{0};
    double zoom = 32; ///< Pixels for a world unit.

    Orbit orbit{.radius = 8};
    double fov = 0.785398163;

    /// Keeps the background, layers and anti-aliasing of `like`.
    [[nodiscard]] sconce_camera camera(const sconce_camera& like) const;

    /// Nothing for a point behind the eye.
    [[nodiscard]] std::optional<Pixel> project(Point point) const;
    [[nodiscard]] Ray ray(Pixel pixel) const;
    /// Where a pixel's ray meets a plane, unless that is behind the eye or seen edge on.
    [[nodiscard]] std::optional<Point> on_plane(Pixel pixel, Point through, Point normal) const;
    /// Where a new thing goes: on the plane in 2D, and in 3D on the ground if that is near.
    [[nodiscard]] Point ground_at(Pixel pixel) const;
    /// The world units that a pixel spans there.
    [[nodiscard]] double pixel_span(Point point) const;
    /// The power of ten between the lines of a grid that suits what is looked at.
    [[nodiscard]] double grid_step() const;

    [[nodiscard]] Point target() const;
    [[nodiscard]] Point right() const;
    [[nodiscard]] Point up() const;
    [[nodiscard]] Point back() const;

    void pan(Pixel by);
    void turn(Pixel by);
    /// In 2D, the point under `at` stays there.
    void magnify(Pixel at, double factor);
    void frame(const Bounds& bounds);
};

} // namespace sconce::studio::scene
