#pragma once

#include <sconce/assets.h>

namespace sconce::render3d {

/// The meshes Cube, Sphere and Plane. They last while the library does.
const sconce_builtins& builtin_shapes();

} // namespace sconce::render3d
