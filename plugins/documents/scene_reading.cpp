#include "scene_reading.hpp"

#include "json_edits.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

namespace sconce::documents {
namespace {

glm::dmat4 matrix_of(const sconce_pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(w, x, y, z)));
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= pose.scale[axis];
        matrix[3][axis] = pose.position[axis];
    }
    return matrix;
}

/// Keeps the signs of the scale of `old`, as far as it can. A shear is lost.
sconce_pose pose_from(glm::dmat4 matrix, const sconce_pose& old) {
    glm::dvec3 signs(std::copysign(1, old.scale[0]), std::copysign(1, old.scale[1]),
                     std::copysign(1, old.scale[2]));
    signs.x *= glm::determinant(matrix) * signs.x * signs.y * signs.z < 0 ? -1 : 1;

    sconce_pose pose = old;
    bool flat = false;
    for (int axis = 0; axis < 3; ++axis) {
        const double scale = signs[axis] * glm::length(matrix[axis]);
        pose.position[axis] = static_cast<float>(matrix[3][axis]);
        pose.scale[axis] = static_cast<float>(scale);
        matrix[axis] /= scale;
        flat = flat || scale == 0;
    }
    if (!flat) {
        const glm::quat turn = glm::normalize(glm::quat_cast(matrix));
        const std::array lanes{turn.x, turn.y, turn.z, turn.w};
        std::copy(lanes.begin(), lanes.end(), pose.rotation);
    }
    return pose;
}

} // namespace

std::string pointer_to(const Place& place) {
    std::string pointer;
    for (const size_t index : place) {
        pointer += fmt::format("/{}/{}", pointer.empty() ? "nodes" : "children", index);
    }
    return pointer;
}

bool is_within(const Place& place, const Place& top) {
    return place.size() >= top.size() && std::equal(top.begin(), top.end(), place.begin());
}

SceneReading::SceneReading(Context context, Captures& captures, const Json& root,
                           const std::string& file)
    : _scenes(context.require<sconce_scenes>()), _trees(context.require<sconce_scene_trees>()),
      _file(file) {
    std::vector<Problem> problems;
    if (!captures.collect(problems, [&] {
            _scene =
                own(_scenes, _scenes.parse, _scenes.destroy, root.dump().c_str(), file.c_str());
        })) {
        Problem& cause = problems.back();
        cause.origin = {.file = file};
        fail(cause);
    }
}

sconce_node_info SceneReading::info_of(sconce_node node) const {
    sconce_node_info info;
    check(_trees.describe(_trees.self, node, &info));
    return info;
}

sconce_node SceneReading::node_at(const Place& place) const {
    sconce_node node{};
    check(_trees.node_at(_trees.self, _scene, pointer_to(place).c_str(), &node));
    return node;
}

Referent SceneReading::referent_of(sconce_node node) const {
    Referent referent;
    for (sconce_node_info info = info_of(node); (info.flags & SCONCE_NODE_INSTANCED) != 0;
         info = info_of(node)) {
        referent.below.insert(0, fmt::format("/{}", info.name));
        node = info.parent;
    }

    std::string pointer;
    check(_trees.pointer(_trees.self, node, append_to(pointer)));
    const Pointer tokens = parse_pointer(pointer);
    for (size_t at = 1; at < tokens.size(); at += 2) {
        referent.place.push_back(std::stoul(tokens[at]));
    }
    return referent;
}

Place SceneReading::require(const std::string& name) const {
    sconce_node node{};
    if (!name.starts_with("/nodes/")) {
        check(_scenes.find_node(_scenes.self, _scene, name.c_str(), &node));
    } else if (_trees.node_at(_trees.self, _scene, name.c_str(), &node) != SCONCE_OK) {
        fail({.code = "AST102",
              .message = fmt::format("there is no node at {}", name),
              .origin = {.file = _file},
              .status = SCONCE_NOT_FOUND});
    }

    Referent referent = referent_of(node);
    if (!referent.below.empty()) {
        fail({.code = "AST110",
              .message = fmt::format("'{}' comes from an instance", name),
              .fix = fmt::format("Change it in {}, or name the node that instances it.",
                                 info_of(node).file),
              .origin = {.file = _file}});
    }
    return std::move(referent.place);
}

std::optional<Referent> SceneReading::find(const std::string& reference) const {
    sconce_node node{};
    return _trees.find(_trees.self, _scene, reference.c_str(), &node) == SCONCE_OK
               ? std::optional(referent_of(node))
               : std::nullopt;
}

std::string SceneReading::reference_to(const Referent& referent) const {
    const sconce_node node = node_at(referent.place);
    if (!referent.below.empty()) {
        return info_of(node).path + referent.below;
    }
    std::string reference;
    _trees.reference(_trees.self, node, append_to(reference));
    return reference;
}

sconce_pose SceneReading::pose_of(const Place& place) const {
    return info_of(node_at(place)).pose;
}

sconce_pose SceneReading::pose_below(const Place& place, const Place& parent) const {
    const auto world_of = [&](Place at) {
        glm::dmat4 world(1);
        for (; !at.empty(); at.pop_back()) {
            world = matrix_of(pose_of(at)) * world;
        }
        return world;
    };

    const glm::dmat4 above = world_of(parent);
    const bool stays = above == world_of({place.begin(), place.end() - 1});
    return stays || glm::determinant(above) == 0
               ? pose_of(place)
               : pose_from(glm::inverse(above) * world_of(place), pose_of(place));
}

} // namespace sconce::documents
