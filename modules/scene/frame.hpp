#pragma once

#include "scene.hpp"

#include <sconce/scene_trees.h>

namespace sconce::scene {

/// Draws the scene's draw list, which must be up to date, through each camera. A camera or a
/// system that fails does not stop the others; the result is the first failure's status.
sconce_status draw_frame(Scene& scene, sconce_scene handle, const sconce_views& views,
                         sconce_view view, const sconce_scene_draw& options);

/// The same, with `camera` in place of all that would draw into the frame.
sconce_status draw_from_outside(Scene& scene, sconce_scene handle, const sconce_views& views,
                                sconce_view view, const sconce_camera& camera,
                                const sconce_scene_look& look);

/// Null for a camera that draws into the frame.
const Target* target_of(const Component& camera);

} // namespace sconce::scene
