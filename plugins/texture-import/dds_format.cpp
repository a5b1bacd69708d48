/// DirectDraw Surface, as Microsoft's "Programming Guide for DDS" has it.
#include "formats.hpp"
#include "image_limits.hpp"
#include "stored_format.hpp"

#include <sconce/cpp/blocks.hpp>

#include <fmt/core.h>

namespace sconce::texture_import {
namespace {

constexpr std::string_view fix = "Export it as one 2D image or cube, in BC1 to BC7 or RGBA.";

constexpr uint32_t four_letters(std::string_view letters) {
    return letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24;
}

struct Header {
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t levels = 1;
    uint32_t pixel_flags = 0;
    uint32_t code = 0; ///< The FourCC; 0 where masks give the format.
    uint32_t bits = 0;
    std::array<uint32_t, 4> masks{};
    uint32_t shape_flags = 0;
};

Header read_header(ImageReader& file) {
    constexpr uint32_t has_level_count = 0x20000;
    constexpr uint32_t has_levels = 0x400000;
    constexpr uint32_t has_code = 4;
    const auto word = [&file](size_t offset) { return file.part_at(offset, 4).little<uint32_t>(); };

    file.skip(128);
    Header header{.width = word(16),
                  .height = word(12),
                  .pixel_flags = word(80),
                  .code = (word(80) & has_code) != 0 ? word(84) : 0,
                  .bits = word(88),
                  .masks = {word(92), word(96), word(100), word(104)},
                  .shape_flags = word(112)};
    if ((word(8) & has_level_count) != 0 || (word(108) & has_levels) != 0) {
        header.levels = std::max(word(28), 1U);
    }
    return header;
}

StoredFormat format_of_masks(const ImageReader& file, const Header& header) {
    constexpr uint32_t alpha = 0x1 | 0x2;
    constexpr uint32_t palette_or_yuv = 0x8 | 0x20 | 0x200;
    constexpr uint32_t luminance = 0x20000;
    constexpr uint32_t signed_numbers = 0x80000;
    if ((header.pixel_flags & palette_or_yuv) != 0) {
        file.unsupported("a palette or YUV pixels", fix);
    }

    std::array<uint32_t, 4> masks = header.masks;
    if ((header.pixel_flags & luminance) != 0 || (masks[1] == 0 && masks[2] == 0)) {
        masks[1] = masks[2] = masks[0];
    }
    if ((header.pixel_flags & (alpha | signed_numbers)) == 0) {
        masks[3] = 0;
    }

    StoredFormat stored{.name = "uncompressed", .layout = layout_of_masks(header.bits, masks)};
    if (stored.layout.bytes == 0 || (masks[0] | masks[1] | masks[2] | masks[3]) == 0) {
        file.damaged(fmt::format("its masks do not fit pixels of {} bits", header.bits));
    }
    if ((header.pixel_flags & signed_numbers) != 0) {
        stored.layout.number = TexelLayout::Number::snorm;
    }
    return stored;
}

StoredFormat format_of_code(const ImageReader& file, uint32_t code) {
    // To `DXGI_FORMAT`. The plain numbers are those of `D3DFORMAT`.
    static constexpr std::pair<uint32_t, uint32_t> known[] = {{four_letters("DXT1"), 71},
                                                              {four_letters("DXT2"), 74},
                                                              {four_letters("DXT3"), 74},
                                                              {four_letters("DXT4"), 77},
                                                              {four_letters("DXT5"), 77},
                                                              {four_letters("ATI1"), 80},
                                                              {four_letters("BC4U"), 80},
                                                              {four_letters("BC4S"), 81},
                                                              {four_letters("ATI2"), 83},
                                                              {four_letters("BC5U"), 83},
                                                              {four_letters("BC5S"), 84},
                                                              {36, 11},
                                                              {110, 13},
                                                              {111, 54},
                                                              {112, 34},
                                                              {113, 10},
                                                              {114, 41},
                                                              {115, 16},
                                                              {116, 2}};
    for (const auto& [legacy, dxgi] : known) {
        if (legacy == code) {
            return *dxgi_format(dxgi);
        }
    }

    std::string letters;
    for (uint32_t rest = code; (rest & 0xFF) >= ' ' && (rest & 0xFF) <= '~'; rest >>= 8) {
        letters += static_cast<char>(rest & 0xFF);
    }
    file.unsupported("the format " + (letters.size() == 4 ? letters : std::to_string(code)), fix);
}

StoredFormat read_legacy(const ImageReader& file, const Header& header, DecodedImage& image) {
    constexpr uint32_t cube = 0x200;
    constexpr uint32_t all_faces = 0xFC00;
    constexpr uint32_t volume = 0x200000;
    if ((header.shape_flags & volume) != 0) {
        file.unsupported("a volume", fix);
    }
    if ((header.shape_flags & cube) != 0) {
        if ((header.shape_flags & all_faces) != all_faces) {
            file.unsupported("a cube that lacks faces", fix);
        }
        image.faces = 6;
    }

    image.premultiplied =
        header.code == four_letters("DXT2") || header.code == four_letters("DXT4");
    return header.code == 0 ? format_of_masks(file, header) : format_of_code(file, header.code);
}

/// The format that reads the same bytes as a typeless one; 0 for any other.
uint32_t typed(uint32_t dxgi) {
    static constexpr std::pair<uint32_t, uint32_t> typeless[] = {
        {27, 28}, {48, 49}, {60, 61}, {70, 71}, {73, 74}, {76, 77},
        {79, 80}, {82, 83}, {90, 87}, {92, 88}, {94, 95}, {97, 98}};
    for (const auto& [from, to] : typeless) {
        if (from == dxgi) {
            return to;
        }
    }
    return 0;
}

StoredFormat read_dx10(ImageReader& file, DecodedImage& image) {
    constexpr uint32_t volume = 4;
    constexpr uint32_t cube = 4;
    constexpr uint32_t premultiplied = 2;
    constexpr uint32_t opaque = 3;

    const auto dxgi = file.little<uint32_t>();
    if (file.little<uint32_t>() == volume) {
        file.unsupported("a volume", fix);
    }
    image.faces = (file.little<uint32_t>() & cube) != 0 ? 6 : 1;
    const auto layers = file.little<uint32_t>();
    image.stored.layers = layers > 1 ? layers : 0;
    const uint32_t alpha_mode = file.little<uint32_t>() & 7;
    image.premultiplied = alpha_mode == premultiplied;

    image.states_color_space = typed(dxgi) == 0;
    std::optional<StoredFormat> stored = dxgi_format(image.states_color_space ? dxgi : typed(dxgi));
    if (!stored) {
        file.unsupported(fmt::format("DXGI format {}", dxgi), fix);
    }
    if (alpha_mode == opaque) {
        stored->layout.lanes[3] = {};
        if (with_color_space(stored->format, false) == SCONCE_FORMAT_BC1) {
            stored->format =
                with_color_space(SCONCE_FORMAT_BC1_OPAQUE, is_srgb_format(stored->format));
        }
    }
    return *stored;
}

} // namespace

DecodedImage decode_dds(ImageReader file) {
    const Header header = read_header(file);
    file.check_sides(header.width, header.height);

    DecodedImage image{.width = header.width, .height = header.height, .levels = header.levels};
    StoredFormat stored = header.code == four_letters("DX10") ? read_dx10(file, image)
                                                              : read_legacy(file, header, image);
    stored.apply_to(image, file.deep_lane());
    if (!image.states_color_space) {
        image.format = with_color_space(image.format, true);
        image.states_color_space = !is_srgb_format(image.format);
    }
    check_shape(image, file);

    const auto stored_bytes = [&](uint32_t level) {
        return stored.stored_bytes(level_side(image.width, level), level_side(image.height, level));
    };
    uint64_t needed = 0;
    for (uint32_t level = 0; level < image.levels; ++level) {
        needed += image.faces * stored_bytes(level);
    }
    file.check_room(needed, image.width, image.height);

    image.allocate();
    for (uint32_t face = 0; face < image.faces; ++face) {
        for (uint32_t level = 0; level < image.levels; ++level) {
            stored.convert(file.take(stored_bytes(level)), image.level(level, face));
        }
    }
    return image;
}

} // namespace sconce::texture_import
