/// A node's values, as calls set and get them. What fails changes nothing.
#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Sets the authored value, and ends its tween.
void set_property(Node& node, std::string_view path, std::string_view json);
/// As JSON, with any animation. A component gives its authored values, or `null`.
std::string get_property(Node& node, std::string_view path);
/// Makes a tween's value the authored one, and removes the property's tracks.
void stop_property(Node& node, std::string_view path);

/// Takes a valid pose, and ends the tweens of the old one.
void move_node(Node& node, const sconce_pose& pose);

/// Allocates nothing where the override is active already.
void set_node_value(Node& node, std::string_view name, const sconce_value& value);
void set_node_lane(Node& node, std::string_view name, uint32_t lane, float value);
sconce_value get_node_value(Node& node, std::string_view name, uint32_t type);
/// Returns whether there was an entry.
bool reset_node_value(Node& node, std::string_view name);

} // namespace sconce::scene
