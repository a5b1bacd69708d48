#include "image_reader.hpp"

#include "image_limits.hpp"

#include <sconce/cpp/error.hpp>

#include <fmt/core.h>

namespace sconce::texture_import {

ImageReader ImageReader::part(uint64_t count) {
    ImageReader inner = *this;
    inner._bytes = take(count);
    inner._at = 0;
    return inner;
}

ImageReader ImageReader::part_at(uint64_t offset, uint64_t count) const {
    ImageReader moved = *this;
    moved.seek(offset);
    return moved.part(count);
}

std::optional<size_t> ImageReader::deep_lane() const {
    return _loan->lane != SCONCE_ALL_LANES ? std::optional(_loan->lane) : std::nullopt;
}

void ImageReader::proceed() const {
    if (_loan->proceed != nullptr) {
        check(_loan->proceed(_loan->self));
    }
}

void ImageReader::check_sides(uint32_t width, uint32_t height) const {
    if (width == 0 || height == 0) {
        damaged(fmt::format("its size is {} x {}", width, height));
    }
    check_pixel_count(width, height, name());
}

void ImageReader::check_room(uint64_t least, uint32_t width, uint32_t height) const {
    if (least > left()) {
        damaged(
            fmt::format("it is too short for {} x {} pixels, which need {} bytes where it has {}",
                        width, height, least, left()));
    }
}

void ImageReader::damaged(std::string_view cause) const {
    fail({.code = "TEX003",
          .message = fmt::format("the {} file is damaged: {}", _format, cause),
          .fix = "Export the image again, or restore a whole copy of it.",
          .origin = {.file = name()}});
}

void ImageReader::ends_early() const {
    damaged("it ends too early");
}

void ImageReader::unsupported(std::string_view feature, std::string_view fix) const {
    fail({.code = "TEX003",
          .message =
              fmt::format("the {} file has {}, which Sconce does not decode", _format, feature),
          .fix = std::string(fix),
          .origin = {.file = name()},
          .status = SCONCE_UNSUPPORTED});
}

} // namespace sconce::texture_import
