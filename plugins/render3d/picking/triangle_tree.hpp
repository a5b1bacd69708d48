#pragma once

#include "box.hpp"

#include <optional>
#include <vector>

namespace sconce::render3d::picking {

/// In the world, with a direction of length 1.
struct Ray {
    glm::dvec3 origin{};
    glm::dvec3 direction{};
    double reach = 0;

    /// How far along it enters the box, give or take rounding; or infinity.
    [[nodiscard]] double entry(const Box& box) const;
};

struct Crossing {
    uint32_t triangle = 0;
    double distance = 0;
    glm::dvec3 shares{};
    glm::dvec3 normal{}; ///< Out of the front, at any length.
};

/// A batch of triangles, with its vertices wherever they are now.
struct Triangles {
    const MeshArtifact& mesh;
    const MeshBatch& batch;
    std::span<const glm::vec3> positions;

    [[nodiscard]] uint32_t count() const { return batch.index_count / 3; }
    [[nodiscard]] const glm::vec3& corner(uint32_t triangle, uint32_t which) const {
        return positions[mesh.index(batch, size_t{3} * triangle + which)];
    }
};

/// Boxes within boxes, over triangles that are sorted along a Morton curve. Its shape is fixed by
/// their number, so it has no pointers, and follows moved vertices without sorting again.
class TriangleTree {
public:
    explicit TriangleTree(const Triangles& triangles);

    /// For the same triangles, with other positions.
    void refit(const Triangles& triangles);

    /// The nearest within the ray's reach; of equals, the first. `triangles` are those last fitted.
    [[nodiscard]] std::optional<Crossing> cross(const Triangles& triangles, const Transform& world,
                                                Ray ray, bool backs) const;

private:
    class Search;

    std::vector<uint32_t> _order;
    /// A box of the first level is around a run of `_order`, and any other around a run of the
    /// level before. The last level has one.
    std::vector<std::vector<Box>> _levels;
};

} // namespace sconce::render3d::picking
