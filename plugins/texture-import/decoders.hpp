/// The image formats that can be read.
#pragma once

#include <sconce/cpp/pixels.hpp>

#include <string>
#include <string_view>

namespace sconce::texture_import {

/// Whether the content is in one of our formats; or is in no known format, under one of their
/// extensions, and so is a damaged file of ours. Known formats are left to other plugins.
bool is_our_image(std::string_view bytes, const std::string& name);

/// Gives straight RGBA8. Knows the format by content.
Bitmap decode_image(std::string_view bytes, const std::string& name);

} // namespace sconce::texture_import
