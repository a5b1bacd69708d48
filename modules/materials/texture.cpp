#include "texture.hpp"

#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/roles.hpp>

#include <fmt/core.h>

namespace sconce::materials {
namespace {

void write_level(const sconce_gpu& gpu, const Texture& texture, uint32_t level,
                 std::span<const uint8_t> bytes) {
    const sconce_rect whole{0, 0, static_cast<int32_t>(level_side(texture.desc.width, level)),
                            static_cast<int32_t>(level_side(texture.desc.height, level))};
    check(gpu.write_image(gpu.self, texture.own_image, level, whole, bytes.data(), bytes.size()));
}

void write_blocks(const sconce_gpu& gpu, const Texture& texture) {
    const sconce_texture_desc& desc = texture.desc;
    std::span<const uint8_t> rest = texture.texels;
    for (uint32_t level = 0; level < desc.levels; ++level) {
        const size_t size =
            level_bytes(desc.format, level_side(desc.width, level), level_side(desc.height, level));
        write_level(gpu, texture, level, rest.first(size));
        rest = rest.subspan(size);
    }
}

void write_pixels(const sconce_gpu& gpu, const Texture& texture) {
    const sconce_texture_desc& desc = texture.desc;
    Bitmap bitmap{desc.width, desc.height, {}};
    bitmap.pixels.reserve(size_t{desc.width} * desc.height * 4);
    for (size_t y = 0; y < desc.height; ++y) {
        const auto row = texture.texels.subspan(y * texture.row_bytes, size_t{desc.width} * 4);
        bitmap.pixels.insert(bitmap.pixels.end(), row.begin(), row.end());
    }

    for (uint32_t level = 0; level < desc.levels; ++level) {
        if (level > 0) {
            bitmap = next_level(bitmap, desc.format, desc.role);
        }
        write_level(gpu, texture, level, bitmap.pixels);
    }
}

} // namespace

void to_stored_form(std::span<uint8_t> rows, uint32_t width, const sconce_texture_desc& desc,
                    uint32_t given_flags) {
    if (desc.role == SCONCE_ROLE_COLOR && (given_flags & SCONCE_TEXTURE_PREMULTIPLIED) == 0) {
        premultiply(rows, desc.format);
    }
    if (desc.role == SCONCE_ROLE_NORMAL && (given_flags & SCONCE_TEXTURE_GREEN_DOWN) != 0) {
        flip_green(rows);
    }
    if (desc.role == SCONCE_ROLE_NORMAL) {
        mend_normals(rows, width);
    }
    if (is_one_channel_role(desc.role)) {
        const bool covered = (given_flags & SCONCE_TEXTURE_PREMULTIPLIED) != 0;
        make_grey(rows, covered ? GreySource::brightness : GreySource::covered_brightness);
    }
}

void upload(const sconce_gpu& gpu, Texture& texture) {
    if (!texture.own_image) {
        const sconce_image_desc desc{.format = texture.desc.format,
                                     .width = texture.desc.width,
                                     .height = texture.desc.height,
                                     .levels = texture.desc.levels};
        texture.own_image = own(gpu, gpu.create_image, gpu.destroy_image, &desc);
    }
    (texture.has_pixels() ? write_pixels : write_blocks)(gpu, texture);
}

bool fits_role(const Texture& texture, uint32_t wanted) {
    const uint32_t role = texture.desc.role;
    return wanted != SCONCE_ROLE_NORMAL || role == SCONCE_ROLE_NORMAL || role == SCONCE_ROLE_DATA;
}

void check_role(const Texture& texture, uint32_t wanted) {
    if (!fits_role(texture, wanted)) {
        fail({.code = "TEX012",
              .message = fmt::format("'{}' was read as colour, and is used as a normal map",
                                     texture.name)});
    }
}

void check_size(const Texture& texture, uint32_t max_image_side) {
    if (std::max(texture.desc.width, texture.desc.height) > max_image_side) {
        fail({.code = "TEX010",
              .message = fmt::format("the texture is {} x {}, and the device takes {} a side",
                                     texture.desc.width, texture.desc.height, max_image_side),
              .fix = "Make it smaller, or draw it in frames.",
              .origin = {.file = texture.name},
              .status = SCONCE_TOO_LARGE});
    }
}

bool contains(const Texture& texture, sconce_rect area) {
    return area.x >= 0 && area.y >= 0 && area.width >= 1 && area.height >= 1 &&
           int64_t{area.x} + area.width <= texture.desc.width &&
           int64_t{area.y} + area.height <= texture.desc.height;
}

std::optional<sconce_rect> area_in(const Texture& sheet, const Texture& frame) {
    sconce_rect area = frame.area;
    if (!frame.frame_name.empty()) {
        const auto named = sheet.named_areas.find(frame.frame_name);
        area = named != sheet.named_areas.end() ? named->second : sconce_rect{};
    }
    return sheet.has_pixels() && contains(sheet, area) ? std::optional(area) : std::nullopt;
}

} // namespace sconce::materials
