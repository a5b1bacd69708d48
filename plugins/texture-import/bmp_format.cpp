/// Windows and OS/2 bitmaps.
#include "formats.hpp"
#include "texel_layout.hpp"

#include <fmt/core.h>

#include <cstring>

namespace sconce::texture_import {
namespace {

constexpr uint32_t file_header_bytes = 14;
constexpr uint32_t core_header_bytes = 12;
constexpr uint32_t info_header_bytes = 40;
constexpr uint32_t os2_header_bytes = 64;

enum Compression : uint32_t { plain = 0, rle8 = 1, rle4 = 2, masks = 3, masks_with_alpha = 6 };

struct Header {
    uint32_t pixel_offset = 0;
    uint32_t bytes = 0;
    uint32_t width = 0;
    uint32_t height = 0;
    bool top_down = false;
    uint32_t bits = 0;
    uint32_t compression = plain;
};

Header read_header(ImageReader& file) {
    file.seek(10);
    Header header{.pixel_offset = file.little<uint32_t>(), .bytes = file.little<uint32_t>()};
    if (header.bytes == core_header_bytes) {
        header.width = file.little<uint16_t>();
        header.height = file.little<uint16_t>();
    } else {
        header.width = file.little<uint32_t>();
        const auto height = file.little<uint32_t>();
        header.top_down = height > INT32_MAX;
        header.height = header.top_down ? 0 - height : height;
    }
    file.skip(2);
    header.bits = file.little<uint16_t>();
    if (header.bytes >= 20) {
        header.compression = file.little<uint32_t>();
    }
    return header;
}

/// The rows of an image, in the order of the file.
class Rows {
public:
    Rows(const Header& header, DecodedImage& image) : _top_down(header.top_down), _image(image) {
        image.allocate();
    }

    uint8_t* operator[](size_t row) const {
        return &_image.texels[(_top_down ? row : _image.height - 1 - row) * _image.width * 4];
    }

private:
    bool _top_down;
    DecodedImage& _image;
};

class Palette {
public:
    /// Whatever lies between the header and the pixels. An index past it is black.
    Palette(const ImageReader& file, const Header& header) {
        const TexelLayout& layout = header.bytes == core_header_bytes ? bgr8 : bgrx8;
        const uint32_t start = file_header_bytes + header.bytes;
        if (header.pixel_offset < start + layout.bytes) {
            file.damaged("it has no palette");
        }
        const size_t count = std::min((header.pixel_offset - start) / layout.bytes, 256U);

        _colors.fill({0, 0, 0, 255});
        unpack_texels(layout, file.part_at(start, count * layout.bytes).rest(),
                      reinterpret_cast<uint8_t*>(_colors.data()));
    }

    void paint(uint8_t* row, size_t x, size_t index) const {
        std::memcpy(row + 4 * x, &_colors[index], 4);
    }

