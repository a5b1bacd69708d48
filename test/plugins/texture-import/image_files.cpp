#include "image_files.hpp"

#include <webp/encode.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

// This needs <cstdio> first.
#include <jpeglib.h>

namespace sconce::test {
namespace {

using namespace std::string_literals;

std::string zeros(size_t count) {
    return repeated("\0"s, count);
}

std::string padded(std::string text, size_t multiple) {
    text.resize((text.size() + multiple - 1) / multiple * multiple);
    return text;
}

std::string zstd_packed(const std::string& data) {
    std::string packed(ZSTD_compressBound(data.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), data.data(), data.size(), 3));
    return packed;
}

/// BasisLZ's streams, with tables in which every symbol has a code of 9 bits.
class BitWriter {
public:
    BitWriter& number(uint32_t value, uint32_t width) {
        for (uint32_t bit = 0; bit < width; ++bit, ++_count) {
            _bytes.resize(_count / 8 + 1);
            _bytes.back() = static_cast<char>(_bytes.back() | (value >> bit & 1) << _count % 8);
        }
        return *this;
    }

    BitWriter& symbols(std::initializer_list<uint32_t> values) {
        for (const uint32_t value : values) {
            for (int bit = 8; bit >= 0; --bit) {
                number(value >> bit, 1);
            }
        }
        return *this;
    }

    /// Of 257 symbols. The only length is 9, which is eighth in the order of lengths.
    BitWriter& tables(int count) {
        for (int table = 0; table < count; ++table) {
            number(257, 14).number(8, 5).number(0, 21).number(1, 3);
            for (int symbol = 0; symbol < 257; ++symbol) {
                number(0, 1);
            }
        }
        return *this;
    }

    [[nodiscard]] const std::string& bytes() const { return _bytes; }

private:
    std::string _bytes;
    size_t _count = 0;
};

} // namespace

std::string bytes(std::initializer_list<int> values) {
    return {values.begin(), values.end()};
}

std::string little(uint64_t value, size_t width) {
    std::string text;
    for (; text.size() < width; value >>= 8) {
        text += static_cast<char>(value);
    }
    return text;
}

std::string big(uint64_t value, size_t width) {
    const std::string text = little(value, width);
    return {text.rbegin(), text.rend()};
}

std::string repeated(const std::string& text, size_t count) {
    std::string all;
    for (size_t index = 0; index < count; ++index) {
        all += text;
    }
    return all;
}

std::string deflated(const std::string& data) {
    uLongf size = compressBound(data.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(data.data()), data.size());
    return packed.substr(0, size);
}

std::string noise(size_t count, uint32_t seed) {
    std::string text(count, '\0');
    for (char& byte : text) {
        seed = seed * 1664525 + 1013904223;
        byte = static_cast<char>(seed >> 24);
    }
    return text;
}

std::string exif(int orientation, bool little_endian) {
    const auto number = little_endian ? little : big;
    return (little_endian ? "II" : "MM") + number(42, 2) + number(8, 4) + number(1, 2) +
           number(0x0112, 2) + number(3, 2) + number(1, 4) + number(orientation, 2) + zeros(6);
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big(data.size()) + body +
           big(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string with_png_checksums(std::string file) {
    for (size_t at = 8; file.starts_with("\x89PNG") && at + 12 <= file.size();) {
        size_t length = 0;
        for (const char byte : file.substr(at, 4)) {
            length = length << 8 | static_cast<uint8_t>(byte);
        }
        if (at + 12 + length <= file.size()) {
            file.replace(at, 12 + length,
                         png_chunk(file.substr(at + 4, 4), file.substr(at + 8, length)));
        }
        at += 12 + length;
    }
    return file;
}

std::string grey_png(uint32_t width, uint32_t height, char depth, const std::string& rows,
                     const std::string& extra) {
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big(width) + big(height) + depth + zeros(4)) +
           extra + png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

std::string JpegFile::of(const Picture& picture) const {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned char* written = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &written, &size);

    jpeg.image_width = picture.width;
    jpeg.image_height = picture.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = inks ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    if (progressive) {
        jpeg_simple_progression(&jpeg);
    }

    jpeg_start_compress(&jpeg, TRUE);
    if (!exif.empty()) {
        const std::string marker = "Exif\0\0"s + exif;
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(marker.data()),
                          static_cast<unsigned>(marker.size()));
    }
    std::vector<uint8_t> pixels = picture.pixels;
    for (size_t y = 0; y < jpeg.image_height; ++y) {
        JSAMPROW row = &pixels[y * picture.width * 4];
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);

    std::string file(written, written + size);
    std::free(written);
    return file;
}

