#include "image_limits.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/formats.h>

#include <fmt/core.h>

namespace sconce::texture_import {
namespace {

[[noreturn]] void refuse(std::string message, const std::string& name) {
    fail({.code = "TEX004",
          .message = std::move(message),
          .origin = {.file = name},
          .status = SCONCE_TOO_LARGE});
}

} // namespace

void check_pixel_count(uint32_t width, uint32_t height, const std::string& name) {
    if (uint64_t{width} * height > SCONCE_MAX_IMAGE_BYTES / 4) {
        refuse(fmt::format("the image of {} x {} is past the limit of 256 MiB of pixels, which "
                           "8192 x 8192 just fits",
                           width, height),
               name);
    }
}

void check_size(const DecodedImage& shape, const std::string& name) {
    check_pixel_count(shape.width, shape.height, name);

    const uint32_t format = is_block_format(shape.format) ? SCONCE_FORMAT_RGBA8 : shape.format;
    if (level_bytes(format, shape.width, shape.height) * shape.faces > SCONCE_MAX_IMAGE_BYTES) {
        refuse(fmt::format("the {} of {} x {}{} is past the limit of 256 MiB of pixels",
                           shape.faces > 1 ? "cube" : "image", shape.width, shape.height,
                           format == SCONCE_FORMAT_RGBA16F ? ", at 8 bytes each," : ""),
               name);
    }
}

void check_file_size(size_t bytes, const std::string& name) {
    if (bytes > SCONCE_MAX_IMAGE_BYTES) {
        refuse(fmt::format("the image file has {} bytes, and the limit is 256 MiB", bytes), name);
    }
}

} // namespace sconce::texture_import
