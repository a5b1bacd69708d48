#include "png_format.hpp"

#include "image_limits.hpp"

#include <sconce/cpp/error.hpp>

#include <fmt/core.h>
#include <png.h>

#include <array>
#include <cstdio>
#include <cstring>

namespace sconce::texture_import {
namespace {

/// No deflate stream unpacks to more than this many times its size.
constexpr uint64_t best_deflate_ratio = 1032;

class PngReader {
public:
    PngReader(std::string_view bytes, const std::string& name)
        : _unread(bytes), _name(name),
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

    Bitmap read() {
        attempt([this] { read_header(); });

        Bitmap image{png_get_image_width(_png, _info), png_get_image_height(_png, _info)};
        check_pixel_count(image.width, image.height, _name);
        if (png_get_rowbytes(_png, _info) * image.height / best_deflate_ratio > _unread.size()) {
            refuse(fmt::format("it is too short for {} x {} pixels", image.width, image.height));
        }

        image.pixels.resize(size_t{image.width} * image.height * 4);
        attempt([&] { read_rows(image); });
        return image;
    }

private:
    /// libpng fails by a jump to here, so `step` must hold nothing that has a destructor.
    template <class Step>
    void attempt(const Step& step) {
        if (setjmp(png_jmpbuf(_png)) != 0) {
            refuse(_error.data());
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

    /// What follows the last row is not read, so a file that lacks its end still opens.
    void read_rows(Bitmap& image) {
        png_set_expand(_png);
        png_set_scale_16(_png);
        png_set_gray_to_rgb(_png);
        png_set_add_alpha(_png, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(_png);
        png_read_update_info(_png, _info);

        for (int pass = 0; pass < passes; ++pass) {
            for (size_t row = 0; row < image.height; ++row) {
                png_read_row(_png, &image.pixels[row * image.width * 4], nullptr);
            }
        }
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        fail({.code = "TEX003",
              .message = fmt::format("the PNG file is damaged: {}", cause),
              .fix = "Export the image again, or restore a whole copy of it.",
              .origin = {.file = _name}});
    }

    static void on_read(png_structp png, png_bytep out, size_t count) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->_unread;
        if (count > unread.size()) {
            png_error(png, "it ends too early");
        }
        std::memcpy(out, unread.data(), count);
        unread.remove_prefix(count);
    }

    static void on_error(png_structp png, png_const_charp message) {
        auto& error = static_cast<PngReader*>(png_get_error_ptr(png))->_error;
        std::snprintf(error.data(), error.size(), "%s", message);
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp, png_const_charp) {}

    std::string_view _unread;
    const std::string& _name;
    std::array<char, 256> _error{};
    png_structp _png;
    png_infop _info;
};

} // namespace

bool is_png(std::string_view bytes) {
    return bytes.size() >= 4 && bytes.substr(1, 3) == "PNG";
}

Bitmap decode_png(std::string_view bytes, const std::string& name) {
    return PngReader(bytes, name).read();
}

std::string encode_png(const void* pixels, uint32_t width, uint32_t height,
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
        fail({.code = "TEX006",
              .message = fmt::format("{} x {} pixels cannot be written as a PNG file: {}", width,
                                     height, static_cast<const char*>(image.message)),
              .fix = "Keep each side within 1,000,000 pixels.",
              .origin = {.file = name},
              .status = SCONCE_FAILED});
    }
    bytes.resize(size);
    return bytes;
}

} // namespace sconce::texture_import
