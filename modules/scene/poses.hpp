/// The arithmetic of poses. It works in doubles, so a quaternion may have any finite length but 0.
#pragma once

#include <sconce/scenes.h>

#include <glm/mat4x4.hpp>

#include <array>

namespace sconce::scene {

using Quaternion = std::array<double, 4>; ///< x, y, z, w.

Quaternion about_z(double angle);
/// Turns the shorter way round.
Quaternion slerp(const Quaternion& from, const Quaternion& to, double fraction);

sconce_pose blended(const sconce_pose& from, const sconce_pose& to, float fraction);
glm::mat4 matrix_of(const sconce_pose& pose);

} // namespace sconce::scene
