/// What a camera sees.
#pragma once

#include <sconce/cpp/cameras.hpp>
#include <sconce/draw_queue.h>

#include <array>

namespace sconce::view {

/// The block of `sconce/view.glsl`.
struct ViewBlock {
    std::array<float, 4> axes{};
    std::array<float, 2> center{};
    std::array<float, 2> resolution{};
    float zoom = 0;
    uint32_t display = 0;
    float time = 0;
    uint32_t padding = 0;
};

/// What is wrong with a camera, as a field and a sentence about it; both null where nothing is.
struct CameraFault {
    const char* field = nullptr;
    const char* rule = nullptr;
};
CameraFault judge(const sconce_camera& camera);

/// Where a camera's picture goes in its view.
struct Placement {
    sconce_rect viewport{};
    /// Whether it is drawn apart, in 3D or at a fixed resolution, and then put in the viewport.
    bool apart = false;
    int32_t x = 0; ///< Where the top left of what it is drawn into falls.
    int32_t y = 0;
    int32_t scale = 1;
};

/// Fills in what follows from the camera, for a view of that size.
Placement project(const sconce_camera& camera, uint32_t width, uint32_t height,
                  sconce_open_view& out);

ViewBlock block_for(const sconce_camera& camera, const sconce_open_view& view);

/// Screen points are in the view's own pixels.
std::array<float, 2> to_screen(const sconce_open_view& view, const Placement& placement, double x,
                               double y);
std::array<float, 2> to_world(const sconce_open_view& view, const Placement& placement, double x,
                              double y);

} // namespace sconce::view
