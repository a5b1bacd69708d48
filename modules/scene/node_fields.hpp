/// The values that every node has, to and from JSON.
#pragma once

#include "node.hpp"

#include <sconce/cpp/json.hpp>

namespace sconce::scene {

inline constexpr std::string_view node_fields[] = {"position", "rotation", "scale",
                                                   "layers",   "enabled",  "sortY"};

bool is_node_field(std::string_view name);

/// Sets the field that the value's key names, and mends its fault. Fails, and changes nothing,
/// for a bad value.
void read_node_field(Node& node, const Json& value);

/// As JSON. A field in fault gives the bad value.
std::string node_field_text(const Node& node, std::string_view name);

/// Whether every number is finite, and the quaternion has a length.
bool is_valid(const sconce_pose& pose);

/// Takes a valid pose, and mends the faults of the old one.
void set_pose(Node& node, const sconce_pose& pose);

} // namespace sconce::scene
