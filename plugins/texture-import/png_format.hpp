/// The only code that knows libpng. `name` is for diagnostics.
#pragma once

#include <sconce/cpp/pixels.hpp>

#include <string>
#include <string_view>

namespace sconce::texture_import {

/// True as well for a signature that a transfer in text mode has damaged.
bool is_png(std::string_view bytes);

Bitmap decode_png(std::string_view bytes, const std::string& name);

/// From tight rows of straight sRGB.
std::string encode_png(const void* pixels, uint32_t width, uint32_t height,
                       const std::string& name);

} // namespace sconce::texture_import
