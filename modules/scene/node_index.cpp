#include "node_index.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::scene {

void NodeIndex::add(Node& node) {
    const uint64_t scope = node.document->scope;
    if (!node.id.empty()) {
        _ids.emplace(Key{node.id, scope, 0, node.handle.id}, &node);
    }
    if (!node.name.empty()) {
        _names.emplace(Key{node.name, scope, node.parent->handle.id, node.handle.id}, &node);
    }
}

void NodeIndex::remove(const Node& node) {
    const uint64_t scope = node.document->scope;
    _ids.erase({node.id, scope, 0, node.handle.id});
    _names.erase({node.name, scope, node.parent->handle.id, node.handle.id});
}

bool NodeIndex::has_id(std::string_view id, uint64_t scope) const {
    return look_up(_ids, id, scope).node != nullptr;
}

NodeIndex::Match NodeIndex::look_up(const Nodes& nodes, std::string_view text,
                                    std::optional<uint64_t> scope, std::optional<uint64_t> parent) {
    const auto fits = [&](Nodes::const_iterator entry) {
        return entry != nodes.end() && std::get<0>(entry->first) == text &&
               (!scope || std::get<1>(entry->first) == *scope) &&
               (!parent || std::get<2>(entry->first) == *parent);
    };

    const auto first = nodes.lower_bound({text, scope.value_or(0), parent.value_or(0), 0});
    return fits(first) ? Match{first->second, fits(std::next(first))} : Match{};
}

NodeIndex::Match NodeIndex::follow_path(std::string_view path, uint64_t scope) const {
    for (uint64_t parent = scope;;) {
        const size_t slash = path.find('/');
        const std::string_view name = path.substr(0, slash);

        // What a node instances lies in the scope that has its handle.
        Match step = look_up(_names, name, scope, parent);
        if (step.node == nullptr) {
            step = look_up(_names, name, parent, parent);
        }
        if (step.node == nullptr || step.several || slash == std::string_view::npos) {
            return step;
        }

        parent = step.node->handle.id;
        scope = step.node->document->scope;
        path.remove_prefix(slash + 1);
    }
}

NodeIndex::Match NodeIndex::match(std::string_view reference, uint64_t scope) const {
    Match found = look_up(_ids, reference, scope);
    if (found.node == nullptr) {
        found = follow_path(reference, scope);
    }
    if (found.node == nullptr) {
        found = look_up(_names, reference, scope);
    }
    if (found.node != nullptr || scope != 0) {
        return found;
    }

    found = look_up(_ids, reference);
    return found.node != nullptr ? found : look_up(_names, reference);
}

Node* NodeIndex::find(std::string_view reference, uint64_t scope) const {
    const Match found = match(reference, scope);
    return found.several ? nullptr : found.node;
}

Node& NodeIndex::require(std::string_view reference, const Origin& origin, uint64_t scope) const {
    const Match found = match(reference, scope);
    if (found.node == nullptr) {
        fail({.code = "SCN005",
              .message = fmt::format("no node has the id, path or name '{}'", reference),
              .fix = suggestion(reference, scope),
              .origin = origin,
              .status = SCONCE_NOT_FOUND});
    }
    if (found.several) {
        fail({.code = "SCN005",
              .message = fmt::format("'{}' matches more than one node", reference),
              .fix = "Write the node's whole path, or give it a name or an \"id\" of its own.",
              .origin = origin});
    }
    return *found.node;
}

const std::string* NodeIndex::reference_to(const Node& node) const {
    for (const std::string* reference : {&node.id, &node.path, &node.name}) {
        if (find(*reference) == &node) {
            return reference;
        }
    }
    return nullptr;
}

std::string NodeIndex::suggestion(std::string_view reference, uint64_t scope) const {
    // A large scene with many bad references must not take quadratic time.
    constexpr size_t most_candidates = 128;

    std::vector<std::string_view> candidates;
    auto entry = _names.begin();
    for (size_t seen = 0; entry != _names.end() && seen < most_candidates; ++entry, ++seen) {
        const Node& node = *entry->second;
        const bool by_path = scope == 0 && reference.find('/') != std::string_view::npos;
        if (scope == 0 || scope == node.document->scope) {
            candidates.emplace_back(by_path ? node.path : node.name);
        }
    }

    const std::string_view nearest = nearest_name(reference, candidates);
    return nearest.empty() ? "" : fmt::format("Did you mean '{}'?", nearest);
}

} // namespace sconce::scene
