#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/texture_artifact.hpp>

namespace sconce::texture_import {

/// Reads the setting "frames", a grid or a list, for a sheet of that size.
std::vector<TextureFrame> read_frames(Context context, const Json& setting, uint32_t width,
                                      uint32_t height);

} // namespace sconce::texture_import
