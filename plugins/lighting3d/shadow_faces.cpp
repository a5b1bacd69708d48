#include "shadow_faces.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace sconce::lighting3d {
namespace {

/// Room for a point to be lifted off its surface, and for the filter.
constexpr float border_texels = 6;

float with_border(float extent, int32_t resolution) {
    return extent / (1 - 2 * border_texels / static_cast<float>(resolution));
}

Face facing(glm::vec3 forward) {
    const glm::vec3 aside = std::abs(forward.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
    const glm::vec3 right = glm::normalize(glm::cross(forward, aside));
    return {.right = right, .up = glm::cross(right, forward), .forward = forward};
}

} // namespace

glm::mat3x4 Face::rows(glm::vec3 eye) const {
    const glm::vec3 away = eye - origin;
    return {glm::vec4(right, glm::dot(right, away)), glm::vec4(up, glm::dot(up, away)),
            glm::vec4(forward, glm::dot(forward, away))};
}

sconce_open_space Face::space(const sconce_open_space& camera) const {
    const glm::mat3x4 axes = rows(vector_of(camera.eye));
    const glm::vec4 one(0, 0, 0, 1);
    const glm::mat4 to_camera = glm::transpose(glm::mat4(axes[0], axes[1], -axes[2], one));

    const bool perspective = near_plane > 0;
    glm::mat4 projection(1 / extent);
    projection[2] = perspective ? glm::vec4(0, 0, -1, -1) : glm::vec4(0, 0, -2 / depth, 0);
    projection[3] = perspective ? glm::vec4(0, 0, -2 * near_plane, 0) : glm::vec4(0, 0, -1, 1);

    // A cascade has no near plane here, since what is nearer the sun casts too.
    const glm::vec4 side = extent * (perspective ? axes[2] : one);
    const float length = perspective ? std::hypot(1.0F, extent) : 1;
    const std::array<glm::vec4, 6> planes{(side + axes[0]) / length,   (side - axes[0]) / length,
                                          (side + axes[1]) / length,   (side - axes[1]) / length,
                                          perspective ? axes[2] : one, depth * one - axes[2]};

    sconce_open_space space = camera;
    space.near_plane = near_plane;
    space.far_plane = depth;
    std::copy_n(glm::value_ptr(to_camera), 16, space.to_camera);
    std::copy_n(glm::value_ptr(projection), 16, space.projection);
    for (size_t index = 0; index < planes.size(); ++index) {
        std::copy_n(glm::value_ptr(planes[index]), 4, space.planes[index]);
    }
    return space;
}

Face face_of(const SeenLight& light, uint32_t number, int32_t resolution) {
    glm::vec3 axis(0);
    axis[static_cast<int>(number / 2)] = number % 2 == 0 ? 1 : -1;
    const float slope = light.is_point() ? 1 : std::tan(glm::radians(light.given->outer_degrees));

    Face face = facing(light.is_point() ? axis : light.axis);
    face.origin = vector_of(light.given->position);
    face.extent = with_border(slope, resolution);
    face.depth = light.range;

    // What is nearer than this casts nothing, and the farther it is the finer the depths. A wide
    // cone meets it a long way to the side.
    face.near_plane = std::clamp(light.range / 2000, 0.001F, 0.05F) / std::max(slope / 2, 1.0F);
    return face;
}

std::array<float, cascade_count + 1> cascade_depths(const SeenLight& sun,
                                                    const sconce_open_space& camera) {
    using Depths = std::array<float, cascade_count + 1>;
    const float start = camera.near_plane;
    const float end =
        std::min(camera.far_plane, std::max(start, 0.0F) + sun.given->shadow_distance);

    Depths depths = has_perspective(camera) ? Depths{0, 0.05F, 0.14F, 0.36F, 1}
                                            : Depths{0, 0.25F, 0.5F, 0.75F, 1};
    for (float& depth : depths) {
        depth = start + depth * (end - start);
    }
    return depths;
}

Face cascade_of(const SeenLight& sun, uint32_t number, const sconce_open_space& camera) {
    const auto depths = cascade_depths(sun, camera);
    const float front = depths[number];
    const float back = depths[number + 1];

    // The least sphere around the slice.
    const float corner = std::hypot(1 / camera.projection[0], 1 / camera.projection[5]);
    const bool perspective = has_perspective(camera);
    const float middle =
        std::min(back, (front + back) / 2 * (perspective ? 1 + corner * corner : 1));
    const float radius = std::hypot(back - middle, perspective ? back * corner : corner);
    const glm::dvec3 behind(camera.to_camera[2], camera.to_camera[6], camera.to_camera[10]);
    const glm::dvec3 center = glm::dvec3(vector_of(camera.eye)) - double{middle} * behind;

    Face face = facing(sun.axis);
    face.extent = with_border(radius, cascade_resolution);
    face.depth = 4 * face.extent;

    const auto snapped = [&](glm::dvec3 axis, double step) {
        return axis * (std::floor(glm::dot(axis, center) / step) * step);
    };
    const double texel = 2.0 * face.extent / cascade_resolution;
    face.origin = snapped(face.right, texel) + snapped(face.up, texel) +
                  snapped(face.forward, face.extent) -
                  glm::dvec3(1.5F * face.extent * face.forward);
    return face;
}

void reach_back(Face& cascade, const float* bounds, glm::vec3 eye) {
    const glm::vec3 center = 0.5F * (vector_of(bounds) + vector_of(bounds + 3));
    const glm::vec3 reach = vector_of(bounds + 3) - center;
    const float nearest = glm::dot(cascade.rows(eye)[2], glm::vec4(center, 1)) -
                          glm::dot(glm::abs(cascade.forward), reach);

    // By whole steps, or rounding would make it another face whenever the eye moved.
    const float step = std::max(std::ceil(0.5F - nearest / cascade.extent), 0.0F) * cascade.extent;
    cascade.origin -= step * cascade.forward;
    cascade.depth += step;
}

} // namespace sconce::lighting3d
