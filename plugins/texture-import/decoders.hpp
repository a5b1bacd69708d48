/// The image formats that can be read.
#pragma once

#include "decoded_image.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/json.hpp>

#include <string>
#include <string_view>

namespace sconce::texture_import {

/// Whether the content is in one of our formats; or is in no known format, under one of their
/// extensions, and so is a damaged file of ours. Known formats are left to other plugins.
bool is_our_image(std::string_view bytes, const std::string& name);

/// Knows the format by content. [any thread]
DecodedImage decode_image(std::string_view bytes, const std::string& name,
                          const sconce_loan& loan = {});

/// The image's size and shape, and how its file stores it.
Json describe_image(const DecodedImage& image);

} // namespace sconce::texture_import
