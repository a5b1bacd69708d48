/// Truevision TGA, versions 1 and 2.
#include "formats.hpp"
#include "orientation.hpp"
#include "texel_layout.hpp"

#include <cstring>

namespace sconce::texture_import {
namespace {

constexpr size_t header_bytes = 18;

enum Kind : uint8_t { indexed = 1, color = 2, grey = 3 };

struct Header {
    explicit Header(std::string_view bytes) {
        const auto byte = [&](size_t at) { return uint32_t{static_cast<uint8_t>(bytes[at])}; };
        const auto word = [&](size_t at) { return byte(at) | byte(at + 1) << 8; };
        id_bytes = byte(0);
        palette_type = byte(1);
        kind = byte(2) & ~8U;
        has_runs = (byte(2) & 8) != 0;
        first_index = word(3);
        palette_count = word(5);
        palette_bits = byte(7);
        width = word(12);
        height = word(14);
        bits = byte(16);
        alpha_bits = byte(17) & 15;
        orientation = {.flip_x = (byte(17) & 0x10) != 0, .flip_y = (byte(17) & 0x20) == 0};
        interleaved = (byte(17) & 0xC0) != 0;
    }

    [[nodiscard]] bool is_possible() const {
        const auto is_color = [](uint32_t depth) {
            return depth == 15 || depth == 16 || depth == 24 || depth == 32;
        };
        if (palette_type > 1 || (palette_type == 1 && !is_color(palette_bits)) || interleaved) {
            return false;
        }
        if (kind == color) {
            return is_color(bits);
        }
        return (bits == 8 || bits == 16) &&
               (kind == grey || (kind == indexed && palette_type == 1));
    }

    uint32_t id_bytes = 0;
    uint32_t palette_type = 0;
    uint32_t kind = 0;
    bool has_runs = false;
    uint32_t first_index = 0;
    uint32_t palette_count = 0;
    uint32_t palette_bits = 0;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t bits = 0;
    uint32_t alpha_bits = 0;
    Orientation orientation;
    bool interleaved = false;
};

enum class Alpha : uint8_t { unknown, none, straight, premultiplied };

/// What the extension area of a version 2 file says, or else the header.
Alpha alpha_of(const ImageReader& file, const Header& header) {
    constexpr size_t footer_bytes = 26;
    constexpr size_t extension_bytes = 495;
    const Alpha in_header = header.alpha_bits > 0 ? Alpha::straight : Alpha::unknown;
    if (file.size() < header_bytes + extension_bytes + footer_bytes) {
        return in_header;
    }

    ImageReader footer = file.part_at(file.size() - footer_bytes, footer_bytes);
    const auto extension = footer.little<uint32_t>();
    footer.skip(4);
    if (footer.text(16) != "TRUEVISION-XFILE" || extension == 0 ||
        extension > file.size() - extension_bytes) {
        return in_header;
    }

    const uint8_t type = file.part_at(extension + extension_bytes - 1, 1).byte();
    if (type < 3) {
        return Alpha::none;
    }
    return type == 4 ? Alpha::premultiplied : Alpha::straight;
}

TexelLayout layout_of(const Header& header, Alpha alpha) {
    const uint32_t bits = header.kind == indexed ? header.palette_bits : header.bits;
    TexelLayout layout = bits == 24 ? bgr8 : bgra8;
    if (header.kind == grey) {
        layout = bits == 8 ? grey8 : grey_alpha8;
    } else if (bits <= 16) {
        layout = bits == 16 && alpha != Alpha::unknown ? bgr5_alpha1 : bgr5;
    }

    if (alpha == Alpha::none) {
        layout.lanes[3] = {};
    }
    return layout;
}

/// A packet may run on into the next row, which version 2 forbids and writers do.
std::vector<uint8_t> expand_runs(ImageReader& file, const Header& header, size_t pixel_bytes) {
    const size_t pixels = size_t{header.width} * header.height;
    file.check_room(pixels / 128 * (1 + pixel_bytes), header.width, header.height);

    std::vector<uint8_t> stored(pixels * pixel_bytes);
    for (size_t at = 0; at < stored.size();) {
        const uint8_t packet = file.byte();
        const size_t bytes = std::min(((packet & 127) + 1) * pixel_bytes, stored.size() - at);
        const std::span<const uint8_t> given = file.take(packet < 128 ? bytes : pixel_bytes);
        std::copy(given.begin(), given.end(), &stored[at]);
        for (size_t done = given.size(); done < bytes; done *= 2) {
            std::memcpy(&stored[at + done], &stored[at], std::min(done, bytes - done));
        }
        at += bytes;
    }
    return stored;
}

void look_up(const ImageReader& file, const Header& header, std::span<const uint8_t> palette,
             std::span<const uint8_t> indices, uint8_t* out) {
    for (size_t at = 0; at < indices.size(); at += header.bits / 8, out += 4) {
        const uint32_t index = indices[at] | (header.bits == 16 ? indices[at + 1] << 8 : 0);
        if (index - header.first_index >= header.palette_count) {
            file.damaged("a pixel's colour is not in its palette");
        }
        std::memcpy(out, &palette[size_t{4} * (index - header.first_index)], 4);
    }
}

} // namespace

bool is_tga(std::string_view bytes) {
    if (bytes.size() < header_bytes) {
        return false;
    }
    const Header header(bytes);
    const bool stray_palette =
        header.palette_type == 0 && (header.first_index != 0 || header.palette_count != 0);
    return header.is_possible() && !stray_palette && header.width > 0 && header.height > 0 &&
           header.alpha_bits <= 8;
}

DecodedImage decode_tga(ImageReader file) {
    const Header header(file.text(header_bytes));
    if (!header.is_possible()) {
        file.damaged("its header is not that of a TGA image");
    }
    file.check_sides(header.width, header.height);

    file.skip(header.id_bytes);
    const std::span<const uint8_t> stored_palette = file.take(
        size_t{header.palette_type} * header.palette_count * ((header.palette_bits + 7) / 8));

    const size_t pixel_bytes = (header.bits + 7) / 8;
    const size_t stored_bytes = size_t{header.width} * header.height * pixel_bytes;
    std::vector<uint8_t> expanded;
    if (header.has_runs) {
        expanded = expand_runs(file, header, pixel_bytes);
    } else {
        file.check_room(stored_bytes, header.width, header.height);
    }
    const std::span<const uint8_t> stored = header.has_runs ? expanded : file.take(stored_bytes);

    const Alpha alpha = alpha_of(file, header);
    DecodedImage image{.width = header.width,
                       .height = header.height,
                       .premultiplied = alpha == Alpha::premultiplied};
    image.allocate();
    if (header.kind == indexed) {
        std::vector<uint8_t> palette(size_t{4} * header.palette_count);
        unpack_texels(layout_of(header, alpha), stored_palette, palette.data());
        look_up(file, header, palette, stored, image.texels.data());
    } else {
        unpack_texels(layout_of(header, alpha), stored, image.texels.data());
    }

    // Many writers store alpha and do not say so.
    if (alpha == Alpha::unknown) {
        make_opaque_if_invisible(image.texels);
    }
    make_upright(image, header.orientation);
    return image;
}

} // namespace sconce::texture_import
