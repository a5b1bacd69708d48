#pragma once

#include <sconce/cpp/orbit.hpp>

namespace sconce::tools {

/// Where a viewer has taken a 3D camera.
class Orbiter {
public:
    /// Starts from `camera`, about the point that is `distance` ahead of it.
    Orbiter(const sconce_camera& camera, double distance);

    /// These two take a drag, in heights of the picture, with Y down.
    void turn(double x, double y);
    void slide(double x, double y);
    /// Above 1 goes closer.
    void zoom(double factor);

    /// Moves the camera, and its planes as far as they must go to show what they did.
    void apply(sconce_camera& camera) const;
    [[nodiscard]] const Orbit& orbit() const { return _orbit; }

private:
    Orbit _orbit;
    double _first_radius;
    double _height; ///< Of the picture at the target, for a radius of 1.
    bool _flat;
};

} // namespace sconce::tools
