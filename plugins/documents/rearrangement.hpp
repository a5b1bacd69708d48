#pragma once

#include "json_edits.hpp"
#include "open_file.hpp"
#include "scene_reading.hpp"

namespace sconce::documents {

/// Works out the edits that add, copy, move, rename and remove a scene's nodes, so that each node
/// reference goes on naming the node that it did.
class Rearrangement {
public:
    Rearrangement(Context context, Captures& captures, Json root, std::string file);

    /// The scene as it was. Ask for nodes ahead of any change.
    [[nodiscard]] const SceneReading& before();
    [[nodiscard]] bool has_component(std::string_view name) const;

    /// An `index` past the end adds a last child. The name is made one that no sibling has.
    void add(Json node, const Place& parent, size_t index);
    /// In these three, a node that lies below another of the list goes with that one.
    void duplicate(std::vector<Place> places);
    void remove(std::vector<Place> places);
    /// `index` counts the children as they were.
    void move(std::vector<Place> places, const Place& parent, size_t index);
    void rename(const Place& place, const std::string& name);

    std::vector<Edit> finish();
    /// Where the nodes that were added, moved or renamed have come to be.
    [[nodiscard]] const std::vector<Place>& results() const { return _results; }

private:
    /// A node reference that resolved.
    struct Link {
        Place holder;   ///< Empty for an animation.
        Pointer inside; ///< From the holder to the reference.
        std::string text;
        Referent target;
    };

    void list_links(const Json& nodes, Place& place);
    void note_link(const Place& holder, Pointer inside, const Json* value);
    void copy_links(const Place& from, const Place& to);
    void drop_links_of(const std::vector<Place>& places);
    void mend_links();

    [[nodiscard]] Json& node_at(const Place& place);
    std::vector<Json>& children_of(const Place& parent);
    void insert(const Place& place, Json node);
    void take_out(const Place& place);
    void set(const Place& place, const std::string& key, const Json& value);
    [[nodiscard]] std::string free_name(const Place& parent, std::string name);
    /// Calls `visit(Place&)` with each place that must follow its node.
    template <class Visit>
    void each_place(const Visit& visit);

    Context _context;
    Captures& _captures;
    Json _root;
    std::string _file;
    std::optional<SceneReading> _before;
    std::vector<Link> _links;
    std::vector<Place> _pending; ///< Nodes that wait for their turn.
    std::vector<Place> _results;
    std::vector<Edit> _edits;
    size_t _ids_made = 0;
};

} // namespace sconce::documents
