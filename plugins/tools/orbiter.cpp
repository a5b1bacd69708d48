#include "orbiter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sconce::tools {
namespace {

constexpr double most_dolly = 4096;

} // namespace

Orbiter::Orbiter(const sconce_camera& camera, double distance)
    : _orbit(Orbit::of(camera, distance)), _first_radius(distance),
      _height(camera.orthographic_height > 0 ? camera.orthographic_height / distance
                                             : 2 * std::tan(camera.fov / 2.0)),
      _flat(camera.orthographic_height > 0) {}

void Orbiter::turn(double x, double y) {
    _orbit.theta -= std::numbers::pi * x;
    _orbit.phi = std::clamp(_orbit.phi - std::numbers::pi * y, 0.0, std::numbers::pi);
}

void Orbiter::slide(double x, double y) {
    for (size_t axis = 0; axis < 3; ++axis) {
        _orbit.target[axis] +=
            _height * _orbit.radius * (y * _orbit.up()[axis] - x * _orbit.right()[axis]);
    }
}

void Orbiter::zoom(double factor) {
    _orbit.radius =
        std::clamp(_orbit.radius / factor, _first_radius / most_dolly, _first_radius * most_dolly);
}

void Orbiter::apply(sconce_camera& camera) const {
    // With no perspective, going closer would only cut things off.
    if (_flat) {
        Orbit{_orbit.target, _orbit.theta, _orbit.phi, _first_radius}.place(camera);
        camera.orthographic_height = static_cast<float>(_height * _orbit.radius);
        return;
    }

    _orbit.place(camera);
    camera.near_plane *= static_cast<float>(std::min(_orbit.radius / _first_radius, 1.0));
    camera.far_plane += static_cast<float>(std::max(_orbit.radius - _first_radius, 0.0));
}

} // namespace sconce::tools
