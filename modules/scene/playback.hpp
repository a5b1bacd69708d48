/// Keeps what is derived from a node's values in step with them, the shaders and the clock.
#pragma once

#include "entries.hpp"

namespace sconce::scene {

/// Finds what the track's property names on the node. Fails where that is nothing that can be
/// animated, but does not look for a parameter.
void aim(const Node& node, Track& track);
/// For a track that is aimed at a parameter.
Recipient recipient_of(const Node& node, const Track& track);
Entries& entries_of(Node& node, const Track& track);

/// Takes the animated values out of the node's components, so that those can be edited.
void lift_animation(Node& node);
/// After an edit or a `lift_animation`: finds where each track leads, drops those whose component
/// or effect has gone, settles overrides and effects, and animates the node again.
void rebind(Node& node);
/// Rebinds what needs it, if a material has been reloaded since the last call.
void follow_materials(Scene& scene);

/// Moves the clock, and plays each animated node.
void set_scene_time(Scene& scene, double seconds);
/// Brings an animated node to the scene's time. Allocates nothing, and looks up no name.
void play(Node& node);

} // namespace sconce::scene
