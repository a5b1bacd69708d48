/// A component's list fields, from JSON.
#pragma once

#include "component.hpp"

#include <sconce/cpp/json.hpp>

namespace sconce::scene {

bool holds_list(const Field& field);

/// Points the field at its items, and returns what keeps them. Fails, and changes nothing, for a
/// bad value.
std::shared_ptr<const void> read_list_field(Component& component, const Field& field,
                                            const Json& value);

} // namespace sconce::scene
