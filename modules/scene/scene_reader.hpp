#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Fills an empty scene from the text of its file. Fails where that is no scene at all; a part in
/// error is reported, left out of drawing and kept for saving.
void read_scene(Scene& scene, const Catalog& catalog, std::string_view text);

} // namespace sconce::scene
