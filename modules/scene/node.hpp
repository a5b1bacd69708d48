#pragma once

#include "component.hpp"
#include "document.hpp"
#include "effect.hpp"
#include "track.hpp"

#include <sconce/cpp/handles.hpp>

#include <optional>

namespace sconce::scene {

class Scene;

/// What a copy of a node takes as it is.
struct NodeValues {
    std::string path; ///< For diagnostics. A long one is cut at its start.

    sconce_pose pose;
    std::optional<float> angle; ///< Where the rotation was given as one number.
    std::optional<sconce_pose> previous_pose;
    uint32_t layers = 1;
    bool sort_y = false;
    bool enabled = true;
    std::vector<Component> components;
    Entries overrides;
    std::optional<PostProcess> post;
    std::string instance_reference; ///< As JSON.

    std::vector<Written> extras; ///< Members that were not understood, and do no harm.
    std::vector<Written> faults; ///< Bad values, which leave the node and its subtree out.
    std::string unread;          ///< The whole value, where it is not an object.
};

/// Nodes are linked, and owned by a pool, so that no walk or destructor recurses.
struct Node : NodeValues {
    sconce_node handle{}; ///< Null for a scene's root, which stands above its top nodes.
    Scene* scene = nullptr;
    Document* document = nullptr; ///< That it is written in.
    Node* parent = nullptr;
    Node* first_child = nullptr;
    Node* last_child = nullptr;
    Node* previous = nullptr;
    Node* next = nullptr;
    uint32_t depth = 0;
    uint32_t children_added = 0;

    std::string name;
    std::string id;
    std::unique_ptr<Document> instance; ///< That of the nodes which it instances.
    std::unique_ptr<Motion> motion;

    uint32_t slot = 0; ///< Belongs to the draw list.

    [[nodiscard]] bool shown() const { return enabled && faults.empty(); }
    [[nodiscard]] const sconce_pose& current_pose() const { return motion ? motion->pose : pose; }
    [[nodiscard]] bool has_overrides() const {
        return std::any_of(overrides.begin(), overrides.end(),
                           [](const Entry& entry) { return entry.authored(); });
    }

    [[nodiscard]] std::span<const Track> tracks() const {
        return motion ? motion->tracks : std::span<const Track>();
    }
    [[nodiscard]] std::span<Effect> effects() { return post ? post->effects : std::span<Effect>(); }
    [[nodiscard]] std::span<const Effect> effects() const {
        return post ? post->effects : std::span<const Effect>();
    }

    /// The next node below `top`, in tree order, that is not below this one; or null.
    [[nodiscard]] Node* after_subtree(const Node& top) const {
        const Node* node = this;
        while (node != &top && node->next == nullptr) {
            node = node->parent;
        }
        return node != &top ? node->next : nullptr;
    }

    /// The next node below `top` in tree order, or null.
    [[nodiscard]] Node* following(const Node& top) const {
        return first_child != nullptr ? first_child : after_subtree(top);
    }
};

/// It holds pointers, so that a reload can put another node under a handle.
using NodePool = Pool<sconce_node, std::unique_ptr<Node>>;

} // namespace sconce::scene
