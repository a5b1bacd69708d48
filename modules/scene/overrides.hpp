/// `MaterialOverride`: a node's own values for its materials' `@instance` parameters.
#pragma once

#include "entries.hpp"

namespace sconce::scene {

inline constexpr std::string_view override_component = "MaterialOverride";

/// The first material, or list of them, of each of the node's components.
Recipient override_recipient(const Node& node);

/// Works out which entries are active, and packs them for each component.
void settle_overrides(Node& node, Occasion occasion);
/// Packs the new value of an active entry. Allocates nothing.
void repack_override(Node& node, const Entry& entry);

/// These three leave the node to be settled, and change nothing if they fail.
/// Replaces the authored entries with an object's members.
void read_overrides(Node& node, const Json& object, Occasion occasion);
void add_override(Node& node, Entry entry);
/// Returns whether there was an authored entry.
bool reset_override(Node& node, std::string_view name);

/// Changes an entry that is active with the value's type, and returns whether there is one.
/// Allocates nothing.
bool change_override(Node& node, std::string_view name, const sconce_value& value);

} // namespace sconce::scene
