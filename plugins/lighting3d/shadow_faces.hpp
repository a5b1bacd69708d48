/// The points of view from which shadows are drawn.
#pragma once

#include "light_selection.hpp"

#include <glm/mat3x4.hpp>
#include <glm/vec4.hpp>

#include <array>

namespace sconce::lighting3d {

inline constexpr int32_t cascade_resolution = 1024;

/// It is given in the world, so that it is the same wherever the camera goes.
struct Face {
    glm::vec3 origin{0};
    glm::vec3 right{0};
    glm::vec3 up{0};
    glm::vec3 forward{0};
    float extent = 0;     ///< From its centre to a side; in perspective, at a depth of 1.
    float near_plane = 0; ///< 0 where it has no perspective.
    float depth = 0;

    bool operator==(const Face&) const = default;

    /// From offsets from `eye` to distances along `right`, `up` and `forward`.
    [[nodiscard]] glm::mat3x4 rows(glm::vec3 eye) const;
    /// With the camera's eye and layers. In perspective a depth is stored as `1 - near / depth`.
    [[nodiscard]] sconce_open_space space(const sconce_open_space& camera) const;
};

/// A spot's one face, or a point's in the order +X, -X, +Y, -Y, +Z, -Z. Each is a few texels wider
/// than what it serves, so no filter reads across a seam.
Face face_of(const SeenLight& light, uint32_t number, int32_t resolution);

/// The camera's depths at which cascades start, and then where the last ends.
std::array<float, cascade_count + 1> cascade_depths(const SeenLight& sun,
                                                    const sconce_open_space& camera);

/// Covers a slice of the camera's frustum. Its size does not change as the camera turns, and it
/// moves by whole texels, so edges do not crawl.
Face cascade_of(const SeenLight& sun, uint32_t number, const sconce_open_space& camera);

/// Moves a cascade's start toward the sun, until it holds a box that is given as offsets from
/// `eye`.
void reach_back(Face& cascade, const float* bounds, glm::vec3 eye);

} // namespace sconce::lighting3d
