#pragma once

#include "node.hpp"

#include <map>
#include <tuple>

namespace sconce::scene {

/// Finds a scene's nodes by id, path or name, without a walk of the tree.
class NodeIndex {
public:
    /// A node's id, name and parent must not change while it is in the index.
    void add(Node& node);
    void remove(const Node& node);

    /// A scope is that of a `Document`. The outermost also sees into instances, where it has no
    /// match of its own.
    [[nodiscard]] bool has_id(std::string_view id, uint64_t scope = 0) const;

    /// Tries the reference as an id, as a path from the top, then as a name. Null where it
    /// matches no node, or several.
    [[nodiscard]] Node* find(std::string_view reference, uint64_t scope = 0) const;
    /// The same, but fails at `origin` and says which.
    [[nodiscard]] Node& require(std::string_view reference, const Origin& origin,
                                uint64_t scope = 0) const;

    /// The first of the node's id, path and name that finds it from the outermost scope; or null.
    [[nodiscard]] const std::string* reference_to(const Node& node) const;

private:
    /// A name or id, the scope, the parent's handle (0 for ids), and the node's own.
    using Key = std::tuple<std::string_view, uint64_t, uint64_t, uint64_t>;
    using Nodes = std::map<Key, Node*>;

    struct Match {
        Node* node = nullptr;
        bool several = false;
    };

    static Match look_up(const Nodes& nodes, std::string_view text,
                         std::optional<uint64_t> scope = {}, std::optional<uint64_t> parent = {});
    [[nodiscard]] Match follow_path(std::string_view path, uint64_t scope) const;
    [[nodiscard]] Match match(std::string_view reference, uint64_t scope) const;
    [[nodiscard]] std::string suggestion(std::string_view reference, uint64_t scope) const;

    Nodes _ids;
    Nodes _names;
};

} // namespace sconce::scene
