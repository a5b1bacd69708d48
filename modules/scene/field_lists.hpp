/// A component's list fields, from JSON.
#pragma once

#include "component.hpp"

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::scene {

/// Whether it is a list that needs nothing loaded.
bool holds_list(const Field& field);

/// What an item of a frame list names in a sheet. Empty where the item is a reference.
std::optional<std::string> frame_name_of(const Json& item);

/// Points the field at its items, and returns what keeps them. Fails, and changes nothing, for a
/// bad value.
std::shared_ptr<const void> read_list_field(Component& component, const Field& field,
                                            const Json& value);

} // namespace sconce::scene
