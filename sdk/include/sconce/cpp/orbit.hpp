/// A 3D camera on a sphere about the point that it looks at, as viewers have it.
#pragma once

#include <sconce/views.h>

#include <array>

namespace sconce {

/// The least x, y and z, and then the most.
using Bounds = std::array<float, 6>;

/// The eye is at `target + radius (sin phi sin theta, cos phi, sin phi cos theta)`.
struct Orbit {
    using Point = std::array<double, 3>;

    Point target{};
    double theta = 0.45; ///< Radians about +Y, from +Z.
    double phi = 1.25;   ///< Radians down from +Y.
    double radius = 1;

    /// The orbit that `camera` is on, about the point that is `radius` ahead of it.
    static Orbit of(const sconce_camera& camera, double radius);

    /// The camera's axes, of length 1.
    [[nodiscard]] Point right() const;
    [[nodiscard]] Point up() const;
    [[nodiscard]] Point back() const;

    /// Sets the radius at which all of `bounds` is seen, with a margin. `fov` is vertical, and
    /// `aspect` is the width over the height.
    void fit(const Bounds& bounds, double fov, double aspect);
    /// Makes `camera` a 3D one, and sets its eye, forward and up.
    void place(sconce_camera& camera) const;
    /// Sets near and far planes that suit `bounds` at any scale, with room for what moves.
    void fit_planes(const Bounds& bounds, sconce_camera& camera) const;
};

Orbit::Point centre_of(const Bounds& bounds);

} // namespace sconce
