/// The limit of 256 MiB. Call these before taking the memory.
#pragma once

#include "decoded_image.hpp"
#include "image_reader.hpp"

namespace sconce::texture_import {

/// No deflate stream unpacks to more than this many times its size.
inline constexpr uint64_t best_deflate_ratio = 1032;

void check_file_size(size_t bytes, const std::string& name);

/// For one level of RGBA8.
void check_pixel_count(uint32_t width, uint32_t height, const std::string& name);

/// For the first level of all faces together, with blocks counted as decoded. Fails too for sides,
/// levels or faces that no image has.
void check_shape(const DecodedImage& shape, const ImageReader& file);

/// For a level that can only be unpacked with all its layers.
void check_unpacked_size(uint64_t image_bytes, uint64_t images, const std::string& name);

} // namespace sconce::texture_import
