/// The only code that knows libjpeg.
#include "formats.hpp"
#include "orientation.hpp"

#include <sconce/cpp/error.hpp>

#include <fmt/core.h>

#include <array>
#include <csetjmp>
#include <cstdio>

// These need <cstdio> first, and this order.
#include <jpeglib.h>

#include <jerror.h>

namespace sconce::texture_import {
namespace {

/// Encoders write about ten. Each is a pass over the whole image, however few its bytes.
constexpr int most_scans = 500;

/// Adobe's programs, which wrote the convention, store the inks inverted.
void inks_to_rgba(std::span<uint8_t> pixels) {
    for (size_t at = 0; at < pixels.size(); at += 4) {
        for (size_t lane = at; lane < at + 3; ++lane) {
            pixels[lane] = static_cast<uint8_t>((pixels[lane] * pixels[at + 3] + 127) / 255);
        }
        pixels[at + 3] = 255;
    }
}

class JpegReader {
public:
    explicit JpegReader(const ImageReader& file) : _file(file) {
        _jpeg.err = jpeg_std_error(&_errors);
        _jpeg.client_data = this;
        _errors.error_exit = on_error;
        _errors.emit_message = on_message;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&_jpeg); }

    DecodedImage read() {
        attempt([this] { read_header(); });
        DecodedImage image{.width = _jpeg.image_width, .height = _jpeg.image_height};
        _file.check_sides(image.width, image.height);
        if (_jpeg.arith_code == FALSE) {
            // Each block of 8 x 8 has a Huffman code, of one bit at least.
            _file.check_room(uint64_t{image.width} * image.height / 64 / 8, image.width,
                             image.height);
        }

        const bool inks = _jpeg.out_color_space == JCS_CMYK;
        _jpeg.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
        image.allocate();
        attempt([&] { read_rows(image); });
        if (inks) {
            inks_to_rgba(image.texels);
        }
        make_upright(image, orientation());
        return image;
    }

private:
    /// libjpeg fails by a jump to here, so `step` must hold nothing that has a destructor.
    template <class Step>
    void attempt(const Step& step) {
        if (setjmp(_jump) != 0) {
            refuse();
        }
        step();
    }

    void read_header() {
        jpeg_create_decompress(&_jpeg);
        _jpeg.progress = &_progress;
        jpeg_mem_src(&_jpeg, _file.rest().data(), _file.left());
        jpeg_save_markers(&_jpeg, JPEG_APP0 + 1, 0xFFFF);
        jpeg_read_header(&_jpeg, TRUE);
    }

    void read_rows(DecodedImage& image) {
        jpeg_start_decompress(&_jpeg);
        while (_jpeg.output_scanline < image.height) {
            JSAMPROW row = &image.texels[size_t{_jpeg.output_scanline} * image.width * 4];
            jpeg_read_scanlines(&_jpeg, &row, 1);
        }
    }

    [[nodiscard]] Orientation orientation() const {
        for (const auto* marker = _jpeg.marker_list; marker != nullptr; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data),
                                        marker->data_length);
            if (data.starts_with("Exif")) {
                return exif_orientation(data);
            }
        }
        return {};
    }

    [[noreturn]] void refuse() {
        constexpr std::string_view fix = "Export it as an ordinary JPEG file, or as PNG.";
        check(_stopped);
        if (_jpeg.input_scan_number > most_scans) {
            _file.unsupported(fmt::format("more than {} scans", most_scans), fix);
        }
        switch (_errors.msg_code) {
        case JWRN_JPEG_EOF:
            _file.ends_early();
        case JERR_IMAGE_TOO_BIG:
            _file.check_sides(_jpeg.image_width, _jpeg.image_height);
            _file.unsupported("a side of more than 65,500 pixels", fix);
        case JERR_BAD_PRECISION:
            _file.unsupported(fmt::format("samples of {} bits", _jpeg.data_precision), fix);
        case JERR_SOF_UNSUPPORTED:
            _file.unsupported("lossless or hierarchical coding", fix);
        case JERR_OUT_OF_MEMORY:
            throw std::bad_alloc();
        default:
            std::array<char, JMSG_LENGTH_MAX> message{};
            _errors.format_message(reinterpret_cast<j_common_ptr>(&_jpeg), message.data());
            _file.damaged(_ran_out ? "it ends too early" : message.data());
        }
    }

    static JpegReader& reader_of(j_common_ptr jpeg) {
        return *static_cast<JpegReader*>(jpeg->client_data);
    }

    [[noreturn]] static void on_error(j_common_ptr jpeg) { std::longjmp(reader_of(jpeg)._jump, 1); }

    /// libjpeg only warns where it makes pixels up. Other warnings are of harmless oddities.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        JpegReader& reader = reader_of(jpeg);
        switch (jpeg->err->msg_code) {
        case JWRN_JPEG_EOF:
            // One scan that lacks only its end marker is whole. Of several, more may be missing.
            reader._ran_out = true;
            if (reader.is_in_only_scan()) {
                return;
            }
            on_error(jpeg);
        case JWRN_HIT_MARKER:
        case JWRN_HUFF_BAD_CODE:
        case JWRN_ARITH_BAD_CODE:
        case JWRN_MUST_RESYNC:
            on_error(jpeg);
        default:
            return;
        }
    }

    [[nodiscard]] bool is_in_only_scan() const {
        return _jpeg.output_width != 0 && _jpeg.progressive_mode == FALSE &&
               _jpeg.arith_code == FALSE && _jpeg.comps_in_scan == _jpeg.num_components;
    }

    static void on_progress(j_common_ptr jpeg) {
        JpegReader& reader = reader_of(jpeg);
        try {
            reader._file.proceed();
        } catch (const Failure& failure) {
            reader._stopped = failure.status();
        }
        if (reader._stopped != SCONCE_OK || reader._jpeg.input_scan_number > most_scans) {
            on_error(jpeg);
        }
    }

    ImageReader _file;
    jpeg_decompress_struct _jpeg{};
    jpeg_error_mgr _errors{};
    jpeg_progress_mgr _progress{.progress_monitor = on_progress};
    std::jmp_buf _jump{};
    bool _ran_out = false;
    sconce_status _stopped = SCONCE_OK;
};

} // namespace

DecodedImage decode_jpeg(ImageReader file) {
    return JpegReader(file).read();
}

} // namespace sconce::texture_import
