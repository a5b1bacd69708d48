#include "png_writer.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>
#include <libdeflate.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <memory>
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

        std::vector<uint8_t> row(size_t{_rows.width} * _rows.lanes * _rows.bits / 8);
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
        const bool halved = _rows.palette_size > 0 && _rows.palette_size <= 16;
        png_set_write_fn(_png, this, on_write, nullptr);
        png_set_IHDR(_png, _info, _rows.width, _rows.height,
                     halved ? 4 : static_cast<int>(_rows.bits), type, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (_rows.palette_size > 0) {
            png_set_PLTE(_png, _info, static_cast<png_const_colorp>(_rows.palette),
                         static_cast<int>(_rows.palette_size));
        }

        // On scanned materials, trying every filter gains under 1%, and level 6 takes three times
        // as long for 0 to 9%.
        constexpr int level = 4;
        png_set_filter(_png, PNG_FILTER_TYPE_BASE, halved ? PNG_FILTER_NONE : PNG_FILTER_PAETH);
        png_set_compression_level(_png, level);
        png_set_compression_strategy(_png, Z_FILTERED);
        png_set_compression_buffer_size(_png, size_t{1} << 18);
        png_write_info(_png, _info);
        png_set_packing(_png);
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

void append_word(std::string& bytes, size_t word) {
    for (const int shift : {24, 16, 8, 0}) {
        bytes += static_cast<char>(word >> shift);
    }
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    append_word(file, data.size());
    const size_t start = file.size();
    file.append(type).append(data);
    append_word(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

/// Each row as its difference from the one above, after the byte that says so.
std::vector<uint8_t> filtered(const uint8_t* pixels, size_t row_bytes, size_t height) {
    std::vector<uint8_t> rows((row_bytes + 1) * height, PNG_FILTER_VALUE_UP);
    std::copy_n(pixels, row_bytes, &rows[1]);
    for (size_t y = 1; y < height; ++y) {
        const uint8_t* row = pixels + y * row_bytes;
        uint8_t* out = &rows[y * (row_bytes + 1) + 1];

        // Four bytes at a time, with no borrow from one into the next.
        constexpr uint32_t tops = 0x80808080;
        for (size_t at = 0; at < row_bytes; at += 4) {
            uint32_t own = 0;
            uint32_t above = 0;
            std::memcpy(&own, row + at, 4);
            std::memcpy(&above, row + at - row_bytes, 4);
            const uint32_t change = ((own | tops) - (above & ~tops)) ^ ((own ^ ~above) & tops);
            std::memcpy(out + at, &change, 4);
        }
    }
    return rows;
}

} // namespace

// libpng can only use zlib, with which this would take as long as a frame.
std::string encode_picture(const void* pixels, uint32_t width, uint32_t height,
                           const std::string& name) {
    if (std::max(width, height) > PNG_USER_WIDTH_MAX) {
        fail_to_encode(name, width, height, "few programs could read it");
    }
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!deflater) {
        throw std::bad_alloc();
    }

    const auto rows = filtered(static_cast<const uint8_t*>(pixels), size_t{4} * width, height);
    const size_t room = libdeflate_zlib_compress_bound(deflater.get(), rows.size());
    const auto packed = std::make_unique_for_overwrite<char[]>(room);
    const size_t size =
        libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), packed.get(), room);

    std::string header;
    append_word(header, width);
    append_word(header, height);
    header += {8, PNG_COLOR_TYPE_RGB_ALPHA, 0, 0, 0};

    std::string file = "\x89PNG\r\n\x1a\n";
    file.reserve(size + 100);
    append_chunk(file, "IHDR", header);
    append_chunk(file, "sRGB", std::string(1, PNG_sRGB_INTENT_PERCEPTUAL));
    append_chunk(file, "IDAT", {packed.get(), size});
    append_chunk(file, "IEND", {});
    return file;
}

void encode_rows(const sconce_image_rows& rows, const std::string& name, sconce_writer out) {
    PngWriter(rows, name).write_to(out);
}

} // namespace sconce::texture_import
