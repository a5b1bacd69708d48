#include "formats.hpp"
#include "image_limits.hpp"
#include "orientation.hpp"
#include "png_shortcut.hpp"

#include <sconce/cpp/error.hpp>

#include <fmt/core.h>
#include <png.h>

#include <array>
#include <cstdio>
#include <cstring>

namespace sconce::texture_import {
namespace {

/// Some writers put it after the pixels, where libpng is not asked to go.
std::string_view find_exif(ImageReader file) {
    constexpr size_t signature_bytes = 8;
    constexpr size_t checksum_bytes = 4;
    file.skip(signature_bytes);
    while (file.left() >= 8) {
        const uint64_t length = file.big<uint32_t>();
        const std::string_view type = file.text(4);
        if (type == "IEND" || length + checksum_bytes > file.left()) {
            break;
        }
        if (type == "eXIf") {
            return file.text(length);
        }
        file.skip(length + checksum_bytes);
    }
    return {};
}

class PngReader {
public:
    explicit PngReader(const ImageReader& file)
        : _file(file),
          _png(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          _info(png_create_info_struct(_png)) {
        if (_info == nullptr) {
            png_destroy_read_struct(&_png, nullptr, nullptr);
            throw std::bad_alloc();
        }
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&_png, &_info, nullptr); }

    DecodedImage read() {
        attempt([this] { read_header(); });

        DecodedImage image{png_get_image_width(_png, _info), png_get_image_height(_png, _info)};
        _file.check_sides(image.width, image.height);
        _file.check_room(png_get_rowbytes(_png, _info) * image.height / best_deflate_ratio,
                         image.width, image.height);

        if (_file.deep_lane() && png_get_bit_depth(_png, _info) == 16) {
            std::vector<uint8_t> row(size_t{image.width} * 8);
            image.allocate();
            image.deep = true;
            attempt([&] { read_lane(image, _file.deep_lane().value_or(0), row.data()); });
        } else if (!is_common() ||
                   !read_common_png(from_first_data(), png_get_channels(_png, _info), image)) {
            image.allocate();
            attempt([&] { read_rows(image); });
        }
        return image;
    }

private:
    /// libpng fails by a jump to here, so `step` must hold nothing that has a destructor.
    template <class Step>
    void attempt(const Step& step) {
        if (setjmp(png_jmpbuf(_png)) != 0) {
            _file.damaged(_error.data());
        }
        step();
    }

    void read_header() {
        png_set_read_fn(_png, this, on_read);
        png_set_benign_errors(_png, 1);
        png_set_user_limits(_png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);

        // Chunks that the pixels do not need are stepped over, whatever their size or damage.
        png_set_keep_unknown_chunks(_png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_chunk_malloc_max(_png, 0);

        png_read_info(_png, _info);
    }

    [[nodiscard]] bool is_common() const {
        return png_get_bit_depth(_png, _info) == 8 &&
               png_get_color_type(_png, _info) != PNG_COLOR_TYPE_PALETTE &&
               png_get_interlace_type(_png, _info) == PNG_INTERLACE_NONE &&
               png_get_valid(_png, _info, PNG_INFO_tRNS) == 0;
    }

    /// libpng's reading of the header ends after the length and type of the first IDAT.
    [[nodiscard]] ImageReader from_first_data() const {
        return _file.part_at(_file.size() - _file.left() - 8, _file.left() + 8);
    }

    void ask_for_rgba() {
        png_set_expand(_png);
        png_set_gray_to_rgb(_png);
        png_set_add_alpha(_png, 0xFFFF, PNG_FILLER_AFTER);
    }

    /// What follows the last row is not read, so a file that lacks its end still opens.
    void read_rows(DecodedImage& image) {
        ask_for_rgba();
        png_set_scale_16(_png);
        const int passes = png_set_interlace_handling(_png);
        png_read_update_info(_png, _info);

        for (int pass = 0; pass < passes; ++pass) {
            for (size_t row = 0; row < image.height; ++row) {
                _file.proceed();
                png_read_row(_png, &image.texels[row * image.width * 4], nullptr);
            }
        }
    }

    /// A pass of an interlaced file adds to a row, so the lane goes back into `row` first.
    void read_lane(DecodedImage& image, size_t lane, uint8_t* row) {
        ask_for_rgba();
        const int passes = png_set_interlace_handling(_png);
        png_read_update_info(_png, _info);

        for (int pass = 0; pass < passes; ++pass) {
            for (size_t y = 0; y < image.height; ++y) {
                _file.proceed();
                uint8_t* texels = &image.texels[y * image.width * 4];
                for (size_t x = 0; pass > 0 && x < image.width; ++x) {
                    std::memcpy(row + 8 * x + 2 * lane, texels + 4 * x, 2);
                }
                png_read_row(_png, row, nullptr);
                for (size_t x = 0; x < image.width; ++x) {
                    std::memcpy(texels + 4 * x, row + 8 * x + 2 * lane, 2);
                }
            }
        }
    }

    static void on_read(png_structp png, png_bytep out, size_t count) {
        ImageReader& file = static_cast<PngReader*>(png_get_io_ptr(png))->_file;
        if (count > file.left()) {
            png_error(png, "it ends too early");
        }
        std::memcpy(out, file.take(count).data(), count);
    }

    static void on_error(png_structp png, png_const_charp message) {
        auto& error = static_cast<PngReader*>(png_get_error_ptr(png))->_error;
        std::snprintf(error.data(), error.size(), "%s", message);
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp, png_const_charp) {}

    ImageReader _file;
    std::array<char, 256> _error{};
    png_structp _png;
    png_infop _info;
};

} // namespace

DecodedImage decode_png(ImageReader file) {
    DecodedImage image = PngReader(file).read();
    make_upright(image, exif_orientation(find_exif(file)));
    return image;
}

} // namespace sconce::texture_import
