#include "node_index.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::scene {

void NodeIndex::add(Node& node) {
    if (!node.id.empty()) {
        _ids.emplace(Key{node.id, 0, node.handle.id}, &node);
    }
    if (!node.name.empty()) {
        _names.emplace(Key{node.name, node.parent->handle.id, node.handle.id}, &node);
    }
}

void NodeIndex::remove(const Node& node) {
    _ids.erase({node.id, 0, node.handle.id});
    _names.erase({node.name, node.parent->handle.id, node.handle.id});
}

bool NodeIndex::has_id(std::string_view id) const {
    return look_up(_ids, id).node != nullptr;
}

NodeIndex::Match NodeIndex::look_up(const Entries& entries, std::string_view text,
                                    std::optional<uint64_t> parent) {
    const auto fits = [&](Entries::const_iterator entry) {
        return entry != entries.end() && std::get<0>(entry->first) == text &&
               (!parent || std::get<1>(entry->first) == *parent);
    };

    const auto first = entries.lower_bound({text, parent.value_or(0), 0});
    return fits(first) ? Match{first->second, fits(std::next(first))} : Match{};
}

NodeIndex::Match NodeIndex::follow_path(std::string_view path) const {
    for (uint64_t parent = 0;;) {
        const size_t slash = path.find('/');
        const Match step = look_up(_names, path.substr(0, slash), parent);
        if (step.node == nullptr || step.several || slash == std::string_view::npos) {
            return step;
        }
        parent = step.node->handle.id;
        path.remove_prefix(slash + 1);
    }
}

NodeIndex::Match NodeIndex::match(std::string_view reference) const {
    Match found = look_up(_ids, reference);
    if (found.node == nullptr) {
        found = follow_path(reference);
    }
    return found.node != nullptr ? found : look_up(_names, reference);
}

Node* NodeIndex::find(std::string_view reference) const {
    const Match found = match(reference);
    return found.several ? nullptr : found.node;
}

Node& NodeIndex::require(std::string_view reference, const Origin& origin) const {
    const Match found = match(reference);
    if (found.node == nullptr) {
        fail({.code = "SCN005",
              .message = fmt::format("no node has the id, path or name '{}'", reference),
              .fix = suggestion(reference),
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

std::string NodeIndex::suggestion(std::string_view reference) const {
    // A large scene with many bad references must not take quadratic time.
    constexpr size_t most_candidates = 128;

    std::vector<std::string_view> candidates;
    for (auto entry = _names.begin(); entry != _names.end() && candidates.size() < most_candidates;
         ++entry) {
        const Node& node = *entry->second;
        candidates.emplace_back(reference.find('/') != std::string_view::npos ? node.path
                                                                              : node.name);
    }

    const std::string_view nearest = nearest_name(reference, candidates);
    return nearest.empty() ? "" : fmt::format("Did you mean '{}'?", nearest);
}

} // namespace sconce::scene
