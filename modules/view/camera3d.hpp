/// What a 3D camera sees.
#pragma once

#include "camera.hpp"
#include "copier.hpp"

#include <sconce/cpp/values.hpp>

namespace sconce::view {

/// The block of `sconce/camera3d.glsl`.
struct SpaceBlock {
    std::array<float, 16> to_camera{};
    std::array<float, 16> projection{};
    Vec3 eye{};
    float pixel_size = 1;
    float exposure = 1;
    uint32_t tone_map = 0;
};

CameraFault judge_3d(const sconce_camera& camera);

sconce_open_space space_of(const sconce_camera& camera, const sconce_rect& viewport);

/// `scale` is how many of the target's pixels lie along one of the picture's.
SpaceBlock block_for(const sconce_open_space& space, Tone tone, int32_t scale);

struct Ray {
    Vec3 origin{};
    Vec3 direction{};
};

/// Converts between the world and a view's own pixels.
class Lens {
public:
    Lens(const sconce_camera& camera, uint32_t width, uint32_t height);

    [[nodiscard]] Ray ray(float x, float y) const;
    /// Gives pixels, and the distance along the camera's axis.
    [[nodiscard]] Vec3 project(const Vec3& point) const;

private:
    sconce_open_view _view{};
    Placement _placement;
};

} // namespace sconce::view
