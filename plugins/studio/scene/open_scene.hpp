/// A scene's document and the running scene that follows it, which its tab and the Inspector share.
#pragma once

#include "scene/outline.hpp"
#include "scene/viewpoint.hpp"
#include "session/session.hpp"

#include <sconce/light_reports.h>

#include <unordered_set>

namespace sconce::studio::scene {

/// The environment that a scene's view shows in place of its camera's.
struct EnvironmentChoice {
    std::string component; ///< Empty for none.
    std::string path;      ///< Of its node, as it was last seen.
    sconce_node node{};    ///< Null while it is gone.
};

/// What the view last drew.
struct Showing {
    Viewpoint view;  ///< The editor's own camera.
    bool lit = true; ///< Whether its display takes lights into account.
    sconce_stats stats;
    std::vector<sconce_light_report> lights;
};

class OpenScene {
public:
    /// `environment` outlasts this.
    OpenScene(Session& session, const std::string& path, EnvironmentChoice& environment);
    OpenScene(const OpenScene&) = delete;
    OpenScene& operator=(const OpenScene&) = delete;
    ~OpenScene();

    /// Follows the document, reloads and the session's selection. Call it before a frame is drawn.
    void update();

    [[nodiscard]] Session& session() const { return _session; }
    [[nodiscard]] const std::string& path() const { return _path; }
    [[nodiscard]] const sconce_scene_trees& trees() const { return _trees; }
    /// Null until the file has loaded once.
    [[nodiscard]] sconce_scene handle() const { return _scene; }
    /// Whether the file cannot be loaded, so that the scene is an earlier one and takes no edits.
    [[nodiscard]] bool broken() const { return _broken; }
    [[nodiscard]] const Outline& outline() const { return _outline; }
    /// Grows with each new outline.
    [[nodiscard]] uint64_t revision() const { return _revision; }
    /// Grows with all that may change the picture.
    [[nodiscard]] uint64_t changes() const { return _changes; }

    [[nodiscard]] sconce_node_info info(sconce_node node) const;
    /// How often a node has been asked about since the last `update`.
    [[nodiscard]] size_t work() const { return _work; }
    /// A property as it is written or previewed; null where there is none.
    [[nodiscard]] Json get(sconce_node node, const std::string& property) const;
    /// Copies a field as its plugin holds it. Returns whether the component is there and valid.
    template <class Value>
    bool read(sconce_node node, const char* component, const char* field, Value& out) const {
        return read_bytes(node, component, field, &out, sizeof out);
    }

    /// Those that the file has for a node, by their place in its "animations".
    [[nodiscard]] const std::map<size_t, Json>& animations(sconce_node node) const;

    /// The last one leads.
    [[nodiscard]] const std::vector<sconce_node>& selected() const { return _selected; }
    [[nodiscard]] bool is_selected(sconce_node node) const { return _chosen.contains(node.id); }
    /// The selected nodes of the file that lie below no other of them.
    [[nodiscard]] std::vector<sconce_node> selected_tops() const;
    void select(const std::vector<sconce_node>& nodes);
    void toggle(sconce_node node);

    /// Shows a value without editing the document, which in a large scene is too slow for each
    /// frame of a drag. Returns whether it is valid; `refusal` says why not. Here and in
    /// `commit`, a pose that has keys takes them along.
    bool preview(sconce_node node, const std::string& property, const Json& value);
    /// Adds a value to those that `commit` writes, valid or not. Nothing removes the property,
    /// which may also be a JSON Pointer into the file.
    void propose(sconce_node node, const std::string& property, std::optional<Json> value);
    [[nodiscard]] bool has_pending() const { return !_pending.empty(); }
    [[nodiscard]] const std::string& refusal() const { return _refusal; }
    /// Writes all that is pending as one edit.
    void commit();
    void cancel();

    /// Runs `node VERB` on the file, and selects the nodes that it gives.
    Outcome run(std::string_view verb, Json arguments);
    /// The pointers of `selected_tops`, as the argument "nodes".
    [[nodiscard]] Json selection_arguments() const;
    [[nodiscard]] std::string pointer(sconce_node node) const;

    [[nodiscard]] const EnvironmentChoice& environment() const { return _environment; }
    /// A null node ends the preview.
    void preview_environment(sconce_node node, std::string component);

    Showing showing;

private:
    /// A row, and a property of its node. The last in the file comes first.
    using Key = std::pair<size_t, std::string>;

    bool read_bytes(sconce_node node, const char* component, const char* field, void* out,
                    size_t size) const;
    [[nodiscard]] bool takes_edits() const;
    void load();
    /// Returns whether there is a new outline.
    bool settle(bool anew);
    void list_animations();
    /// The entry of `animations` that decides the property, or null.
    [[nodiscard]] const std::pair<const size_t, Json>* keyed(sconce_node node,
                                                             std::string_view property) const;
    bool show(sconce_node node, const std::string& property, const Json& value);
    bool show_keys(size_t row, Json animation, const Json& value);
    void follow_selection();
    void follow_environment(const Outline& before);
    [[nodiscard]] sconce_node node_at(std::string_view pointer) const;

    Session& _session;
    std::string _path;
    Document& _document;
    EnvironmentChoice& _environment;
    const sconce_scenes& _scenes;
    const sconce_scene_trees& _trees;
    Owned<sconce_scene> _scene;
    Outline _outline;
    std::unordered_map<uint64_t, std::map<size_t, Json>> _animations;
    bool _broken = false;
    bool _awaits_reload = false;

    uint64_t _document_revision = 0;
    uint64_t _reloads = 0;
    uint64_t _tree_revision = 0;
    uint64_t _revision = 0;
    uint64_t _changes = 0;
    mutable size_t _work = 0;

    std::vector<sconce_node> _selected;
    std::unordered_set<uint64_t> _chosen;
    std::vector<std::string> _pointers; ///< The session's, when `_selected` was last in step.

    std::map<Key, std::optional<Json>, std::greater<>> _pending;
    std::map<Key, Json> _originals; ///< Whole components and animations, before their previews.
    std::string _refusal;
};

/// The scene at `path`, if it has a tab.
OpenScene* find_open_scene(Session& session, std::string_view path);

} // namespace sconce::studio::scene
