#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/test_context.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/writer.hpp>

#include <catch2/catch.hpp>
#include <zlib.h>

#include <random>
#include <sstream>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Catch::Contains;

constexpr size_t signature_bytes = 8;

std::string big_endian(size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string checksum(std::string_view bytes) {
    return big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string chunk(const std::string& type, const std::string& data) {
    return big_endian(data.size()) + type + data + checksum(type + data);
}

/// A grey image from its filtered rows, with `extra` chunks ahead of them.
std::string grey_png(uint32_t width, uint32_t height, char depth, const std::string& rows,
                     const std::string& extra = {}) {
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(rows.data()), rows.size());

    const std::string header = big_endian(width) + big_endian(height) + depth + "\0\0\0\0"s;
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + extra +
           chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
}

/// Lets damage get past the checksums, into the decoder proper.
void mend_checksums(std::string& png) {
    for (size_t at = signature_bytes; at + 12 <= png.size();) {
        size_t length = 0;
        for (const char byte : png.substr(at, 4)) {
            length = length << 8 | static_cast<uint8_t>(byte);
        }
        if (at + 12 + length <= png.size()) {
            png.replace(at + 8 + length, 4, checksum(png.substr(at + 4, 4 + length)));
        }
        at += 12 + length;
    }
}

/// `Picture::load` applies gamma, and the published decodes are meant as they are stored.
Picture load_without_gamma(const std::string& path) {
    std::string png = contents_of(path);
    if (const size_t type = png.find("gAMA"); type != std::string::npos) {
        png.erase(type - 4, chunk("gAMA", big_endian(0)).size());
    }
    return Picture::load(Scratch().write("plain.png", png));
}

Picture gradient() {
    return Picture::drawn(19, 7, [](int x, int y) { return Rgba{13 * x, 40 * y, x * y, 14 * x}; });
}

struct Codecs {
    Picture decode(const std::string& bytes) {
        uint32_t width = 0;
        uint32_t height = 0;
        std::vector<uint8_t> pixels;
        status = codecs.decode(codecs.self, "a.png", bytes.data(), bytes.size(), &width, &height,
                               append_to(pixels));
        return {static_cast<int>(width), static_cast<int>(height), pixels};
    }

    void check_decodes_or_explains(const std::string& bytes) {
        const Picture picture = decode(bytes);
        if (status == SCONCE_OK) {
            REQUIRE(picture.pixels.size() == size_t{4} * picture.width * picture.height);
        } else {
            const Problem problem = sconce.take_one();
            REQUIRE((problem.code == "TEX003" || problem.code == "TEX004"));
            REQUIRE(problem.origin.file == "a.png");
        }
    }

    TestContext sconce;
    const sconce_codecs& codecs = sconce.service<sconce_codecs>();
    sconce_status status = SCONCE_OK;
};

TEST_CASE_METHOD(Codecs, "every PNG of the corpus decodes to its listed size and mean") {
    if (skip_without_corpus()) {
        return;
    }

    int checked = 0;
    std::istringstream table(contents_of(corpus_path("images.tsv")));
    for (std::string path, rest; std::getline(table, path, '\t') && std::getline(table, rest);) {
        if (!path.ends_with(".png")) {
            continue;
        }
        INFO(path);
        const Picture picture = decode(contents_of(corpus_path(path)));

        std::istringstream values(rest);
        int width = 0;
        int height = 0;
        values >> width >> height;
        REQUIRE(picture.width == width);
        REQUIRE(picture.height == height);

        for (size_t lane = 0; lane < 4; ++lane) {
            double sum = 0;
            for (size_t at = lane; at < picture.pixels.size(); at += 4) {
                sum += picture.pixels[at];
            }
            double mean = 0;
            values >> mean;
            CHECK(sum / width / height == Approx(mean).margin(1));
        }
        ++checked;
    }
    CHECK(checked >= 100);
}

TEST_CASE_METHOD(Codecs, "PngSuite matches its published RGBA8 decodes") {
    if (skip_without_corpus()) {
        return;
    }

    int checked = 0;
    for (const auto& entry : fs::directory_iterator(corpus_path("png/pngsuite/expected"))) {
        const std::string name = entry.path().filename();
        INFO(name);
        const Picture picture = decode(contents_of(corpus_path("png/pngsuite/" + name)));

        const int rounding = name.ends_with("16.png") ? 1 : 0;
        CHECK(difference(picture, load_without_gamma(entry.path())) <= rounding);
        ++checked;
    }
    CHECK(checked >= 50);
}

TEST_CASE_METHOD(Codecs, "sixteen bits are rounded to eight, and gamma is not applied") {
    const Picture picture =
        decode(grey_png(2, 1, 16, "\0\x00\xFF\x80\x00"s, chunk("gAMA", big_endian(100000))));

    CHECK(picture.at(0, 0) == Rgba{1, 1, 1, 255});       // 255 / 257
    CHECK(picture.at(1, 0) == Rgba{128, 128, 128, 255}); // 32768 / 257
}

TEST_CASE_METHOD(Codecs, "damage that leaves the pixels whole is passed over in silence") {
    std::string bad_checksum = chunk("tEXt", "Title\0Moon"s);
    bad_checksum.back() ^= 1;
    const std::string whole = grey_png(1, 1, 8, "\0\x40"s);

    // The long chunk is past libpng's default limit of 8,000,000 bytes.
    const std::string files[] = {
        grey_png(1, 1, 8, "\0\x40"s, bad_checksum),
        grey_png(1, 1, 8, "\0\x40"s, chunk("iCCP", "nonsense")),
        grey_png(1, 1, 8, "\0\x40"s, chunk("prVw", std::string(8'100'000, 'x'))),
        grey_png(1, 1, 8, "\0\x40\0\x41"s),
        whole.substr(0, whole.size() - chunk("IEND", "").size()),
        whole + "trailing bytes"};

    for (const std::string& file : files) {
        CHECK(decode(file).pixels == std::vector<uint8_t>{64, 64, 64, 255});
        CHECK(sconce.take_codes().empty());
    }
}

TEST_CASE_METHOD(Codecs, "an image past the limit is refused from its header") {
    const uint32_t width = GENERATE(8193, 0x7FFFFFFF);
    decode(grey_png(width, 8192, 8, ""));

    CHECK(status == SCONCE_TOO_LARGE);
    CHECK(sconce.take_one().code == "TEX004");
}

TEST_CASE_METHOD(Codecs, "an image at the limit is not too large, but must have the data for it") {
    decode(grey_png(8192, 8192, 8, ""));

    CHECK(status == SCONCE_INVALID);
    CHECK_THAT(sconce.take_one().message, Contains("too short for 8192 x 8192"));
}

TEST_CASE_METHOD(Codecs, "a file that is not what its name says is told for what it is") {
    const auto [bytes, words] = GENERATE(table<std::string, std::string>({
        {"\xFF\xD8\xFF\xE0", "is a JPEG image"},
        {"RIFF....WEBP", "is a WebP image"},
        {"", "is empty"},
        {"hello", "lacks the PNG signature"},
        {"\x89PNG\n\x1A\n....", "damaged"},
        {gradient().png().substr(0, 90), "ends too early"},
    }));
    decode(bytes);

    const Problem problem = sconce.take_one();
    CHECK(problem.code == "TEX003");
    CHECK_THAT(problem.message, Contains(words));
}

TEST_CASE_METHOD(Codecs, "a cut or corrupted file decodes or gives one error that names it") {
    std::vector<std::string> files = {gradient().png()};
    for (const char* name : {"basi3p04.png", "basi6a16.png", "basn0g01.png"}) {
        if (const std::string path = corpus_path("png/pngsuite/"s + name); fs::exists(path)) {
            files.push_back(contents_of(path));
        }
    }

    std::mt19937 random(1);
    for (const std::string& file : files) {
        for (size_t length = 0; length < file.size(); length += 1 + length / 64) {
            check_decodes_or_explains(file.substr(0, length));
        }
        for (int trial = 0; trial < 1000; ++trial) {
            std::string damaged = file;
            const size_t reach = trial % 2 == 0 ? 64 : file.size();
            damaged[random() % reach] = static_cast<char>(random());
            mend_checksums(damaged);
            check_decodes_or_explains(damaged);
        }
    }
}

TEST_CASE_METHOD(Codecs, "a saved PNG has the same pixels and is marked as sRGB") {
    const Scratch scratch;
    const std::string path = scratch.path("out.png");
    const Picture picture = gradient();

    REQUIRE(codecs.save_png(codecs.self, path.c_str(), picture.pixels.data(), 19, 7) == SCONCE_OK);

    CHECK(difference(Picture::load(path), picture) == 0);
    CHECK_THAT(contents_of(path), Contains("sRGB"));
}

TEST_CASE_METHOD(Codecs, "saving where there is no folder, or with no pixels, is refused") {
    const Scratch scratch;
    const std::string path = scratch.path("absent/out.png");
    const uint8_t pixel[4] = {};

    CHECK(codecs.save_png(codecs.self, path.c_str(), pixel, 1, 1) == SCONCE_FAILED);
    CHECK(codecs.save_png(codecs.self, path.c_str(), pixel, 0, 1) == SCONCE_INVALID);
    CHECK(sconce.take_codes() == "TEX006 PLG010");
}

} // namespace
} // namespace sconce::test
