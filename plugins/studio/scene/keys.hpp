/// Moving, turning and scaling a node whose pose has keys.
#pragma once

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::studio::scene {

/// The keys of an animation, all changed alike so that the first has `value`. Nothing unless
/// `property` is the position, the rotation or the scale, and keys of their form can hold `value`.
std::optional<Json> carried_keys(std::string_view property, Json keys, const Json& value);

} // namespace sconce::studio::scene