    /// Paints from indices of `bits` each, which start at the top of a byte.
    void paint(uint8_t* row, size_t count, std::span<const uint8_t> indices, uint32_t bits) const {
        for (size_t x = 0, bit = 0; x < count; ++x, bit += bits) {
            paint(row, x, indices[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1));
        }
    }

private:
    std::array<std::array<uint8_t, 4>, 256> _colors{};
};

/// Pixels that the runs step over have the palette's first colour.
void read_runs(ImageReader& file, const Header& header, DecodedImage& image) {
    enum Escape : uint8_t { end_of_row, end_of_image, move };
    const Palette palette(file, header);
    const Rows rows(header, image);
    for (size_t pixel = 0; pixel < image.texels.size() / 4; ++pixel) {
        palette.paint(image.texels.data(), pixel, 0);
    }

    size_t x = 0;
    size_t y = 0;
    const auto paint = [&](size_t count, std::span<const uint8_t> indices) {
        // Some writers run on into a row's padding.
        if (x < header.width) {
            palette.paint(rows[y] + 4 * x, std::min(count, header.width - x), indices, header.bits);
        }
        x += count;
    };

    std::array<uint8_t, 255> run{};
    while (y < header.height && (y + 1 < header.height || x < header.width)) {
        const uint8_t count = file.byte();
        const uint8_t value = file.byte();
        if (count > 0) {
            std::fill_n(run.begin(), count, value);
            paint(count, run);
        } else if (value == end_of_row) {
            x = 0;
            ++y;
        } else if (value == end_of_image) {
            return;
        } else if (value == move) {
            x += file.byte();
            y += file.byte();
        } else {
            paint(value, file.take((size_t{value} * header.bits + 15) / 16 * 2));
        }
    }
}

TexelLayout layout_of(const ImageReader& file, const Header& header) {
    if (header.compression == plain) {
        const TexelLayout& wide = header.bits == 24 ? bgr8 : bgra8;
        return header.bits == 16 ? bgr5 : wide;
    }

    // The masks follow a short header, and lie at the same place within a long one.
    const bool alpha = header.compression == masks_with_alpha || header.bytes >= 56;
    ImageReader words = file.part_at(file_header_bytes + info_header_bytes, alpha ? 16 : 12);
    std::array<uint32_t, 4> lanes{};
    for (size_t lane = 0; words.left() > 0; ++lane) {
        lanes[lane] = words.little<uint32_t>();
    }
    if (header.bits < 32) {
        lanes[3] &= (1U << header.bits) - 1;
    }

    const TexelLayout layout = layout_of_masks(header.bits, lanes);
    if (layout.bytes == 0) {
        file.damaged(fmt::format("its masks do not fit pixels of {} bits", header.bits));
    }
    return layout;
}

void read_rows(ImageReader& file, const Header& header, DecodedImage& image) {
    const uint64_t row_bytes = (uint64_t{header.width} * header.bits + 7) / 8;
    const uint64_t stride = (row_bytes + 3) / 4 * 4;
    file.check_room(stride * (header.height - 1) + row_bytes, header.width, header.height);
    const auto stored = [&](size_t row) { return file.rest().subspan(row * stride, row_bytes); };

    const Rows rows(header, image);
    if (header.bits <= 8) {
        const Palette palette(file, header);
        for (size_t row = 0; row < header.height; ++row) {
            palette.paint(rows[row], header.width, stored(row), header.bits);
        }
        return;
    }

    const TexelLayout layout = layout_of(file, header);
    for (size_t row = 0; row < header.height; ++row) {
        unpack_texels(layout, stored(row), rows[row]);
    }
    // With no masks, a fourth byte is alpha to some writers and padding to the others.
    if (header.compression == plain) {
        make_opaque_if_invisible(image.texels);
    }
}

bool is_decodable(const Header& header) {
    const uint32_t bits = header.bits;
    switch (header.compression) {
    case plain:
        return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 ||
               bits == 32;
    case rle8:
        return bits == 8;
    case rle4:
        return bits == 4;
    case masks:
    case masks_with_alpha:
        return header.bytes != os2_header_bytes && (bits == 16 || bits == 24 || bits == 32);
    default:
        return false;
    }
}

} // namespace

bool is_bmp(std::string_view bytes) {
    if (bytes.size() < 18 || !bytes.starts_with("BM")) {
        return false;
    }
    const auto header_bytes = static_cast<uint8_t>(bytes[file_header_bytes]);
    return header_bytes >= core_header_bytes && header_bytes % 4 == 0 &&
           bytes.substr(15, 3) == std::string_view("\0\0\0", 3);
}

DecodedImage decode_bmp(ImageReader file) {
    const Header header = read_header(file);
    file.check_sides(header.width, header.height);
    if (!is_decodable(header)) {
        file.unsupported(
            fmt::format("pixels of {} bits under compression {}", header.bits, header.compression),
            "Export it as an uncompressed BMP file, or as PNG.");
    }

    DecodedImage image{.width = header.width, .height = header.height};
    file.seek(header.pixel_offset);
    if (header.compression == rle8 || header.compression == rle4) {
        read_runs(file, header, image);
    } else {
        read_rows(file, header, image);
    }
    return image;
}

} // namespace sconce::texture_import
