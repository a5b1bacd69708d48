/// Writing PNG files. `name` is for diagnostics.
#pragma once

#include <sconce/codecs.h>

#include <string>

namespace sconce::texture_import {

/// From tight rows of straight sRGB, which the file says that they are.
std::string encode_picture(const void* pixels, uint32_t width, uint32_t height,
                           const std::string& name);

void encode_rows(const sconce_image_rows& rows, const std::string& name, sconce_writer out);

} // namespace sconce::texture_import
