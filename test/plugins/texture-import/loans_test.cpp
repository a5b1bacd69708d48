#include "codec_rig.hpp"
#include "image_files.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using namespace std::string_literals;

struct Borrower {
    int patience = INT32_MAX;
    int asked = 0;
    std::vector<int> deep_values;
    bool taken = false;

    sconce_status borrow(const TestContext& sconce, const std::string& file, uint32_t lane) {
        const sconce_loan loan{
            .lane = lane, .self = this, .take = take, .proceed = [](void* self) -> sconce_status {
                auto& borrower = *static_cast<Borrower*>(self);
                return ++borrower.asked < borrower.patience ? SCONCE_OK : SCONCE_STALE;
            }};
        const auto& codecs = sconce.service<sconce_codecs>();
        return codecs.lend(codecs.self, "image", file.data(), file.size(), &loan);
    }

    static sconce_status take(void* self, const void* pixels, uint32_t width, uint32_t height,
                              uint32_t deep) {
        auto& borrower = *static_cast<Borrower*>(self);
        const auto* bytes = static_cast<const uint8_t*>(pixels);
        for (size_t texel = 0; deep != 0 && texel < size_t{width} * height; ++texel) {
            borrower.deep_values.push_back(bytes[4 * texel] << 8 | bytes[4 * texel + 1]);
        }
        borrower.taken = true;
        return SCONCE_OK;
    }
};

TEST_CASE_METHOD(Codecs, "one lane is lent at 16 bits, from each format that has them") {
    const std::string high_first = big(0x0102, 2) + big(0xFFFE, 2);
    const std::string pairs = little(7, 2) + little(0x0102, 2) + little(7, 2) + little(0xFFFE, 2);
    // Of Adam7's passes, the first has the left pixel and the sixth the right.
    const std::string interlaced =
        "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big(2) + big(1) + bytes({16, 0, 0, 0, 1})) +
        png_chunk("IDAT", deflated("\0\x01\x02\0\xFF\xFE"s)) + png_chunk("IEND", "");
    const std::string files[] = {
        grey_png(2, 1, 16, '\0' + high_first),
        interlaced,
        grey_png(2, 1, 16, "\0\xFF\xFE\x01\x02"s, png_chunk("eXIf", exif(2))),
        PsdFile{.width = 2, .depth = 16}.of("zzzz" + high_first + "zzzz"),
        DdsFile{.width = 2, .dxgi = 35}.of(pairs),
        Ktx2File{.width = 2, .format = 77}.of({pairs})};

    for (const std::string& file : files) {
        Borrower borrower;
        CHECK(borrower.borrow(sconce, file, 1) == SCONCE_OK);
        CHECK(borrower.deep_values == std::vector{0x0102, 0xFFFE});
    }
}

TEST_CASE_METHOD(Codecs, "floats are lent as 16 bits of 0 to 1, and bytes as they are") {
    Borrower floats;
    floats.borrow(sconce, DdsFile{.width = 2, .dxgi = 54}.of(little(0x3400, 2) + little(0x4000, 2)),
                  0);
    CHECK(floats.deep_values == std::vector{16384, 65535}); // 0.25 and 2

    Borrower plain;
    plain.borrow(sconce, grey_png(1, 1, 8, "\0\x40"s), 0);
    CHECK(plain.taken);
    CHECK(plain.deep_values.empty());
}

TEST_CASE_METHOD(Codecs, "a decode stops when it is told to, with no diagnostic") {
    const Picture tall = Picture::filled(8, 200, red);
    const std::string files[] = {tall.png(), grey_png(1, 200, 16, repeated("\0ab"s, 200)),
                                 JpegFile{}.of(tall), JpegFile{.progressive = true}.of(tall),
                                 PsdFile{.height = 200}.of(std::string(600, 'x'))};

    for (const std::string& file : files) {
        Borrower borrower{.patience = 5};
        CHECK(borrower.borrow(sconce, file, SCONCE_ALL_LANES) == SCONCE_STALE);
        CHECK(borrower.asked == 5);
        CHECK_FALSE(borrower.taken);
        CHECK(sconce.take_codes().empty());
    }
}

} // namespace
} // namespace sconce::test
