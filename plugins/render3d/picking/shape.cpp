#include "shape.hpp"

#include <sconce/cpp/values.hpp>

#include <utility>

namespace sconce::render3d::picking {

bool Shape::pose(const sconce_mesh_instance& instance) {
    const size_t joint_count = instance.joint_count > 0 ? _mesh.header.joint_count : 0;
    if (instance.joint_count < joint_count || !all_finite(instance.world) ||
        !all_finite({instance.joints, 16 * joint_count}) ||
        !all_finite({instance.weights, instance.weight_count})) {
        return false;
    }

    bool changed = _joints.size() != joint_count;
    _joints.resize(joint_count);
    for (size_t index = 0; index < joint_count; ++index) {
        const glm::mat4x3 joint(transform_of(instance.joints + 16 * index));
        changed = std::exchange(_joints[index], joint) != joint || changed;
    }

    _weights.resize(_mesh.targets.size());
    for (size_t index = 0; index < _weights.size(); ++index) {
        const float given = index < instance.weight_count ? instance.weights[index] : 0;
        const float weight = instance.weight_count > 0 ? given : _mesh.targets[index].weight;
        changed = std::exchange(_weights[index], weight) != weight || changed;
    }
    _pose += changed ? 1 : 0;
    return true;
}

bool Shape::skins(const MeshBatch& batch) const {
    return !_joints.empty() && batch.has(MeshStream::joints) && batch.has(MeshStream::weights);
}

bool Shape::morphs(const MeshBatch& batch) const {
    return batch.morphs[0] != no_stream &&
           std::any_of(_weights.begin(), _weights.end(), [](float weight) { return weight != 0; });
}

Box Shape::rough_bounds(size_t batch) const {
    const MeshBatch& part = _mesh.batches[batch];
    Box reach{glm::vec3(0), glm::vec3(0)};
    for (size_t index = 0; index < _weights.size(); ++index) {
        const Box target = Box::of(_mesh.targets[index].reach);
        reach.low += glm::min(target.low * _weights[index], target.high * _weights[index]);
        reach.high += glm::max(target.low * _weights[index], target.high * _weights[index]);
    }
    const auto morphed = [&](const Box& box) {
        return Box{box.low + reach.low, box.high + reach.high};
    };
    if (!skins(part)) {
        return morphed(Box::of(part.bounds));
    }

    // A skinned vertex is a mean of the places that its joints would each take it to.
    Box all;
    for (size_t index = 0; index < _joints.size(); ++index) {
        if (const Box box = Box::of(_mesh.joint_bounds[index]); !box.empty()) {
            all.add(morphed(box).moved(Transform(_joints[index])));
        }
    }
    return all;
}

void Shape::morph(const MeshBatch& batch, std::span<glm::vec3> points) const {
    const auto* offsets = reinterpret_cast<const glm::vec3*>(_mesh.morphs.data() + batch.morphs[0]);
    for (const float weight : _weights) {
        for (size_t vertex = 0; weight != 0 && vertex < points.size(); ++vertex) {
            points[vertex] += weight * offsets[vertex];
        }
        offsets += points.size();
    }
}

void Shape::skin(const MeshBatch& batch, std::span<glm::vec3> points) const {
    const auto joints = _mesh.stream<uint16_t>(batch, MeshStream::joints);
    const auto shares = _mesh.stream<float>(batch, MeshStream::weights);
    for (size_t vertex = 0; vertex < points.size(); ++vertex) {
        const glm::vec4 rest(points[vertex], 1);
        glm::vec3 sum(0);
        for (size_t lane = 4 * vertex; lane < 4 * vertex + 4; ++lane) {
            if (shares[lane] != 0) {
                sum += shares[lane] * (_joints[joints[lane]] * rest);
            }
        }
        points[vertex] = sum;
    }
}

std::span<const glm::vec3> Shape::positions(size_t batch) {
    const MeshBatch& part = _mesh.batches[batch];
    const auto rest = _mesh.stream<glm::vec3>(part, MeshStream::position);
    if (!skins(part) && !morphs(part)) {
        return rest;
    }

    Batch& kept = _batches[batch];
    if (kept.moved_for != _pose) {
        kept.moved.assign(rest.begin(), rest.end());
        if (morphs(part)) {
            morph(part, kept.moved);
        }
        if (skins(part)) {
            skin(part, kept.moved);
        }
        kept.moved_for = _pose;
    }
    return kept.moved;
}

void Shape::add_bounds(size_t batch, const Transform& world, Box& box) {
    const Box rough = rough_bounds(batch);
    if (rough.empty() || box.holds(rough.moved(world))) {
        return;
    }

    // A vertex that no index names is not drawn.
    const MeshBatch& part = _mesh.batches[batch];
    const std::span<const glm::vec3> points = positions(batch);
    std::vector<bool> seen(points.size());
    for (size_t place = 0; place < part.index_count; ++place) {
        if (const uint32_t vertex = _mesh.index(part, place); !seen[vertex]) {
            seen[vertex] = true;
            box.add(glm::vec3(apply(world, points[vertex])));
        }
    }
}

std::optional<Crossing> Shape::cross(size_t batch, const Transform& world, const Ray& ray,
                                     bool backs) {
    const MeshBatch& part = _mesh.batches[batch];
    Batch& kept = _batches[batch];
    if (!kept.tree) {
        kept.tree.emplace(
            Triangles{_mesh, part, _mesh.stream<glm::vec3>(part, MeshStream::position)});
    }

    // 0 stands for the mesh at rest.
    const uint64_t wanted = skins(part) || morphs(part) ? _pose : 0;
    const Triangles triangles{_mesh, part, positions(batch)};
    if (std::exchange(kept.fitted_for, wanted) != wanted) {
        kept.tree->refit(triangles);
    }
    return kept.tree->cross(triangles, world, ray, backs);
}

} // namespace sconce::render3d::picking
