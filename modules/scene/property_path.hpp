/// Following property paths: "position", "Sprite", "Sprite.tint".
#pragma once

#include "scene.hpp"

namespace sconce::scene {

struct SplitPath {
    std::string_view component;
    std::optional<std::string_view> rest; ///< What follows the first full stop.
};

struct FieldPath {
    size_t component = 0; ///< Among the node's.
    const Field* field = nullptr;
};

SplitPath split_path(std::string_view path);

/// Null where the node has none of that name.
const Component* find_component(const Node& node, std::string_view name);
/// Those of the catalog, and the module's own.
std::vector<std::string_view> component_names(const Catalog& catalog);

const ComponentType& require_type(const Node& node, std::string_view name);
FieldPath require_field(const Node& node, std::string_view path);
[[noreturn]] void refuse_path(const Node& node, std::string message, std::string fix);

} // namespace sconce::scene
