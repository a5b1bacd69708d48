#pragma once

#include "node.hpp"

namespace sconce::scene {

/// Hands the handles of a scene's nodes on to those of its next version, each once.
class Succession {
public:
    explicit Succession(const Node& old_root);

    /// The handle of the old node with this one's id, or else of one with its path and no id; or
    /// null. Of several with one path, the first comes first.
    sconce_node claim(const Node& node);

private:
    std::multimap<std::pair<uint64_t, std::string_view>, sconce_node> _by_id; ///< In its scope.
    std::multimap<std::string_view, sconce_node> _by_path;
};

} // namespace sconce::scene
