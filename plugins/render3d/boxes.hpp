/// Boxes whose sides lie along the axes.
#pragma once

#include <sconce/cpp/mesh_artifact.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace sconce::render3d {

struct Box {
    glm::vec3 center{0};
    glm::vec3 reach{0}; ///< From the centre to the sides.

    static Box between(glm::vec3 least, glm::vec3 most) {
        return {0.5F * least + 0.5F * most, 0.5F * most - 0.5F * least};
    }
    static Box of(const MeshBounds& bounds) {
        return between({bounds.min[0], bounds.min[1], bounds.min[2]},
                       {bounds.max[0], bounds.max[1], bounds.max[2]});
    }

    /// The box around this one, once a matrix has moved it.
    [[nodiscard]] Box moved_by(const glm::mat4x3& matrix) const {
        return {matrix * glm::vec4(center, 1), glm::abs(matrix[0]) * reach.x +
                                                   glm::abs(matrix[1]) * reach.y +
                                                   glm::abs(matrix[2]) * reach.z};
    }

    /// Whether it lies wholly behind a plane, by more than `margin`.
    [[nodiscard]] bool behind(const float* plane, float margin) const {
        const glm::vec3 normal(plane[0], plane[1], plane[2]);
        return glm::dot(normal, center) + glm::dot(glm::abs(normal), reach) + plane[3] < -margin;
    }
};

} // namespace sconce::render3d
