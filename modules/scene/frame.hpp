#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Draws the scene's draw list, which must be up to date, through each camera. A camera or a
/// system that fails does not stop the others; the result is the first failure's status.
sconce_status draw_frame(Scene& scene, sconce_scene handle, const sconce_views& views,
                         sconce_view view, const sconce_scene_draw& options);

} // namespace sconce::scene
