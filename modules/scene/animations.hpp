/// Starting and ending keyed animations and tweens.
#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Adds the animation that `written` describes, in a document of that depth. Fails, and changes
/// nothing, for a bad one.
void add_animation(Node& node, const Json& written, uint32_t depth, Occasion occasion);
void add_tween(Node& node, std::string_view property, const sconce_tween& tween);

/// The track that decides the property's value, or null.
const Track* ruling_track(const Node& node, std::string_view property);
/// Fails where the property cannot be animated.
void require_animatable(const Node& node, std::string_view property);

/// These leave the node to be rebound. A component's name stands for all its fields.
void drop_tweens(Node& node, std::string_view property);
void drop_tracks(Node& node, std::string_view property);

} // namespace sconce::scene
