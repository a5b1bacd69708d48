/// A quicker way than libpng's through the commonest PNG files: 8 bits, with no palette, colour key
/// or interlacing. The only code that knows libdeflate.
#pragma once

#include "decoded_image.hpp"
#include "image_reader.hpp"

namespace sconce::texture_import {

/// Fills `image`, whose size is set. `chunks` stands at the first IDAT. Returns false at anything
/// irregular, for libpng to judge.
bool read_common_png(ImageReader chunks, uint32_t channels, DecodedImage& image);

} // namespace sconce::texture_import
