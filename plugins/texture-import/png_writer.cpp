#include "png_writer.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>
#include <png.h>
#include <zlib.h>

#include <array>
#include <cstdio>
#include <vector>

namespace sconce::texture_import {
namespace {

[[noreturn]] void fail_to_encode(const std::string& name, uint32_t width, uint32_t height,
                                 const char* cause) {
    fail({.code = "TEX006",
          .message = fmt::format("{} x {} pixels cannot be written as a PNG file: {}", width,
                                 height, cause),
          .fix = "Keep each side within 1,000,000 pixels.",
          .origin = {.file = name},
          .status = SCONCE_FAILED});
}

class PngWriter {
public:
    PngWriter(const sconce_image_rows& rows, const std::string& name)
        : _rows(rows), _name(name),
          _png(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          _info(png_create_info_struct(_png)) {
        if (_info == nullptr) {
            png_destroy_write_struct(&_png, nullptr);
            throw std::bad_alloc();
        }
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&_png, &_info); }

    void write_to(sconce_writer out) {
        constexpr size_t piece_bytes = size_t{1} << 20;
        attempt([this] { write_header(); });

        std::vector<uint8_t> row(png_get_rowbytes(_png, _info));
        for (uint32_t y = 0; y < _rows.height; ++y) {
            check(_rows.fill(_rows.self, y, row.data()));
            attempt([&] { png_write_row(_png, row.data()); });
            if (_piece.size() >= piece_bytes) {
                write(out, _piece);
                _piece.clear();
            }
        }
        attempt([this] { png_write_end(_png, nullptr); });
        write(out, _piece);
    }

private:
    /// libpng fails by a jump to here, so `step` must hold nothing that has a destructor.
    template <class Step>
    void attempt(const Step& step) {
        if (setjmp(png_jmpbuf(_png)) != 0) {
            fail_to_encode(_name, _rows.width, _rows.height, _error.data());
        }
        step();
    }

    void write_header() {
        const int type = _rows.palette_size > 0 ? PNG_COLOR_TYPE_PALETTE
                         : _rows.lanes == 1     ? PNG_COLOR_TYPE_GRAY
                         : _rows.lanes == 3     ? PNG_COLOR_TYPE_RGB
                                                : PNG_COLOR_TYPE_RGB_ALPHA;
        png_set_write_fn(_png, this, on_write, nullptr);
        png_set_IHDR(_png, _info, _rows.width, _rows.height, static_cast<int>(_rows.bits), type,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (_rows.palette_size > 0) {
            png_set_PLTE(_png, _info, static_cast<png_const_colorp>(_rows.palette),
                         static_cast<int>(_rows.palette_size));
        }

        // On scanned materials, trying every filter gains under 1%, and level 6 takes three times
        // as long for 0 to 9%.
        constexpr int level = 4;
        png_set_filter(_png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
        png_set_compression_level(_png, level);
        png_set_compression_strategy(_png, Z_FILTERED);
        png_set_compression_buffer_size(_png, size_t{1} << 18);
        png_write_info(_png, _info);
    }

    static void on_write(png_structp png, png_bytep bytes, size_t count) {
        const sconce_writer piece = append_to(static_cast<PngWriter*>(png_get_io_ptr(png))->_piece);
        if (piece.write(piece.self, bytes, count) != SCONCE_OK) {
            png_error(png, "there is not enough memory");
        }
    }

    static void on_error(png_structp png, png_const_charp message) {
        auto& error = static_cast<PngWriter*>(png_get_error_ptr(png))->_error;
        std::snprintf(error.data(), error.size(), "%s", message);
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp, png_const_charp) {}

    const sconce_image_rows& _rows;
    const std::string& _name;
    std::string _piece;
    std::array<char, 256> _error{};
    png_structp _png;
    png_infop _info;
};

} // namespace

std::string encode_picture(const void* pixels, uint32_t width, uint32_t height,
                           const std::string& name) {
    // This interface marks 8-bit pixels with an sRGB chunk unless it is told otherwise.
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = width,
                    .height = height,
                    .format = PNG_FORMAT_RGBA,
                    .flags = PNG_IMAGE_FLAG_FAST};

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, nullptr) == 0) {
        fail_to_encode(name, width, height, static_cast<const char*>(image.message));
    }
    bytes.resize(size);
    return bytes;
}

void encode_rows(const sconce_image_rows& rows, const std::string& name, sconce_writer out) {
    PngWriter(rows, name).write_to(out);
}

} // namespace sconce::texture_import
