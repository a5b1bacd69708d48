/// A component's `PART` fields.
#pragma once

#include "node.hpp"

namespace sconce::scene {

/// Points the field at its text, and returns what keeps that. Fails, and changes nothing, for a bad
/// value.
std::shared_ptr<const void> read_part_field(Component& component, const Field& field,
                                            const Json& value);

/// Looks for the nodes that a component's parts name. Call it whenever nodes have come or gone.
void resolve_parts(const Node& node, Component& component);

} // namespace sconce::scene
