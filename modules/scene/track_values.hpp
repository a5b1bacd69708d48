/// A track's values: to and from JSON, typed values and components.
#pragma once

#include "node.hpp"

namespace sconce::scene {

Lanes lanes_of(const sconce_value& value);
sconce_value value_of(const Lanes& lanes, uint32_t type);

/// The type that a field is animated in, or `no_type`.
uint32_t animated_type(const Field& field);
Lanes load_lanes(const Component& component, const Field& field);
void store_lanes(Component& component, const Field& field, const Lanes& lanes);

/// Gives a track whose kind is known the type of its values.
void give_type(Track& track, uint32_t type);

/// Reads the times, `easing` and `loop` of a written track. Fails for a bad one.
void read_timing(Track& track);
/// The type that a written track's first key names, or `no_type`.
uint32_t type_in_keys(const Track& track);
/// Reads the values of its keys, for the property that it has been aimed at. `type` is that of a
/// parameter. Fails, and changes nothing, for a bad one.
void read_key_values(const Node& node, Track& track, uint32_t type);

/// One of the track's values, written as in a file.
Json track_value(const Node& node, const Track& track, const Lanes& lanes);
/// A written track as a save has it: with the types of a parameter's keys, and no "node".
Json saved_track(const Track& track);

} // namespace sconce::scene
