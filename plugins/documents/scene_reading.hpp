#pragma once

#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/scene_trees.h>

#include <optional>

namespace sconce::documents {

/// A node in a scene's file: its index among its siblings, at each depth. Empty is the scene.
using Place = std::vector<size_t>;

/// Of a node.
std::string pointer_to(const Place& place);
bool is_within(const Place& place, const Place& top);

/// What a node reference names: a node of the file, or one that it instances.
struct Referent {
    Place place;
    std::string below; ///< The rest of an instanced node's path, from its slash on.

    bool operator==(const Referent&) const = default;
};

/// A scene's JSON as the scene module reads it. Its faults are not reported.
class SceneReading {
public:
    SceneReading(Context context, Captures& captures, const Json& root, const std::string& file);

    /// Fails unless `name`, a node reference or a JSON Pointer, is that of a node in the file.
    [[nodiscard]] Place require(const std::string& name) const;
    [[nodiscard]] std::optional<Referent> find(const std::string& reference) const;
    /// Empty where only an id, which it lacks, would single it out.
    [[nodiscard]] std::string reference_to(const Referent& referent) const;

    [[nodiscard]] sconce_pose pose_of(const Place& place) const;
    /// The pose that leaves a node where it is in the world, below another parent.
    [[nodiscard]] sconce_pose pose_below(const Place& place, const Place& parent) const;

private:
    [[nodiscard]] sconce_node_info info_of(sconce_node node) const;
    [[nodiscard]] sconce_node node_at(const Place& place) const;
    [[nodiscard]] Referent referent_of(sconce_node node) const;

    const sconce_scenes& _scenes;
    const sconce_scene_trees& _trees;
    std::string _file;
    Owned<sconce_scene> _scene;
};

} // namespace sconce::documents
