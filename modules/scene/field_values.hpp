/// A component's plain fields, to and from JSON.
#pragma once

#include "component.hpp"

#include <sconce/cpp/json.hpp>

namespace sconce::scene {

/// Whether the field holds a node, a texture, a material, a target or another asset.
bool holds_handle(const Field& field);

/// Sets a field that holds no handle and no list. Fails, and changes nothing, for a bad value.
void read_plain_field(Component& component, const Field& field, const Json& value);

/// Gives a plain field its authored value again.
void restore_field(Component& component, const Field& field);

/// What the component's data holds. A handle or a list gives the value for none.
Json field_value(const Component& component, const Field& field);

} // namespace sconce::scene
