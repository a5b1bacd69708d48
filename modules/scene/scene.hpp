#pragma once

#include "draw_list.hpp"
#include "node_index.hpp"
#include "resources.hpp"
#include "shot.hpp"

namespace sconce::scene {

/// A tree of nodes, with what they hold and what is derived from them.
class Scene {
public:
    /// `file` is empty for a scene that is made in code.
    Scene(Context context, NodePool& nodes, std::string file);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    [[nodiscard]] Context context() const { return _context; }
    [[nodiscard]] const std::string& file() const { return _document.file; }
    /// The same file, wherever the working directory has gone since.
    [[nodiscard]] const std::string& absolute_file() const { return _document.absolute_file; }
    [[nodiscard]] Node& root() { return _root; }
    [[nodiscard]] const NodeIndex& index() const { return _index; }
    [[nodiscard]] Origin origin_of(const Node& node) const;

    Node& add_node(Node& parent, std::string name, std::string id);
    /// Removes all below it too.
    void remove_node(Node& node);

    /// Leaves out, and reports, each component that refers to a node which has been removed.
    void find_lost_targets();
    /// A reference that finds the node now. Gives the node an id where nothing else would do.
    std::string reference_to(sconce_node target);

    Resources resources;
    DrawList draw_list;
    std::vector<Written> extras; ///< Members of the file that were not understood.
    LastingProblem no_camera;
    LastingProblem lost_camera;
    std::vector<Shot> shots; ///< The frame's, kept for its storage.
    double time = 0;
    bool drawing = false;

private:
    void report_lost_targets(const Node& node, Component& component) const;

    Context _context;
    NodePool& _nodes;
    Document _document;
    Node _root;
    NodeIndex _index;
    bool _nodes_removed = false;
    uint64_t _ids_made = 0;
};

} // namespace sconce::scene
