/// The benchmark's scenes. docs/performance.md defines them.
#pragma once

#include <sconce/sconce.hpp>

#include <functional>

namespace sconce::bench {

inline constexpr Size screen{1280, 720};

/// Steps a workload, and submits it to an open view.
using Workload = std::function<void(const View&)>;

/// The peers' pixels run from the top left with y down, so their (x, y) is (x, -y) here.
inline constexpr sconce_camera camera{.x = 640, .y = -360, .zoom = 1};

Workload moving_sprites(const Renderer& renderer, size_t count, int texture_count);
/// The same with one texture, and a value of its own on each sprite.
Workload flashing_sprites(const Renderer& renderer, size_t count);
/// With any occluders, every light has shadows.
Workload moving_lights(const Renderer& renderer, size_t count,
                       std::vector<sconce_occluder2d> occluders = {});
/// Squares of 24 pixels, whose top left corners are within that size.
std::vector<sconce_occluder2d> boxes(size_t count, double width, double height);

/// Looks down on `lit_field`, which fills the picture.
inline constexpr sconce_camera field_camera{
    .flags = SCONCE_CAMERA_3D | SCONCE_CAMERA_ALIASED, .eye = {0, 21, 7}, .forward = {0, -21, -6}};

/// Moving point lights over 576 blocks. docs/3d-lights.md defines these two.
Workload lit_field(const Renderer& renderer, size_t count, bool clustered);
/// Builds the clusters of that many lights, with no device.
std::function<void()> cluster_building(size_t count);

} // namespace sconce::bench
