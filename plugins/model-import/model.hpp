/// What a model's file holds, whatever its format. Every index in it has been checked.
#pragma once

#include "geometry.hpp"
#include "materials.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include <memory>

namespace sconce::model_import {

struct Primitive {
    std::shared_ptr<const Geometry> geometry; ///< Never empty. Several may share one.
    int32_t material = -1;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
    Floats weights; ///< One for each morph target. A primitive may lack the last ones.
    std::vector<std::string> target_names;
    uint32_t joint_count = 0; ///< The least that a skin for it must have.
};

struct Skin {
    std::vector<size_t> joints;
    std::vector<glm::mat4> inverse_binds; ///< One for each joint.
};

struct Node {
    std::string name;
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    std::optional<size_t> parent;
    std::vector<size_t> children;

    std::optional<size_t> mesh;
    std::optional<size_t> skin;
    Floats weights; ///< One for each of its mesh's morph targets.
    /// Its camera and its light, as in a scene. Few nodes have any.
    std::shared_ptr<const Json> camera;
    std::shared_ptr<const Json> light;
};

struct Channel {
    size_t node = 0;
    ClipProperty property = ClipProperty::position;
    ClipInterpolation interpolation = ClipInterpolation::linear;
    uint32_t lanes = 3;
    std::shared_ptr<const Floats> times;
    std::shared_ptr<const Floats> values;
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;
};

struct Model {
    Library library;
    std::vector<Mesh> meshes;

    /// Without one, as in an OBJ, there are no nodes, and the meshes are not sub-assets.
    bool has_hierarchy = false;
    std::vector<Node> nodes;
    size_t source_node_count = 0; ///< Instancing adds others.
    std::vector<size_t> roots;    ///< Of the scene that is imported.
    std::vector<Skin> skins;
    std::vector<Animation> animations;
};

} // namespace sconce::model_import
