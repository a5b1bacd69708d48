#pragma once

#include <cstdint>
#include <string>

namespace sconce::texture_import {

/// From tight rows of straight sRGB. `name` is for diagnostics.
std::string encode_png(const void* pixels, uint32_t width, uint32_t height,
                       const std::string& name);

} // namespace sconce::texture_import