std::string webp_file(const Picture& picture) {
    uint8_t* written = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(picture.pixels.data(), picture.width, picture.height,
                                               picture.width * 4, &written);
    std::string file(written, written + size);
    WebPFree(written);
    return file;
}

std::string riff_chunk(const std::string& type, const std::string& data) {
    return type + little(data.size()) + padded(data, 2);
}

std::string extended_webp(uint32_t width, uint32_t height, int flags, const std::string& chunks) {
    const std::string header = little(flags) + little(width - 1, 3) + little(height - 1, 3);
    return riff_chunk("RIFF", "WEBP" + riff_chunk("VP8X", header) + chunks);
}

std::string BmpFile::of(const std::string& pixels) const {
    const size_t offset = 54 + table.size();
    return "BM" + little(offset + pixels.size()) + zeros(4) + little(offset) + little(40) +
           little(width) + little(height) + little(1, 2) + little(bits, 2) + little(compression) +
           zeros(20) + table + pixels;
}

std::string TgaFile::of(const std::string& pixels) const {
    const int indexed = palette.empty() ? 0 : 1;
    std::string file = bytes({0, indexed, type, indexed, 0}) + little(palette.size() / 3, 2) +
                       bytes({24 * indexed}) + zeros(4) + little(width, 2) + little(height, 2) +
                       bytes({bits, descriptor}) + palette + pixels;
    if (alpha_type >= 0) {
        file += little(495, 2) + zeros(492) + bytes({alpha_type}) + little(file.size()) + zeros(4) +
                "TRUEVISION-XFILE.\0"s;
    }
    return file;
}

std::string PsdFile::resource(uint32_t id, const std::string& data) {
    return "8BIM" + big(id, 2) + zeros(2) + big(data.size()) + padded(data, 2);
}

std::string PsdFile::of(const std::string& planes) const {
    const size_t wide = large ? 8 : 4;
    const std::string layers = layer_count == 0 ? "" : big(2, wide) + big(layer_count, 2);
    return "8BPS" + big(large ? 2 : 1, 2) + zeros(6) + big(channels, 2) + big(height) + big(width) +
           big(depth, 2) + big(mode, 2) + big(palette.size()) + palette + big(resources.size()) +
           resources + big(layers.size(), wide) + layers + big(packed ? 1 : 0, 2) + planes;
}

std::string hdr_file(const std::string& size, const std::string& pixels) {
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" + size + "\n" + pixels;
}

std::string DdsFile::of(const std::string& texels) const {
    std::string file = "DDS " + little(124) + little(0x21007) + little(height) + little(width) +
                       zeros(8) + little(levels) + zeros(44) + little(32) +
                       little(code.empty() ? flags : 4) + (code.empty() ? zeros(4) : code) +
                       little(bits);
    for (const uint32_t mask : masks) {
        file += little(mask);
    }
    file += little(0x1000) + little(cube ? 0xFE00 : 0) + zeros(12);
    if (code == "DX10") {
        file +=
            little(dxgi) + little(3) + little(cube ? 4 : 0) + little(layers) + little(alpha_mode);
    }
    return file + texels;
}

std::string Ktx2File::of(const std::vector<std::string>& levels) const {
    const std::string descriptor = little(44) + zeros(4) + little(2, 2) + little(40, 2) +
                                   bytes({model, 1, 2, 0}) + zeros(15) + bytes({channel}) +
                                   zeros(12);
    const std::string pair = key + '\0' + value + '\0';
    const std::string pairs = key.empty() ? "" : padded(little(pair.size()) + pair, 4);
    const size_t start = 80 + 24 * levels.size();

    // The smallest level comes first in the file, and last in the index.
    std::string body = descriptor + pairs + global_data;
    std::string index;
    for (size_t count = levels.size(); count > 0; --count) {
        const std::string& level = levels[count - 1];
        const std::string zlib_or_plain = scheme == 3 ? deflated(level) : level;
        const std::string packed = scheme == 2 ? zstd_packed(level) : zlib_or_plain;
        index.insert(0, little(start + body.size(), 8) + little(packed.size(), 8) +
                            little(level.size(), 8));
        body += packed;
    }

    return "\xABKTX 20\xBB\r\n\x1A\n" + little(format) + little(1) + little(width) +
           little(height) + little(0) + little(layers) + little(faces) + little(levels.size()) +
           little(scheme) + little(start) + little(44) + little(start + 44) + little(pairs.size()) +
           little(start + 44 + pairs.size(), 8) + little(global_data.size(), 8) + index + body;
}

