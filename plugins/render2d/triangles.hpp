/// From meshes to records, one for each triangle.
#pragma once

#include "packing.hpp"

namespace sconce::render2d {

/// Three texture coordinates, then three colours.
using TriangleShape = std::array<float, 18>;

size_t triangle_count(const sconce_mesh2d& mesh);

/// What is wrong with a mesh, as a field and a sentence; both null where nothing is.
std::pair<const char*, const char*> judge(const sconce_mesh2d& mesh);

/// Fills in the points and the shape of one triangle of a valid mesh. Returns false, and leaves the
/// shape alone, if it does not touch `bounds`.
bool pack_triangle(const sconce_mesh2d& mesh, size_t triangle, const std::array<float, 4>& bounds,
                   SpriteRecord& record, TriangleShape& shape);

} // namespace sconce::render2d
