/// Property paths: "position", "Sprite", "Sprite.tint".
#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Fails, and changes nothing, for a bad path or value.
void set_property(Node& node, const Catalog& catalog, std::string_view path, std::string_view json);

/// As JSON. A component that the node lacks gives `null`.
std::string get_property(Node& node, const Catalog& catalog, std::string_view path);

} // namespace sconce::scene
