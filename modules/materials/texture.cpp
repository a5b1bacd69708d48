#include "texture.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/halves.hpp>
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

void write_stored_levels(const sconce_gpu& gpu, const Texture& texture) {
    const sconce_texture_desc& desc = texture.desc;
    std::span<const uint8_t> rest = texture.texels;
    for (uint32_t level = 0; level < desc.levels; ++level) {
        const uint32_t width = level_side(desc.width, level);
        const uint32_t height = level_side(desc.height, level);
        const std::span<const uint8_t> bytes = rest.first(level_bytes(desc.format, width, height));
        rest = rest.subspan(bytes.size());

        if (texture.image_format == desc.format) {
            write_level(gpu, texture, level, bytes);
        } else {
            write_level(gpu, texture, level, decode_blocks(desc.format, width, height, bytes));
        }
    }
}

void write_made_levels(const sconce_gpu& gpu, const Texture& texture) {
    const sconce_texture_desc& desc = texture.desc;
    const TexelForm form{desc.format, desc.role, (desc.flags & SCONCE_TEXTURE_PREMULTIPLIED) == 0};
    Rows<const uint8_t> from{texture.texels.data(), desc.width, desc.height, form.texel_bytes()};
    from.row_bytes = std::max(from.row_bytes, texture.row_bytes);

    std::vector<uint8_t> larger;
    for (uint32_t level = 0; level < desc.levels; ++level) {
        Rows<uint8_t> to{nullptr, level_side(desc.width, level), level_side(desc.height, level),
                         form.texel_bytes()};
        std::vector<uint8_t> bytes(to.height * to.row_bytes);
        to.first = bytes.data();
        if (level == 0) {
            copy_rows(from, to);
        } else {
            shrink(from, to, form);
        }
        write_level(gpu, texture, level, bytes);
        larger = std::move(bytes);
        from = to;
    }
}

void decode_texels(uint32_t format, const uint8_t* texels, std::span<float> out) {
    if (format == SCONCE_FORMAT_RGBA32F) {
        std::memcpy(out.data(), texels, out.size_bytes());
    } else if (format == SCONCE_FORMAT_RGBA16F) {
        const auto* halves = reinterpret_cast<const uint16_t*>(texels);
        std::transform(halves, halves + out.size(), out.begin(),
                       [](uint16_t half) { return from_half(half); });
    } else {
        std::array<float, 256> linear{};
        for (size_t byte = 0; byte < linear.size(); ++byte) {
            const float share = static_cast<float>(byte) / 255;
            linear[byte] = format == SCONCE_FORMAT_SRGBA8 ? srgb_to_linear(share) : share;
        }
        for (size_t lane = 0; lane < out.size(); ++lane) {
            out[lane] =
                lane % 4 < 3 ? linear[texels[lane]] : static_cast<float>(texels[lane]) / 255;
        }
    }
}

} // namespace

std::shared_ptr<const SheetIndex> index_of(SheetLayout layout) {
    SheetIndex index{std::move(layout)};
    for (uint32_t frame = 0; frame < index.layout.frames.size(); ++frame) {
        index.frames.emplace(index.layout.frames[frame].name, frame);
    }
    for (uint32_t tag = 0; tag < index.layout.tags.size(); ++tag) {
        index.tags.emplace(index.layout.tags[tag].name, tag);
    }
    return std::make_shared<const SheetIndex>(std::move(index));
}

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

void unblock_grey(Texture& texture) {
    sconce_texture_desc& desc = texture.desc;
    if (!is_one_channel_role(desc.role) || texture.has_pixels()) {
        return;
    }
    if (!is_block_format(desc.format) || decoded_format(desc.format) == SCONCE_FORMAT_RGBA16F) {
        fail({.code = "TEX010",
              .message = fmt::format("'{}' has the role \"{}\", which cannot be in floats",
                                     texture.name, role_names[desc.role])});
    }

    texture.storage =
        decode_blocks(desc.format, desc.width, desc.height,
                      texture.texels.first(level_bytes(desc.format, desc.width, desc.height)));
    make_grey(texture.storage,
              desc.format == SCONCE_FORMAT_BC5 ? GreySource::red : GreySource::covered_brightness);
    texture.texels = texture.storage;
    texture.stored_levels = 1;
    texture.row_bytes = size_t{desc.width} * 4;
    desc.format = SCONCE_FORMAT_RGBA8;
    desc.flags = SCONCE_TEXTURE_PREMULTIPLIED;
}

void upload(const sconce_gpu& gpu, Texture& texture) {
    const sconce_texture_desc& desc = texture.desc;
    sconce_image_desc image{
        .format = desc.format, .width = desc.width, .height = desc.height, .levels = desc.levels};
    uint32_t taken = 1;
    if (is_block_format(desc.format)) {
        check(gpu.takes_image(gpu.self, &image, &taken));
    }
    image.format = taken != 0 ? desc.format : decoded_format(desc.format);

    if (!texture.own_image || texture.image_format != image.format) {
        texture.own_image = own(gpu, gpu.create_image, gpu.destroy_image, &image);
        texture.image_format = image.format;
    }
    const bool tight = !texture.has_pixels() || texture.row_bytes == size_t{desc.width} * 4;
    (tight && texture.stored_levels == desc.levels ? write_stored_levels
                                                   : write_made_levels)(gpu, texture);
}

void decode_rows(const Texture& texture, uint32_t first_row, std::span<float> out) {
    const uint32_t width = texture.desc.width;
    const size_t row_lanes = size_t{4} * width;
    const auto row_count = static_cast<uint32_t>(out.size() / row_lanes);
    uint32_t format = texture.desc.format;
    std::span<const uint8_t> texels = texture.texels;

    std::vector<uint8_t> unblocked;
    if (is_block_format(format)) {
        const uint32_t height = first_row % 4 + row_count;
        unblocked = decode_blocks(format, width, height,
                                  texels.subspan(first_row / 4 * level_bytes(format, width, 4),
                                                 level_bytes(format, width, height)));
        texels = unblocked;
        format = decoded_format(format);
        first_row %= 4;
    }

    const size_t row_bytes = std::max<size_t>(texture.row_bytes, level_bytes(format, width, 1));
    for (size_t row = 0; row < row_count; ++row) {
        decode_texels(format, &texels[(first_row + row) * row_bytes],
                      out.subspan(row * row_lanes, row_lanes));
    }
}

bool fits_role(const Texture& texture, uint32_t wanted) {
    const uint32_t role = texture.desc.role;
    if (wanted == SCONCE_ROLE_EMISSION || wanted == SCONCE_ROLE_EMISSION_MASK) {
        return role != SCONCE_ROLE_NORMAL;
    }
    return wanted != SCONCE_ROLE_NORMAL || role == SCONCE_ROLE_NORMAL || role == SCONCE_ROLE_DATA;
}

void check_role(const Texture& texture, uint32_t wanted) {
    if (!fits_role(texture, wanted)) {
        fail({.code = "TEX012",
              .message = fmt::format(R"('{}' has the role "{}", and is used as "{}")", texture.name,
                                     role_names[texture.desc.role], role_names[wanted])});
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
    return area.width >= 1 && area.height >= 1 &&
           Cutout::of(area).fits(texture.layout().width, texture.layout().height);
}

} // namespace sconce::materials