std::string etc1s_file(int second) {
    // Steps of intensity, red, green and blue, from 0, 16, 16 and 16.
    const std::string endpoints =
        BitWriter().tables(4).number(0, 1).symbols({0, 0, 16, 15, 0, 16, 8, 1}).bytes();
    const std::string selectors = BitWriter().number(4, 3).number(0xE4E4E4E4, 32).bytes();
    const std::string tables = BitWriter().tables(4).number(2, 13).bytes();
    // Both blocks step to their endpoints. The second takes its selector from the history.
    const std::string slice = BitWriter().symbols({15, 0, 0, 1, 2}).bytes();

    const std::string global_data =
        little(2, 2) + little(1, 2) + little(endpoints.size()) + little(selectors.size()) +
        little(tables.size()) + zeros(12) + little(slice.size()) + zeros(4) +
        little(second != 0 ? slice.size() : 0) + endpoints + selectors + tables;
    return Ktx2File{.width = 8,
                    .height = 4,
                    .format = 0,
                    .scheme = 1,
                    .model = 163,
                    .channel = second,
                    .global_data = global_data}
        .of({slice});
}

std::vector<SampleFile> sample_files() {
    const Picture picture = Picture::drawn(19, 9, [](int x, int y) {
        return Rgba{13 * x, 30 * y, x * y, 255 - x};
    });
    const std::string palette = noise(64);
    const std::string plane_runs = bytes({2, 2, 0, 8}) + repeated(bytes({133, 130, 3, 1, 2, 3}), 4);
    const std::string packed_rows = repeated(big(5, 2), 8) + repeated(bytes({254, 9, 1, 7, 8}), 8);

    return {
        {"PNG", picture.png()},
        {"PNG", grey_png(2, 1, 16, "\0abcd"s, png_chunk("eXIf", exif(6)))},
        {"JPEG", JpegFile{.exif = exif(6)}.of(picture)},
        {"JPEG", JpegFile{.progressive = true, .inks = true}.of(picture)},
        {"WebP", webp_file(picture)},
        {"WebP",
         extended_webp(19, 9, 0x18, webp_file(picture).substr(12) + riff_chunk("EXIF", exif(5)))},
        {"BMP", BmpFile{4, 3}.of(noise(36))},
        {"BMP", BmpFile{8, 2, 4, 0, palette}.of(noise(8))},
        {"BMP", BmpFile{2, -2, 16, 3, little(0xF800) + little(0x7E0) + little(0x1F)}.of(noise(8))},
        {"BMP",
         BmpFile{5, 2, 8, 1, palette}.of(bytes({0, 3, 1, 2, 3, 0, 2, 4, 0, 0, 0, 2, 1, 0, 4, 5}))},
        {"TGA", TgaFile{3, 2, 2, 32, 8}.of(noise(24))},
        {"TGA", TgaFile{3, 2, 9, 8, 0x10, noise(6)}.of(bytes({0x83, 1, 1, 2, 1}))},
        {"PSD",
         PsdFile{.width = 2, .height = 2, .channels = 4, .depth = 16, .mode = 4}.of(noise(32))},
        {"PSD", PsdFile{.width = 2, .depth = 32, .large = true}.of(noise(24))},
        {"PSD", PsdFile{.width = 5,
                        .height = 2,
                        .channels = 4,
                        .resources = PsdFile::resource(1053, big(0)),
                        .layer_count = -1,
                        .packed = true}
                    .of(packed_rows)},
        {"HDR", hdr_file("-Y 2 +X 8", repeated(plane_runs, 2))},
        {"HDR", hdr_file("+X 1 +Y 4", bytes({9, 8, 7, 130, 1, 1, 1, 3}))},
        {"DDS", DdsFile{10, 6, 4, "DXT1"}.of(noise(80))},
        {"DDS",
         DdsFile{.width = 4, .height = 4, .levels = 2, .dxgi = 98, .cube = true}.of(noise(192))},
        {"DDS", DdsFile{.width = 9, .height = 5, .dxgi = 96}.of(noise(96))},
        {"DDS", DdsFile{.width = 3, .code = "", .bits = 16, .masks = {0xF00, 0xF0, 0xF, 0xF000}}.of(
                    noise(6))},
        {"KTX2",
         Ktx2File{.width = 2, .height = 2, .format = 122, .key = "KTXswizzle", .value = "bgr1"}.of(
             {noise(16), noise(4)})},
        {"KTX2", Ktx2File{.width = 5,
                          .height = 3,
                          .format = 142,
                          .scheme = 3,
                          .key = "KTXorientation",
                          .value = "lu"}
                     .of({noise(32)})},
        {"KTX2", Ktx2File{.width = 16, .height = 16, .format = 0, .scheme = 2, .model = 166}.of(
                     {noise(256)})},
        {"KTX2", etc1s_file(15)},
    };
}

} // namespace sconce::test
