#pragma once

#include <cstdint>
#include <string>

namespace sconce::texture_import {

/// Fails for an image whose RGBA8 pixels are past the limit. Call it before taking their memory.
void check_pixel_count(uint32_t width, uint32_t height, const std::string& name);

void check_file_size(size_t bytes, const std::string& name);

} // namespace sconce::texture_import
