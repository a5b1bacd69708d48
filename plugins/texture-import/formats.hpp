/// The decoders. Each has a file of its own, and `decoders.cpp` chooses among them.
#pragma once

#include "decoded_image.hpp"
#include "image_reader.hpp"

namespace sconce::texture_import {

DecodedImage decode_bmp(ImageReader file);
DecodedImage decode_dds(ImageReader file);
DecodedImage decode_hdr(ImageReader file);
DecodedImage decode_jpeg(ImageReader file);
DecodedImage decode_ktx2(ImageReader file);
DecodedImage decode_png(ImageReader file);
DecodedImage decode_psd(ImageReader file);
DecodedImage decode_tga(ImageReader file);
DecodedImage decode_webp(ImageReader file);

/// These signatures are two letters, which text may start with too.
bool is_bmp(std::string_view bytes);
bool is_hdr(std::string_view bytes);
/// TGA has no signature. This is true for a header that is right in every field.
bool is_tga(std::string_view bytes);

} // namespace sconce::texture_import
