#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sconce::model_import {

/// Twice its area, along the side from which it is anticlockwise.
glm::dvec3 area_vector(std::span<const glm::vec3> corners);

/// Appends n - 2 triangles that are wound as the polygon is, as places in `corners`. It may be
/// concave, and may touch itself, as it does along the cut to a hole. What is left of one that
/// crosses itself, or that would take too long, becomes a fan.
void triangulate(std::span<const glm::vec3> corners, std::vector<uint32_t>& out);

} // namespace sconce::model_import
