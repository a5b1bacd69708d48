/// Names: their case, their lists, and help for people who mistype one.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sconce {

/// Of ASCII letters only.
std::string lower_case(std::string_view text);

/// A list as the C ABI takes one. It points into `names`.
std::vector<const char*> null_ended(std::span<const std::string> names);

/// The candidate that is fewest edits away, ignoring case; empty if none is close.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates);

/// A fix: "Did you mean 'range'?", or where nothing is close, a list of the candidates.
std::string suggest_name(std::string_view name, std::span<const std::string_view> candidates);

} // namespace sconce
