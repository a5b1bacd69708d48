#pragma once

#include <sconce/meshes.h>

#include <vector>

namespace sconce::render3d {

/// The mesh artifact that a host's arrays make. Fails unless they are sound.
std::vector<uint8_t> artifact_of(const sconce_mesh_desc& desc);

} // namespace sconce::render3d
