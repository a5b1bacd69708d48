#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/importers.h>

namespace sconce::texture_import {

/// A colour texture's companions: those that its settings name, and for each channel that they
/// leave open, the file beside it that has the channel's suffix.
std::vector<TextureChannel> read_channels(const Json& settings, const sconce_source& source);

/// Whether the file is named as a colour texture's normal map is.
bool is_named_as_normal_map(std::string_view path);

} // namespace sconce::texture_import
