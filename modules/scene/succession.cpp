#include "succession.hpp"

namespace sconce::scene {
namespace {

template <class Map>
sconce_node take_first(Map& map, const typename Map::key_type& key) {
    const auto first = map.lower_bound(key);
    return first != map.end() && first->first == key ? map.extract(first).mapped() : sconce_node{};
}

} // namespace

Succession::Succession(const Node& old_root) {
    for (const Node* node = old_root.first_child; node != nullptr;
         node = node->following(old_root)) {
        if (node->id.empty()) {
            _by_path.emplace(node->path, node->handle);
        } else {
            _by_id.insert({{node->document->scope, node->id}, node->handle});
        }
    }
}

sconce_node Succession::claim(const Node& node) {
    const sconce_node by_id = take_first(_by_id, {node.document->scope, node.id});
    return by_id.id != 0 ? by_id : take_first(_by_path, node.path);
}

} // namespace sconce::scene
