#pragma once

#include <filesystem>

namespace sconce::art {

/// Writes `cube.obj`, which is one unit across and has rounded edges.
void write_cube(const std::filesystem::path& folder);

/// Writes one model as `lantern.gltf` with `lantern.bin`, and as `lantern.glb`. The first refers to
/// the folder's `enamel.png`, and the second holds it.
void write_lantern(const std::filesystem::path& folder);

} // namespace sconce::art
