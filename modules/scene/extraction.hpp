/// What a system is handed, and the calls by which it looks at the rest of the scene.
#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// With no view and no camera.
sconce_extraction extraction_for(Scene& scene, sconce_scene handle, const DrawList::Call& call);

/// Has the systems pose their nodes, once the draw list is up to date. Returns the first failure.
sconce_status pose_nodes(Scene& scene, sconce_scene handle);

} // namespace sconce::scene
