#pragma once

#include "triangle_tree.hpp"

#include <sconce/meshes.h>

namespace sconce::render3d::picking {

/// A mesh on the CPU, in one pose at a time. Its vertices are moved, and its trees made, only when
/// they are asked for.
class Shape {
public:
    explicit Shape(const MeshArtifact& mesh) : _mesh(mesh), _batches(mesh.batches.size()) {}

    [[nodiscard]] const MeshArtifact& mesh() const { return _mesh; }

    /// Takes the instance's joints and weights. Returns false for one that could not be drawn.
    bool pose(const sconce_mesh_instance& instance);

    /// Holds all of the batch as it is posed, with room to spare. Looks at no vertex.
    [[nodiscard]] Box rough_bounds(size_t batch) const;
    /// Adds the batch's vertices to `box`.
    void add_bounds(size_t batch, const Transform& world, Box& box);
    /// The batch must be of triangles.
    std::optional<Crossing> cross(size_t batch, const Transform& world, const Ray& ray, bool backs);

private:
    struct Batch {
        std::vector<glm::vec3> moved;
        uint64_t moved_for = 0; ///< A `_pose`.
        std::optional<TriangleTree> tree;
        uint64_t fitted_for = 0;
    };

    [[nodiscard]] bool skins(const MeshBatch& batch) const;
    [[nodiscard]] bool morphs(const MeshBatch& batch) const;
    std::span<const glm::vec3> positions(size_t batch);
    void morph(const MeshBatch& batch, std::span<glm::vec3> points) const;
    void skin(const MeshBatch& batch, std::span<glm::vec3> points) const;

    MeshArtifact _mesh;
    std::vector<Batch> _batches;
    std::vector<glm::mat4x3> _joints;
    std::vector<float> _weights;
    uint64_t _pose = 1; ///< Grows when either changes.
};

} // namespace sconce::render3d::picking
