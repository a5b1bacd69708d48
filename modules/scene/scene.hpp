#pragma once

#include "draw_list.hpp"
#include "fault_log.hpp"
#include "node_index.hpp"
#include "resources.hpp"
#include "shot.hpp"
#include "succession.hpp"

#include <sconce/assets.h>

namespace sconce::scene {

/// When a value is judged, which decides what becomes of a bad one.
enum class Occasion : uint8_t {
    file,  ///< It is reported, left out and kept.
    call,  ///< It fails the call.
    later, ///< After a change to something else. As from a file, but with no warnings.
};

using SharedAsset = std::shared_ptr<const Owned<sconce_asset>>;

/// What a copy of a scene takes as it is.
struct SceneValues {
    std::shared_ptr<Resources> resources;
    std::vector<SharedAsset> assets;         ///< Its own file's, if any, and then its instances'.
    std::shared_ptr<const std::string> text; ///< That stands in for a file of its own.
    /// A held asset keeps its bytes until a reload, and a load must see the files as they are. So
    /// each load asks for artifacts under a number that no other scene has.
    uint32_t edition = 0;
    std::vector<Written> extras; ///< Members of the file that were not understood.
    std::vector<std::string> unread_animations;
    double time = 0;
    uint64_t materials_revision = 0; ///< That its overrides and effects were settled for.
    bool edited = false;             ///< By a call, since it last matched its file.
    bool instance_edited = false;    ///< In a part that a save does not write.
};

/// A tree of nodes, with what they hold and what is derived from them.
class Scene : public SceneValues {
public:
    Scene(Context context, NodePool& nodes, const Catalog& catalog, Document document);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    [[nodiscard]] Context context() const { return _context; }
    [[nodiscard]] const Catalog& catalog() const { return _catalog; }
    [[nodiscard]] const Document& document() const { return _document; }
    [[nodiscard]] const std::string& file() const { return _document.file; }
    [[nodiscard]] Node& root() { return _root; }
    [[nodiscard]] const Node& root() const { return _root; }
    [[nodiscard]] const NodeIndex& index() const { return _index; }
    /// Null for a node that is gone.
    [[nodiscard]] const Node* find(sconce_node node) const {
        const auto* found = _nodes.find(node);
        return found != nullptr ? found->get() : nullptr;
    }
    [[nodiscard]] Origin origin_of(const Node& node) const;

    /// With a `succession`, the node may get a handle that is another scene's until `take_over`.
    Node& add_node(Node& parent, Document& document, std::string name, std::string id,
                   Succession* succession = nullptr);
    /// Removes all below it too.
    void remove_node(Node& node);
    /// Makes the handles that were handed on name this scene's nodes. The old scene is then good
    /// only for destroying.
    void take_over(Scene& old) noexcept;

    void note_edit(const Node& node) {
        edited = true;
        instance_edited = instance_edited || node.document != &_document;
    }
    /// Fails a call for a resource that did not load, and otherwise counts it among the faults.
    void account_for(const Resource& resource, Occasion occasion);

    /// Leaves out, and reports, each component that refers to a node which has been removed.
    void find_lost_targets();
    /// A reference that finds the node now. Gives the node an id where nothing else would do.
    std::string reference_to(sconce_node target);

    DrawList draw_list;
    std::map<uint64_t, Node*> animated; ///< Those with a `motion`, by handle.
    FaultLog faults;
    LastingProblem no_camera;
    LastingProblem lost_camera;
    LastingProblem not_reloaded;
    bool drawing = false;
    bool is_copy = false; ///< It is there to be edited, so falling behind its file is no fault.

    // A frame's own, kept for their storage.
    std::vector<Shot> shots;
    std::vector<sconce_named_value> effect_values;

private:
    void report_lost_targets(const Node& node, Component& component) const;

    Context _context;
    NodePool& _nodes;
    const Catalog& _catalog;
    Document _document;
    Node _root;
    NodeIndex _index;
    /// Those whose handles name another scene's nodes.
    std::vector<std::unique_ptr<Node>> _unlisted;
    bool _nodes_removed = false;
    uint64_t _ids_made = 0;
};

/// Gives the node a document for the nodes that it instances, which come from that of `source`.
Document& open_instance(Node& node, const Document& source);

/// For a reference or a material that the node holds. `text` is what `value` was parsed from.
Resources::Request request_for(const Node& node, const Json& value, std::string_view text,
                               Occasion occasion);

} // namespace sconce::scene
