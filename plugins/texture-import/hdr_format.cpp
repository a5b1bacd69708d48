/// Radiance pictures, as "Radiance File Formats" has them.
#include "formats.hpp"
#include "image_limits.hpp"
#include "orientation.hpp"

#include <sconce/cpp/halves.hpp>

#include <charconv>

namespace sconce::texture_import {
namespace {

/// Three mantissas and their exponent.
using Rgbe = std::array<uint8_t, 4>;

std::string_view read_line(ImageReader& file) {
    const std::span<const uint8_t> rest = file.rest();
    std::string_view line = file.text(std::find(rest.begin(), rest.end(), '\n') - rest.begin());
    file.skip(1);
    if (line.ends_with('\r')) {
        line.remove_suffix(1);
    }
    return line;
}

struct Axis {
    std::string_view direction; ///< As in "-Y".
    uint32_t length = 0;
};

Axis read_axis(const ImageReader& file, std::string_view& line) {
    const auto drop = [&line](size_t count) {
        line.remove_prefix(std::min(line.find_first_not_of(' ', count), line.size()));
    };

    drop(0);
    Axis axis{line.substr(0, 2)};
    drop(2);
    const auto [end, fault] = std::from_chars(line.data(), line.data() + line.size(), axis.length);
    if (fault == std::errc::result_out_of_range) {
        axis.length = UINT32_MAX;
    } else if (fault != std::errc{} || (axis.direction[0] != '+' && axis.direction[0] != '-') ||
               (axis.direction[1] != 'X' && axis.direction[1] != 'Y')) {
        file.damaged("it has no size after its header, such as \"-Y 512 +X 1024\"");
    }
    drop(end - line.data());
    return axis;
}

/// Sets the size as it is stored.
Orientation read_header(ImageReader& file, DecodedImage& image) {
    for (auto line = read_line(file); !line.empty(); line = read_line(file)) {
        if (line.starts_with("FORMAT=") && line.find("rgbe") == std::string_view::npos) {
            file.unsupported("pixels that are not RGBE", "Export it in RGB.");
        }
    }

    std::string_view line = read_line(file);
    const Axis rows = read_axis(file, line);
    const Axis columns = read_axis(file, line);
    if (rows.direction[1] == columns.direction[1]) {
        file.damaged("its size names one axis twice");
    }
    image.width = columns.length;
    image.height = rows.length;

    const auto has = [&](std::string_view direction) {
        return rows.direction == direction || columns.direction == direction;
    };
    return {.transpose = rows.direction[1] == 'X', .flip_x = has("-X"), .flip_y = has("+Y")};
}

/// Each of the four bytes in turn, as runs and literals.
void read_planes(ImageReader& file, std::span<Rgbe> row) {
    for (size_t lane = 0; lane < 4; ++lane) {
        for (size_t x = 0; x < row.size();) {
            const uint8_t code = file.byte();
            const bool is_run = code > 128;
            const size_t count = is_run ? code - 128 : code;
            if (count > row.size() - x) {
                file.damaged("a run passes the end of its row");
            }
            const std::span<const uint8_t> given = file.take(is_run ? 1 : count);
            for (size_t index = 0; index < count; ++index) {
                row[x++][lane] = given[is_run ? 0 : index];
            }
        }
    }
}

/// Whole pixels, where mantissas of 1, 1, 1 repeat the one before. Such marks in succession are
/// the bytes of one count, from the lowest.
void read_pixels(ImageReader& file, std::span<Rgbe> row) {
    uint32_t shift = 0;
    for (size_t x = 0; x < row.size();) {
        const Rgbe pixel{file.byte(), file.byte(), file.byte(), file.byte()};
        if (x == 0 || pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
            row[x++] = pixel;
            shift = 0;
            continue;
        }

        const uint64_t count = uint64_t{pixel[3]} << shift;
        if (count > row.size() - x || shift > 24) {
            file.damaged("a run passes the end of its row");
        }
        std::fill_n(&row[x], count, row[x - 1]);
        x += count;
        shift += 8;
    }
}

void read_row(ImageReader& file, std::span<Rgbe> row) {
    const std::span<const uint8_t> start = file.rest();
    if (row.size() < 8 || row.size() > 0x7FFF || start.size() < 4 || start[0] != 2 ||
        start[1] != 2 || start[2] > 127) {
        read_pixels(file, row);
        return;
    }

    file.skip(2);
    if (file.big<uint16_t>() != row.size()) {
        file.damaged("a row is not as long as the header says");
    }
    read_planes(file, row);
}

} // namespace

bool is_hdr(std::string_view bytes) {
    return bytes.starts_with("#?RADIANCE") || bytes.starts_with("#?RGBE") ||
           bytes.substr(0, 1024).find("\nFORMAT=32-bit_rle_") != std::string_view::npos;
}

DecodedImage decode_hdr(ImageReader file) {
    DecodedImage image{.format = SCONCE_FORMAT_RGBA16F, .states_color_space = true};
    const Orientation orientation = read_header(file, image);
    check_shape(image, file);
    file.check_room(sizeof(Rgbe) * image.height, image.width, image.height);

    std::array<float, 256> scales{};
    for (int exponent = 1; exponent < 256; ++exponent) {
        scales[exponent] = std::ldexp(1.0F, exponent - 136);
    }

    image.allocate();
    uint8_t* out = image.texels.data();
    std::vector<Rgbe> row(image.width);
    for (uint32_t y = 0; y < image.height; ++y) {
        read_row(file, row);
        for (const Rgbe& pixel : row) {
            const auto lane = [&](size_t index) {
                return to_half(static_cast<float>(pixel[index]) * scales[pixel[3]]);
            };
            const std::array texel{lane(0), lane(1), lane(2), to_half(1)};
            std::memcpy(out, texel.data(), sizeof texel);
            out += sizeof texel;
        }
    }
    make_upright(image, orientation);
    return image;
}

} // namespace sconce::texture_import
