#include "image_limits.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/error.hpp>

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

void check_shape(const DecodedImage& shape, const ImageReader& file) {
    file.check_sides(shape.width, shape.height);
    if (shape.levels > full_level_count(shape.width, shape.height)) {
        file.damaged(fmt::format("{} x {} pixels cannot have {} levels", shape.width, shape.height,
                                 shape.levels));
    }
    if (shape.faces != 1 && (shape.faces != 6 || shape.width != shape.height)) {
        file.damaged(fmt::format("{} faces of {} x {} do not make a cube", shape.faces, shape.width,
                                 shape.height));
    }

    const uint32_t format =
        is_block_format(shape.format) ? decoded_format(shape.format) : shape.format;
    if (level_bytes(format, shape.width, shape.height) * shape.faces > SCONCE_MAX_IMAGE_BYTES) {
        refuse(fmt::format("the {} of {} x {}{} is past the limit of 256 MiB of pixels",
                           shape.faces > 1 ? "cube" : "image", shape.width, shape.height,
                           format == SCONCE_FORMAT_RGBA16F ? ", at 8 bytes a pixel," : ""),
               file.name());
    }
}

void check_unpacked_size(uint64_t image_bytes, uint64_t images, const std::string& name) {
    if (images > SCONCE_MAX_IMAGE_BYTES / image_bytes) {
        refuse(fmt::format("a level of {} images of {} bytes is past the limit of 256 MiB", images,
                           image_bytes),
               name);
    }
}

void check_file_size(size_t bytes, const std::string& name) {
    if (bytes > SCONCE_MAX_IMAGE_BYTES) {
        refuse(fmt::format("the image file has {} bytes, and the limit is 256 MiB", bytes), name);
    }
}

} // namespace sconce::texture_import
