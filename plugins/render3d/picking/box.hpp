#pragma once

#include <sconce/cpp/mesh_artifact.hpp>

#include <glm/common.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

#include <cfloat>

namespace sconce::render3d::picking {

/// A matrix without its last row.
using Transform = glm::dmat4x3;

inline Transform transform_of(const float* matrix) {
    Transform transform;
    for (int column = 0; column < 4; ++column, matrix += 4) {
        transform[column] = {matrix[0], matrix[1], matrix[2]};
    }
    return transform;
}

inline glm::dvec3 apply(const Transform& transform, const glm::dvec3& point) {
    return transform * glm::dvec4(point, 1);
}

/// Empty at first.
struct Box {
    glm::vec3 low{FLT_MAX};
    glm::vec3 high{-FLT_MAX};

    static Box of(const MeshBounds& bounds) {
        return {{bounds.min[0], bounds.min[1], bounds.min[2]},
                {bounds.max[0], bounds.max[1], bounds.max[2]}};
    }

    [[nodiscard]] bool empty() const { return !(low.x <= high.x); }
    [[nodiscard]] bool holds(const Box& other) const {
        return glm::all(glm::lessThanEqual(low, other.low)) &&
               glm::all(glm::lessThanEqual(other.high, high));
    }

    void add(const glm::vec3& point) { add({point, point}); }
    void add(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    /// As the C calls give bounds.
    void write(float* out) const {
        for (int axis = 0; axis < 3; ++axis) {
            out[axis] = low[axis];
            out[axis + 3] = high[axis];
        }
    }

    /// A box around this one's image, which must not be empty.
    [[nodiscard]] Box moved(const Transform& transform) const {
        const glm::dvec3 centre = apply(transform, (glm::dvec3(low) + glm::dvec3(high)) / 2.0);
        const glm::dvec3 half = (glm::dvec3(high) - glm::dvec3(low)) / 2.0;
        const glm::dvec3 reach = glm::abs(transform[0]) * half.x + glm::abs(transform[1]) * half.y +
                                 glm::abs(transform[2]) * half.z;
        return {centre - reach, centre + reach};
    }
};

} // namespace sconce::render3d::picking
