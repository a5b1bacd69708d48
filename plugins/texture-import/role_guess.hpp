/// The role of a texture whose settings give none.
#pragma once

#include "decoded_image.hpp"

#include <sconce/importers.h>

namespace sconce::texture_import {

/// The role of the slot that uses the image. A grey "_em" file in a slot for emission is a mask.
uint32_t role_from_use(const sconce_source& source, const DecodedImage& image);

/// For a source that nothing uses. The image is decoded only for a word, such as "normal", that is
/// as often part of a picture's name.
uint32_t role_from_name(const sconce_source& source);

/// Whether `role_from_use` would look at the pixels.
bool may_be_emission_mask(const sconce_source& source);

/// "up" or "down" where the name says OpenGL or DirectX; else null.
const char* normal_y_from_name(std::string_view path);

} // namespace sconce::texture_import
