#include <sconce/cpp/orbit.hpp>

#include <algorithm>
#include <cmath>

namespace sconce {
namespace {

using Point = Orbit::Point;

/// The share of the picture's half width or height that a fitted box may reach.
constexpr double filled = 0.92;

double dot(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// That of the sphere about the box; 1 for a box that is a point.
double radius_of(const Bounds& box) {
    const double across =
        std::hypot(double{box[3]} - box[0], double{box[4]} - box[1], double{box[5]} - box[2]);
    return across > 0 ? across / 2 : 1;
}

} // namespace

Point centre_of(const Bounds& bounds) {
    return {(double{bounds[0]} + bounds[3]) / 2, (double{bounds[1]} + bounds[4]) / 2,
            (double{bounds[2]} + bounds[5]) / 2};
}

Orbit Orbit::of(const sconce_camera& camera, double radius) {
    const auto [x, y, z] = camera.forward;
    const double level = std::hypot(x, z);

    // Looking straight up or down, only `up` tells which way the camera faces.
    const double toward = y < 0 ? -1 : 1;
    Orbit orbit{.theta = level > 1e-6 * std::abs(y)
                             ? std::atan2(-x, -z)
                             : std::atan2(toward * camera.up[0], toward * camera.up[2]),
                .phi = std::atan2(level, -y),
                .radius = radius};
    for (size_t axis = 0; axis < 3; ++axis) {
        orbit.target[axis] = camera.eye[axis] - radius * orbit.back()[axis];
    }
    return orbit;
}

Point Orbit::right() const {
    return {std::cos(theta), 0, -std::sin(theta)};
}

Point Orbit::up() const {
    return {-std::cos(phi) * std::sin(theta), std::sin(phi), -std::cos(phi) * std::cos(theta)};
}

Point Orbit::back() const {
    return {std::sin(phi) * std::sin(theta), std::cos(phi), std::sin(phi) * std::cos(theta)};
}

void Orbit::fit(const Bounds& bounds, double fov, double aspect) {
    const double slope = std::tan(fov / 2) * filled;
    radius = radius_of(bounds);
    for (size_t corner = 0; corner < 8; ++corner) {
        Point offset{};
        for (size_t axis = 0; axis < 3; ++axis) {
            offset[axis] = bounds[axis + 3 * (corner >> axis & 1)] - target[axis];
        }
        const double aside =
            std::max(std::abs(dot(offset, right())) / aspect, std::abs(dot(offset, up())));
        radius = std::max(radius, dot(offset, back()) + aside / slope);
    }
}

void Orbit::place(sconce_camera& camera) const {
    camera.flags |= SCONCE_CAMERA_3D;
    for (size_t axis = 0; axis < 3; ++axis) {
        camera.eye[axis] = static_cast<float>(target[axis] + radius * back()[axis]);
        camera.forward[axis] = static_cast<float>(-back()[axis]);
        camera.up[axis] = static_cast<float>(up()[axis]);
    }
}

void Orbit::fit_planes(const Bounds& bounds, sconce_camera& camera) const {
    const Point centre = centre_of(bounds);
    Point offset{};
    for (size_t axis = 0; axis < 3; ++axis) {
        offset[axis] = target[axis] + radius * back()[axis] - centre[axis];
    }
    const double distance = std::sqrt(dot(offset, offset));
    const double size = radius_of(bounds);

    // From among the things themselves, the nearest that matters goes by how close the target is.
    const double closest = std::min(size, radius > 0 ? 10 * radius : size) / 1000;
    camera.near_plane = static_cast<float>(std::max((distance - size) / 10, closest));
    camera.far_plane = static_cast<float>(distance + 20 * size);
}

} // namespace sconce
