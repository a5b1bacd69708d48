#pragma once

#include "scene_files.hpp"

namespace sconce::scene {

/// Fills an empty scene from its asset, at time 0. Fails where that is no scene at all; a part in
/// error is reported, left out of drawing and kept for saving. The last two are for a reload.
void read_scene(Scene& scene, const SharedAsset& asset, NextVersion next = {},
                Succession* succession = nullptr);

} // namespace sconce::scene
