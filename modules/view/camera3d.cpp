#include "camera3d.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include <numbers>

namespace sconce::view {
namespace {

glm::dvec3 vector_of(const float* lanes) {
    return {lanes[0], lanes[1], lanes[2]};
}

Vec3 lanes_of(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

glm::dmat4 to_camera(const sconce_camera& camera) {
    constexpr double parallel = 1e-6;
    const glm::dvec3 back = -glm::normalize(vector_of(camera.forward));
    glm::dvec3 right = glm::cross(vector_of(camera.up), back);
    if (glm::length(right) <= parallel * glm::length(vector_of(camera.up))) {
        const bool steep = std::abs(back.y) > 0.5;
        right = glm::cross(steep ? glm::dvec3(0, 0, -back.y) : glm::dvec3(0, 1, 0), back);
    }
    right = glm::normalize(right);
    return {glm::transpose(glm::dmat3(right, glm::cross(back, right), back))};
}

/// Clip-space y = -1 is the top.
glm::dmat4 projection_of(const sconce_camera& camera, double aspect) {
    const double near = camera.near_plane;
    const double far = camera.far_plane;
    const bool perspective = camera.orthographic_height == 0;
    const double half_height =
        perspective ? std::tan(camera.fov / 2.0) : camera.orthographic_height / 2.0;

    glm::dmat4 matrix(0);
    matrix[0][0] = 1 / (half_height * aspect);
    matrix[1][1] = -1 / half_height;
    matrix[2][2] = (perspective ? far + near : 2) / (near - far);
    matrix[3][2] = (perspective ? 2 * far * near : far + near) / (near - far);
    matrix[2][3] = perspective ? -1 : 0;
    matrix[3][3] = perspective ? 0 : 1;
    return matrix;
}

void store(const glm::mat4& matrix, float* out) {
    std::copy_n(glm::value_ptr(matrix), 16, out);
}

} // namespace

CameraFault judge_3d(const sconce_camera& camera) {
    if (!all_finite(camera.eye) || !all_finite(camera.up)) {
        return {"eye", "and up must be finite"};
    }
    if (!all_finite(camera.forward) || vector_of(camera.forward) == glm::dvec3(0)) {
        return {"forward", "must be finite, and not of length 0"};
    }
    if (!(camera.orthographic_height >= 0 && std::isfinite(camera.orthographic_height))) {
        return {"orthographic height", "must be finite and above 0, or 0 for perspective"};
    }

    const bool perspective = camera.orthographic_height == 0;
    if (perspective && !(camera.fov > 0 && camera.fov < std::numbers::pi_v<float>)) {
        return {"field of view", "must be above 0 and below 180 degrees"};
    }
    if (!std::isfinite(camera.near_plane) || (perspective && camera.near_plane <= 0)) {
        return {"near plane", "must be finite, and in perspective above 0"};
    }
    if (!(camera.far_plane > camera.near_plane && std::isfinite(camera.far_plane))) {
        return {"far plane", "must be finite, and beyond the near plane"};
    }
    return {};
}

sconce_open_space space_of(const sconce_camera& camera, const sconce_rect& viewport) {
    const double aspect =
        static_cast<double>(std::max(viewport.width, 1)) / std::max(viewport.height, 1);
    const glm::dmat4 turn = to_camera(camera);
    const glm::dmat4 projection = projection_of(camera, aspect);

    sconce_open_space space{
        .near_plane = camera.near_plane, .far_plane = camera.far_plane, .layers = camera.layers};
    std::copy_n(camera.eye, 3, space.eye);
    store(turn, space.to_camera);
    store(projection, space.projection);

    // Each plane is where one of x, y and z meets w or -w in clip space.
    const glm::dmat4 rows = glm::transpose(projection * turn);
    for (int side = 0; side < 6; ++side) {
        const glm::dvec4 plane = rows[3] + (side % 2 == 0 ? rows[side / 2] : -rows[side / 2]);
        const double length = glm::length(glm::dvec3(plane));
        const glm::vec4 unit = length > 0 ? plane / length : glm::dvec4(0);
        std::copy_n(glm::value_ptr(unit), 4, space.planes[side]);
    }
    return space;
}

SpaceBlock block_for(const sconce_open_space& space, Tone tone, int32_t scale) {
    SpaceBlock block{.eye = {space.eye[0], space.eye[1], space.eye[2]},
                     .pixel_size = static_cast<float>(scale),
                     .exposure = tone.exposure,
                     .tone_map = tone.map};
    std::copy_n(space.to_camera, 16, block.to_camera.begin());
    std::copy_n(space.projection, 16, block.projection.begin());
    return block;
}

Lens::Lens(const sconce_camera& camera, uint32_t width, uint32_t height)
    : _placement(view::project(camera, width, height, _view)) {}

Ray Lens::ray(float x, float y) const {
    const sconce_open_space& space = _view.space;
    const glm::dvec2 size(std::max(_view.viewport.width, 1), std::max(_view.viewport.height, 1));
    const glm::dvec2 pixel = (glm::dvec2(x, y) - glm::dvec2(_placement.x, _placement.y)) /
                             static_cast<double>(_placement.scale);
    const glm::dvec2 across =
        (2.0 * pixel / size - 1.0) / glm::dvec2(space.projection[0], space.projection[5]);

    const bool perspective = space.projection[15] == 0;
    const glm::dvec3 direction(perspective ? across : glm::dvec2(0), -1);
    const glm::dvec3 start =
        glm::dvec3(perspective ? glm::dvec2(0) : across, 0) + direction * double{space.near_plane};

    const glm::dmat3 to_world = glm::transpose(glm::dmat3(glm::make_mat4(space.to_camera)));
    return {lanes_of(vector_of(space.eye) + to_world * start),
            lanes_of(glm::normalize(to_world * direction))};
}

Vec3 Lens::project(const Vec3& point) const {
    const sconce_open_space& space = _view.space;
    const glm::dvec4 seen = glm::dmat4(glm::make_mat4(space.to_camera)) *
                            glm::dvec4(vector_of(point.data()) - vector_of(space.eye), 1);
    const glm::dvec4 clip = glm::dmat4(glm::make_mat4(space.projection)) * seen;

    const glm::dvec2 size(_view.viewport.width, _view.viewport.height);
    const glm::dvec2 pixel = (glm::dvec2(clip) / clip.w + 1.0) / 2.0 * size;
    return lanes_of(glm::dvec3(pixel * static_cast<double>(_placement.scale) +
                                   glm::dvec2(_placement.x, _placement.y),
                               -seen.z));
}

} // namespace sconce::view
