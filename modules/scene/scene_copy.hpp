#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Fills an empty scene of the same file with the original's nodes, values, tracks and time. The
/// two share textures and materials, and nothing that a call can change.
void copy_scene(const Scene& original, Scene& copy);

} // namespace sconce::scene
