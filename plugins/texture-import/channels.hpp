/// The maps that belong to a colour texture.
#pragma once

#include "settings.hpp"

#include <sconce/cpp/texture_artifact.hpp>

namespace sconce::texture_import {

/// The options with which an artifact is asked for that has a header only, and no channels.
inline constexpr std::string_view shape_options = "shape";

/// Those that the settings name, and for each channel that they leave open, the file beside the
/// texture that has the channel's suffix. Declares each as a use. Only colour has any.
std::vector<TextureChannel> find_channels(const Settings& settings, const sconce_source& source);

/// Warns with TEX002 of each that is missing.
void warn_of_missing(Context context, std::span<const TextureChannel> channels,
                     const Settings& settings);

/// A TEX001 for each named map whose role, size or pivot disagrees with the texture's.
std::vector<Problem> judge_named(std::span<const TextureChannel> channels, const Settings& settings,
                                 const SheetLayout& layout, const sconce_source& source);

/// For people: the state of each channel, and what it refers to.
Json describe_channels(std::span<const TextureChannel> channels, const Settings& settings,
                       const sconce_source& source);

} // namespace sconce::texture_import
