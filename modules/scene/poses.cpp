#include "poses.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace sconce::scene {
namespace {

glm::dquat normalised(const Quaternion& lanes) {
    return glm::normalize(glm::dquat(lanes[3], lanes[0], lanes[1], lanes[2]));
}

Quaternion rotation_of(const sconce_pose& pose) {
    return {pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.rotation[3]};
}

} // namespace

Quaternion about_z(double angle) {
    return {0, 0, std::sin(angle / 2), std::cos(angle / 2)};
}

Quaternion slerp(const Quaternion& from, const Quaternion& to, double fraction) {
    const glm::dquat between = glm::slerp(normalised(from), normalised(to), fraction);
    return {between.x, between.y, between.z, between.w};
}

sconce_pose blended(const sconce_pose& from, const sconce_pose& to, float fraction) {
    sconce_pose pose;
    for (int axis = 0; axis < 3; ++axis) {
        pose.position[axis] = std::lerp(from.position[axis], to.position[axis], fraction);
        pose.scale[axis] = std::lerp(from.scale[axis], to.scale[axis], fraction);
    }

    const Quaternion rotation = slerp(rotation_of(from), rotation_of(to), fraction);
    std::copy(rotation.begin(), rotation.end(), pose.rotation);
    return pose;
}

glm::mat4 matrix_of(const sconce_pose& pose) {
    glm::mat4 matrix(glm::mat4_cast(normalised(rotation_of(pose))));
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= pose.scale[axis];
        matrix[3][axis] = pose.position[axis];
    }
    return matrix;
}

} // namespace sconce::scene
