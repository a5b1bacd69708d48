/// Small files of every image format, written without Sconce's code.
#pragma once

#include "support/picture.hpp"

#include <initializer_list>

namespace sconce::test {

constexpr Rgba grey(int value, int alpha = 255) {
    return {value, value, value, alpha};
}

std::string bytes(std::initializer_list<int> values);
std::string little(uint64_t value, size_t width = 4);
std::string big(uint64_t value, size_t width = 4);
std::string repeated(const std::string& text, size_t count);
std::string deflated(const std::string& data);
/// The same bytes on every machine.
std::string noise(size_t count, uint32_t seed = 1);

/// A TIFF header and directory that hold only an orientation.
std::string exif(int orientation, bool little_endian = true);

std::string png_chunk(const std::string& type, const std::string& data);
/// Lets damage get past a PNG's checksums, into the decoder proper. Other files stay as they are.
std::string with_png_checksums(std::string file);
/// A grey image from its filtered rows, with `extra` chunks ahead of them.
std::string grey_png(uint32_t width, uint32_t height, char depth, const std::string& rows,
                     const std::string& extra = {});

struct JpegFile {
    bool progressive = false;
    bool inks = false; ///< Takes the picture's four lanes as inverted CMYK.
    std::string exif;

    [[nodiscard]] std::string of(const Picture& picture) const;
};

/// Lossless.
std::string webp_file(const Picture& picture);
std::string riff_chunk(const std::string& type, const std::string& data);
/// The extended format, with `flags` and `chunks` after its header.
std::string extended_webp(uint32_t width, uint32_t height, int flags, const std::string& chunks);

struct BmpFile {
    int32_t width = 1;
    int32_t height = 1;
    uint32_t bits = 24;
    uint32_t compression = 0;
    std::string table; ///< A palette or masks.

    [[nodiscard]] std::string of(const std::string& pixels) const;
};

struct TgaFile {
    uint32_t width = 1;
    uint32_t height = 1;
    int type = 2;
    int bits = 24;
    int descriptor = 0x20;
    std::string palette; ///< Of 24 bits, from index 1.
    int alpha_type = -1; ///< From 0 on, goes in an extension area.

    [[nodiscard]] std::string of(const std::string& pixels) const;
};

struct PsdFile {
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t channels = 3;
    uint32_t depth = 8;
    uint32_t mode = 3;
    bool large = false;
    std::string palette;
    std::string resources;
    int layer_count = 0;
    bool packed = false;

    static std::string resource(uint32_t id, const std::string& data);
    [[nodiscard]] std::string of(const std::string& planes) const;
};

std::string hdr_file(const std::string& size, const std::string& pixels);

struct DdsFile {
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t levels = 1;
    std::string code = "DX10"; ///< Empty for masks.
    uint32_t dxgi = 29;
    bool cube = false;
    uint32_t layers = 1;
    uint32_t alpha_mode = 0;
    uint32_t flags = 0x41;
    uint32_t bits = 0;
    std::array<uint32_t, 4> masks{};

    [[nodiscard]] std::string of(const std::string& texels) const;
};

struct Ktx2File {
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t format = 43;
    uint32_t scheme = 0;
    uint32_t faces = 1;
    uint32_t layers = 0;
    int model = 1;
    int channel = 0;
    std::string key;
    std::string value;
    std::string global_data;

    /// Packs each level as `scheme` says.
    [[nodiscard]] std::string of(const std::vector<std::string>& levels) const;
};

/// 8 x 4. Each row of the left block is (132, 0, 255) shifted by -8, -2, 2 and 8, and of the right
/// (0, 66, 0) by the same. A second slice, if any, is the first again, under DFD channel `second`.
std::string etc1s_file(int second = 0);

struct SampleFile {
    std::string format;
    std::string bytes;
};

/// One for each way of storing pixels. None has a byte at its end that the picture does not need,
/// but PNG and JPEG.
std::vector<SampleFile> sample_files();

} // namespace sconce::test
