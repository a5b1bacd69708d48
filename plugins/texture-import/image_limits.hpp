#pragma once

#include "decoded_image.hpp"

namespace sconce::texture_import {

/// Fails for an image whose RGBA8 pixels are past the limit. Call it before taking their memory.
void check_pixel_count(uint32_t width, uint32_t height, const std::string& name);

/// The same for the first level of all faces together, in the image's format. Blocks count as
/// RGBA8 at least. Does not look at `texels`.
void check_size(const DecodedImage& shape, const std::string& name);

void check_file_size(size_t bytes, const std::string& name);

} // namespace sconce::texture_import
