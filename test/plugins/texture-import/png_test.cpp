#include "codec_rig.hpp"
#include "image_files.hpp"
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using namespace std::string_literals;
using Catch::Contains;

TEST_CASE_METHOD(Codecs, "sixteen bits are rounded to eight, and gamma is not applied") {
    const Picture picture =
        decode(grey_png(2, 1, 16, "\0\x00\xFF\x80\x00"s, png_chunk("gAMA", big(100000))));

    CHECK(picture.at(0, 0) == Rgba{1, 1, 1, 255});       // 255 / 257
    CHECK(picture.at(1, 0) == Rgba{128, 128, 128, 255}); // 32768 / 257
}

TEST_CASE_METHOD(Codecs, "damage that leaves the pixels whole is passed over in silence") {
    std::string bad_checksum = png_chunk("tEXt", "Title\0Moon"s);
    bad_checksum.back() ^= 1;
    const std::string whole = grey_png(1, 1, 8, "\0\x40"s);

    // The long chunk is past libpng's default limit of 8,000,000 bytes.
    const std::string files[] = {
        grey_png(1, 1, 8, "\0\x40"s, bad_checksum),
        grey_png(1, 1, 8, "\0\x40"s, png_chunk("iCCP", "nonsense")),
        grey_png(1, 1, 8, "\0\x40"s, png_chunk("prVw", std::string(8'100'000, 'x'))),
        grey_png(1, 1, 8, "\0\x40\0\x41"s),
        whole.substr(0, whole.size() - png_chunk("IEND", "").size()),
        whole + "trailing bytes"};

    for (const std::string& file : files) {
        CHECK(decode(file).pixels == std::vector<uint8_t>{64, 64, 64, 255});
        CHECK(sconce.take_codes().empty());
    }
}

TEST_CASE_METHOD(Codecs, "random rows under every filter decode as libpng alone has them") {
    const auto [type, channels] = GENERATE(table<int, size_t>({{0, 1}, {4, 2}, {2, 3}, {6, 4}}));
    const size_t width = GENERATE(1, 2, 301);
    const int mask = GENERATE(0xFF, 3); // Small steps make the ties that Paeth's rule must break.
    std::string rows;
    for (uint32_t y = 0; y < 40; ++y) {
        rows += static_cast<char>((y + width + 3) % 5);
        for (const char byte : noise(width * channels, y)) {
            rows += static_cast<char>(byte & mask);
        }
    }
    const std::string data = deflated(rows);
    const std::string file = "\x89PNG\r\n\x1A\n" +
                             png_chunk("IHDR", big(width) + big(40) + bytes({8, type, 0, 0, 0})) +
                             png_chunk("IDAT", data.substr(0, 9)) +
                             png_chunk("IDAT", data.substr(9)) + png_chunk("IEND", "");

    CHECK(difference(decode(file), Picture::load(Scratch().write("a.png", file))) == 0);
}

TEST_CASE_METHOD(Codecs, "pixels that fail their checksum, or have no known filter, are refused") {
    std::string changed = grey_png(1, 1, 8, "\0\x40"s);
    changed[changed.find("IEND") - 5] ^= 1;

    CHECK_THAT(refusal(changed).message, Contains("CRC"));
    CHECK_THAT(refusal(grey_png(1, 1, 8, "\5\x40"s)).message, Contains("filter"));
}

TEST_CASE_METHOD(Codecs, "a saved PNG has the same pixels and is marked as sRGB") {
    const Scratch scratch;
    const std::string path = scratch.path("out.png");
    Random random(1);
    const Picture picture = Picture::drawn(19, 7, [&](int, int) {
        return Rgba{random.below(256), random.below(256), random.below(256), random.below(256)};
    });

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
