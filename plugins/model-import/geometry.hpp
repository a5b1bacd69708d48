/// One primitive's vertices, and what can be worked out from them.
#pragma once

#include <sconce/cpp/digest.hpp>
#include <sconce/cpp/mesh_artifact.hpp>

#include <glm/vec3.hpp>

#include <vector>

namespace sconce::model_import {

using Floats = std::vector<float>;

/// By `MeshStream`. Joints are floats too, until they are written.
inline constexpr std::array<size_t, mesh_stream_count> stream_lanes = {3, 3, 4, 2, 2, 4, 4, 4};

struct Geometry {
    /// Differences in position, normal and tangent, of 3 lanes each.
    using Target = std::array<Floats, morphed_stream_count>;

    MeshMode mode = MeshMode::triangles;
    std::array<Floats, mesh_stream_count> streams; ///< One that is absent is empty.
    std::vector<Target> targets;
    std::vector<uint32_t> indices;

    [[nodiscard]] Floats& operator[](MeshStream stream) {
        return streams[static_cast<size_t>(stream)];
    }
    [[nodiscard]] const Floats& operator[](MeshStream stream) const {
        return streams[static_cast<size_t>(stream)];
    }
    [[nodiscard]] bool has(MeshStream stream) const { return !(*this)[stream].empty(); }
    [[nodiscard]] size_t vertex_count() const { return streams[0].size() / 3; }
    [[nodiscard]] size_t vertex_bytes() const;
    [[nodiscard]] Digest digest() const;
};

inline glm::vec3 vector_at(const Floats& numbers, size_t item, size_t lanes = 3) {
    return {numbers[item * lanes], numbers[item * lanes + 1], numbers[item * lanes + 2]};
}

inline void put_vector(Floats& numbers, size_t item, glm::vec3 vector, size_t lanes = 3) {
    numbers[item * lanes] = vector.x;
    numbers[item * lanes + 1] = vector.y;
    numbers[item * lanes + 2] = vector.z;
}

/// Of length 1, or `fallback` where the vector has no direction.
glm::vec3 direction_of(glm::dvec3 vector, glm::vec3 fallback = {0, 0, 1});

/// The items of `numbers` that `picks` names, in that order. Empty stays empty.
Floats gather(const Floats& numbers, size_t lanes, std::span<const uint32_t> picks);

/// Gives each triangle vertices of its own, with the normal of its face, in each morph target too.
void add_flat_normals(Geometry& geometry);

/// As MikkTSpace does: corners that have the same position, normal and UV, and that are mirrored
/// alike, share the mean of their triangles' tangents, weighted by angle. A vertex on the seam of a
/// mirror is split. The geometry must have normals and `uvs`.
void add_tangents(Geometry& geometry, MeshStream uvs);

/// Joins the vertices that are the same in every stream. There may be no morph targets.
void weld(Geometry& geometry);

} // namespace sconce::model_import
