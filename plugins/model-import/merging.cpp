#include "merging.hpp"

#include <algorithm>

namespace sconce::model_import {
namespace {

glm::mat4 matrix_of(const Node& node) {
    glm::mat4 matrix = glm::mat4_cast(node.rotation);
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= node.scale[axis];
    }
    matrix[3] = glm::vec4(node.position, 1);
    return matrix;
}

void apply_morphs(Geometry& geometry, std::span<const float> weights) {
    for (size_t target = 0; target < geometry.targets.size(); ++target) {
        for (size_t stream = 0; stream < morphed_stream_count; ++stream) {
            const Floats& differences = geometry.targets[target][stream];
            Floats& values = geometry.streams[stream];
            const size_t lanes = stream_lanes[stream];
            for (size_t vertex = 0; vertex < differences.size() / 3; ++vertex) {
                put_vector(values, vertex,
                           vector_at(values, vertex, lanes) +
                               vector_at(differences, vertex) * weights[target],
                           lanes);
            }
        }
    }
    geometry.targets.clear();
}

/// With no joints, it only brings normals and tangents back to a length of 1.
void apply_skin(Geometry& geometry, std::span<const glm::mat4> joints) {
    Floats& positions = geometry[MeshStream::position];
    Floats& normals = geometry[MeshStream::normal];
    Floats& tangents = geometry[MeshStream::tangent];
    for (size_t vertex = 0; vertex < geometry.vertex_count(); ++vertex) {
        glm::mat4 matrix(joints.empty() ? 1.0F : 0.0F);
        for (size_t at = vertex * 4; at < vertex * 4 + 4 && !joints.empty(); ++at) {
            matrix += joints[static_cast<size_t>(geometry[MeshStream::joints][at])] *
                      geometry[MeshStream::weights][at];
        }

        const glm::dmat3 linear(matrix);
        put_vector(positions, vertex, matrix * glm::vec4(vector_at(positions, vertex), 1));
        if (!normals.empty()) {
            put_vector(normals, vertex,
                       direction_of(glm::dvec3(vector_at(normals, vertex)) * glm::inverse(linear)));
        }
        if (!tangents.empty()) {
            put_vector(tangents, vertex,
                       direction_of(linear * glm::dvec3(vector_at(tangents, vertex, 4))), 4);
        }
    }
}

void add_pieces(Source& source, const Model& model, std::span<const glm::mat4> worlds, size_t place,
                std::vector<Piece>& pieces) {
    const Node& node = model.nodes[place];
    std::vector<glm::mat4> joints(node.skin ? model.skins[*node.skin].joints.size() : 0);
    source.spend(joints.size() * sizeof(glm::mat4));
    for (size_t joint = 0; joint < joints.size(); ++joint) {
        const Skin& skin = model.skins[*node.skin];
        joints[joint] = worlds[skin.joints[joint]] * skin.inverse_binds[joint];
    }
    const bool morphs = std::any_of(node.weights.begin(), node.weights.end(),
                                    [](float weight) { return weight != 0; });

    for (const auto& [geometry, material] :
         node.mesh ? model.meshes[*node.mesh].primitives : std::span<const Primitive>()) {
        source.spend(2 * sizeof(Piece));
        Piece& piece = pieces.emplace_back(Piece{geometry, material, worlds[place]});
        const bool skinned = node.skin && geometry->has(MeshStream::joints);
        if (morphs || skinned) {
            source.spend(geometry->vertex_count() * geometry->vertex_bytes() +
                         geometry->indices.size() * sizeof(uint32_t));
            Geometry posed = *geometry;
            apply_morphs(posed, node.weights);
            apply_skin(posed, skinned ? joints : std::span<const glm::mat4>());
            piece.geometry = std::make_shared<const Geometry>(std::move(posed));
            piece.transform = skinned ? glm::mat4(1) : piece.transform;
        }
    }
}

} // namespace

std::vector<size_t> nodes_in_scene(const Model& model) {
    std::vector<size_t> order;
    std::vector<size_t> open(model.roots.rbegin(), model.roots.rend());
    while (!open.empty()) {
        const Node& node = model.nodes[order.emplace_back(open.back())];
        open.pop_back();
        open.insert(open.end(), node.children.rbegin(), node.children.rend());
    }
    return order;
}

std::vector<Piece> pieces_of(const Mesh& mesh, float scale) {
    std::vector<Piece> pieces;
    pieces.reserve(mesh.primitives.size());
    for (const auto& [geometry, material] : mesh.primitives) {
        pieces.push_back({geometry, material, glm::mat4(glm::mat3(scale))});
    }
    return pieces;
}

std::vector<Piece> pieces_of_scene(Source& source, const Model& model, float scale) {
    std::vector<Piece> pieces;
    for (const Mesh& mesh : model.nodes.empty() ? model.meshes : std::span<const Mesh>()) {
        const std::vector<Piece> more = pieces_of(mesh, scale);
        pieces.insert(pieces.end(), more.begin(), more.end());
    }

    const std::vector<size_t> order = nodes_in_scene(model);
    std::vector<glm::mat4> worlds(model.nodes.size(), glm::mat4(1));
    for (const size_t place : order) {
        const Node& node = model.nodes[place];
        worlds[place] =
            (node.parent ? worlds[*node.parent] : glm::mat4(glm::mat3(scale))) * matrix_of(node);
    }

    for (const size_t place : order) {
        add_pieces(source, model, worlds, place, pieces);
    }
    return pieces;
}

} // namespace sconce::model_import
