/// JPEG, WebP, BMP, TGA, PSD and Radiance, from files that the tests make.
#include "codec_rig.hpp"
#include "image_files.hpp"

#include <catch2/catch.hpp>

#include <bit>
#include <future>

namespace sconce::test {
namespace {

using Catch::Contains;
using Texels = std::vector<Rgba>;

Texels texels_of(const Picture& picture) {
    Texels texels(picture.pixels.size() / 4);
    for (size_t lane = 0; lane < picture.pixels.size(); ++lane) {
        texels[lane / 4][lane % 4] = picture.pixels[lane];
    }
    return texels;
}

Picture gradient() {
    return Picture::drawn(21, 18, [](int x, int y) { return Rgba{12 * x, 14 * y, 90, 255}; });
}

/// From the EXIF standard's table, which says where the first row and the first column belong.
Picture as_stored(const Picture& upright, int orientation) {
    const int right = upright.width - 1;
    const int bottom = upright.height - 1;
    const bool sideways = orientation >= 5;
    return Picture::drawn(sideways ? upright.height : upright.width,
                          sideways ? upright.width : upright.height, [&](int x, int y) {
                              const std::pair<int, int> places[] = {
                                  {x, y}, {right - x, y}, {right - x, bottom - y}, {x, bottom - y},
                                  {y, x}, {right - y, x}, {right - y, bottom - x}, {y, bottom - x}};
                              return upright.at(places[orientation - 1].first,
                                                places[orientation - 1].second);
                          });
}

TEST_CASE_METHOD(Codecs, "JPEG, WebP and PNG come out upright from every EXIF orientation") {
    for (int orientation = 1; orientation <= 8; ++orientation) {
        INFO(orientation);
        const Picture stored = as_stored(gradient(), orientation);
        const std::string tag = exif(orientation, orientation % 2 == 0);
        std::string png = stored.png();
        png.insert(png.size() - png_chunk("IEND", "").size(), png_chunk("eXIf", tag));
        const std::string webp = extended_webp(
            stored.width, stored.height, 8, webp_file(stored).substr(12) + riff_chunk("EXIF", tag));

        CHECK(difference(decode(JpegFile{.exif = tag}.of(stored)), gradient()) <= 4);
        CHECK(difference(decode(png), gradient()) == 0);
        CHECK(difference(decode(webp), gradient()) == 0);
    }
}

TEST_CASE_METHOD(Codecs, "EXIF that is cut or names no orientation leaves the picture as it is") {
    for (const std::string& tag : {exif(0), exif(9), exif(6).substr(0, 19), noise(40)}) {
        CHECK(difference(decode(JpegFile{.exif = tag}.of(gradient())), gradient()) <= 4);
    }
}

TEST_CASE_METHOD(Codecs, "a JPEG may be progressive, or in CMYK") {
    const std::string inks = JpegFile{.inks = true}.of(Picture::filled(8, 8, {255, 100, 0, 128}));

    CHECK(difference(decode(JpegFile{.progressive = true}.of(gradient())), gradient()) <= 4);
    CHECK(decode(inks).at(3, 3) == Rgba{128, 50, 0, 255});
}

TEST_CASE_METHOD(Codecs, "a JPEG whose pixels are whole opens in silence, and no other does") {
    const std::string whole = JpegFile{}.of(gradient());
    std::string stray_bytes = whole;
    stray_bytes.insert(whole.find("\xFF\xDB"), "stray");

    for (const std::string& file :
         {whole.substr(0, whole.size() - 2), whole + "more", stray_bytes}) {
        CHECK(difference(decode(file), gradient()) <= 4);
        CHECK(sconce.take_codes().empty());
    }

    const std::string scans = JpegFile{.progressive = true}.of(gradient());
    CHECK_THAT(refusal(whole.substr(0, whole.size() - 20)).message, Contains("ends too early"));
    CHECK_THAT(refusal(scans.substr(0, scans.rfind("\xFF\xDA"))).message,
               Contains("ends too early"));
}

TEST_CASE_METHOD(Codecs, "a JPEG with endless scans, or samples of 12 bits, is refused as such") {
    std::string scans = JpegFile{.progressive = true}.of(gradient());
    const size_t first = scans.find("\xFF\xDA");
    const size_t end = scans.find("\xFF\xC4", first);
    scans.insert(end, repeated(scans.substr(first, end - first), 500));
    std::string deep = JpegFile{}.of(gradient());
    deep[deep.find("\xFF\xC0") + 4] = 12;

    CHECK_THAT(refusal(scans).message, Contains("more than 500 scans"));
    CHECK_THAT(refusal(deep).message, Contains("12 bits"));
}

TEST_CASE_METHOD(Codecs, "an animated WebP gives its first frame, in its place on the canvas") {
    const auto frame = [](Rgba color) {
        // At (2, 0), in units of two pixels, and 1 x 1.
        return riff_chunk("ANMF", little(1, 3) + little(0, 8) + little(0, 5) +
                                      webp_file(Picture::filled(1, 1, color)).substr(12));
    };
    const std::string file = extended_webp(
        3, 1, 0x12, riff_chunk("ANIM", little(0, 6)) + frame({9, 8, 7, 6}) + frame(red));

    CHECK(texels_of(decode(file)) == Texels{{}, {}, {9, 8, 7, 6}});
}

const std::string bgrx_palette = bytes({0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0});

TEST_CASE_METHOD(Codecs, "BMP rows run up or down, padded, at every depth") {
    const auto [file, expected] = GENERATE(table<std::string, Texels>({
        {BmpFile{1, 2}.of(bytes({0, 0, 255, 9, 255, 0, 0})), {blue, red}},
        {BmpFile{1, -2}.of(bytes({0, 0, 255, 9, 255, 0, 0, 9})), {red, blue}},
        {BmpFile{3, 1, 1, 0, bgrx_palette}.of(bytes({0xA0})), {green, red, green}},
        {BmpFile{3, 1, 4, 0, bgrx_palette}.of(bytes({0x21, 0xF0})), {blue, green, black}},
        {BmpFile{1, 1, 16}.of(little(0x7C10, 2)), {{255, 0, 132, 255}}},
        {BmpFile{1, 1, 16, 3, little(0xF800) + little(0x7E0) + little(0x1F)}.of(little(0x7E0)),
         {green}},
        {BmpFile{1, 1, 32, 6, little(0xFF) + little(0xFF00) + little(0xFF0000) + little(0xFF000000)}
             .of(bytes({1, 2, 3, 0})),
         {{1, 2, 3, 0}}},
        {BmpFile{1, 1, 32}.of(bytes({1, 2, 3, 0})), {{3, 2, 1, 255}}},
        {BmpFile{2, 1, 32}.of(bytes({1, 2, 3, 0, 1, 2, 3, 9})), {{3, 2, 1, 0}, {3, 2, 1, 9}}},
        {BmpFile{3, 2, 8, 1, bgrx_palette}.of(
             bytes({0, 3, 2, 1, 2, 0, 0, 0, 0, 2, 1, 0, 1, 2, 0, 1})),
         {red, blue, red, blue, green, blue}},
        {BmpFile{3, 1, 4, 2, bgrx_palette}.of(bytes({4, 0x12, 0, 1})), {green, blue, green}},
    }));

    CHECK(texels_of(decode(file)) == expected);
}

TEST_CASE_METHOD(Codecs, "TGA has any corner first, runs across rows, palettes and greys") {
    const std::string square = bytes({1, 2, 3, 4});
    const auto [file, expected] = GENERATE_REF(table<std::string, Texels>({
        {TgaFile{2, 2, 3, 8, 0x00}.of(square), {grey(3), grey(4), grey(1), grey(2)}},
        {TgaFile{2, 2, 3, 8, 0x10}.of(square), {grey(4), grey(3), grey(2), grey(1)}},
        {TgaFile{2, 2, 3, 8, 0x30}.of(square), {grey(2), grey(1), grey(4), grey(3)}},
        {TgaFile{2, 1, 3, 16, 0x28}.of(square), {grey(1, 2), grey(3, 4)}},
        {TgaFile{2, 2, 10}.of(bytes({0x82, 0, 0, 255, 0, 255, 0, 0})), {red, red, red, blue}},
        {TgaFile{2, 1, 1, 8, 0x20, bytes({0, 0, 255, 0, 255, 0})}.of(bytes({2, 1})), {green, red}},
        {TgaFile{2, 1, 2, 16, 0x21}.of(little(0x001FFC00)), {red, {0, 0, 255, 0}}},
        {TgaFile{2, 1, 2, 16, 0x20}.of(little(0x001FFC00)), {red, blue}},
    }));

    CHECK(texels_of(decode(file)) == expected);
}

TEST_CASE_METHOD(Codecs, "a TGA's fourth byte is alpha unless the file says otherwise") {
    const auto alpha_from = [&](int stored, int alpha_bits, int type) {
        return decode(TgaFile{.bits = 32, .descriptor = alpha_bits, .alpha_type = type}.of(
                          bytes({0, 0, 50, stored})))
            .at(0, 0);
    };

    CHECK(alpha_from(0, 8, -1) == Rgba{50, 0, 0, 0});
    CHECK(alpha_from(0, 0, -1) == Rgba{50, 0, 0, 255});
    CHECK(alpha_from(51, 0, -1) == Rgba{50, 0, 0, 51});
    CHECK(alpha_from(51, 8, 2) == Rgba{50, 0, 0, 255});
    CHECK(alpha_from(51, 8, 4) == Rgba{250, 0, 0, 51});
}

TEST_CASE_METHOD(Codecs, "a TGA with a sloppy header opens under its own extension") {
    std::string file = TgaFile{}.of(bytes({0, 0, 255}));
    file[5] = 16;
    CHECK(refusal(file).code == "TEX003");

    name = "a.TGA";
    CHECK(texels_of(decode(file)) == Texels{red});
}

TEST_CASE_METHOD(Codecs, "a PSD gives its merged picture in every colour mode") {
    std::string palette(768, '\0');
    palette[1] = palette[256 + 2] = '\xFF';
    const std::string runs = bytes({255, 7, 128, 0, 9});

    const auto [file, expected] = GENERATE_REF(table<std::string, Texels>({
        {PsdFile{2}.of(bytes({1, 2, 3, 4, 5, 6})), {{1, 3, 5, 255}, {2, 4, 6, 255}}},
        {PsdFile{2, 1, 1, 16, 1}.of(big(0x00FF8000)), {grey(1), grey(128)}},
        {PsdFile{2, 1, 1, 1, 0}.of(bytes({0x80})), {black, white}},
        {PsdFile{1, 1, 4, 8, 4}.of(bytes({255, 100, 0, 128})), {{128, 50, 0, 255}}},
        {PsdFile{3, 1, 1, 8, 2, false, palette, PsdFile::resource(1047, big(0, 2))}.of(
             bytes({1, 2, 0})),
         {red, green, {}}},
        {PsdFile{.width = 3, .channels = 1, .mode = 1, .packed = true}.of(big(5, 2) + runs),
         {grey(7), grey(7), grey(9)}},
        {PsdFile{.width = 3, .channels = 1, .mode = 1, .large = true, .packed = true}.of(big(5) +
                                                                                         runs),
         {grey(7), grey(7), grey(9)}},
    }));

    CHECK(texels_of(decode(file)) == expected);
}

TEST_CASE_METHOD(Codecs,
                 "a PSD's transparency loses its white matte, and a selection is no alpha") {
    const auto texel = [&](int layer_count, const std::string& resources) {
        const PsdFile file{.channels = 4, .resources = resources, .layer_count = layer_count};
        return decode(file.of(bytes({255, 204, 224, 51}))).at(0, 0);
    };
    const Rgba clear{255, 0, 100, 51};
    const Rgba opaque{255, 204, 224, 255};

    CHECK(texel(-1, "") == clear);
    CHECK(texel(0, PsdFile::resource(1053, big(0))) == clear);
    CHECK(texel(1, "") == opaque);
    CHECK(texel(0, PsdFile::resource(1053, big(3))) == opaque);
}

TEST_CASE_METHOD(Codecs, "a PSD that cannot have been laid over white keeps its colours") {
    const PsdFile file{.width = 2, .channels = 2, .mode = 1, .layer_count = -1};

    CHECK(texels_of(decode(file.of(bytes({224, 20, 51, 51})))) ==
          Texels{grey(224, 51), grey(20, 51)});
}

TEST_CASE_METHOD(Codecs, "a PSD of 32 bits keeps its range") {
    const PsdFile file{.channels = 1, .depth = 32, .mode = 1};

    const Levels image = decode_levels(file.of(big(std::bit_cast<uint32_t>(12.5F))));

    REQUIRE(image.shape.format == SCONCE_FORMAT_RGBA16F);
    CHECK(std::array{image.real(0), image.real(2), image.real(3)} ==
          std::array{12.5F, 12.5F, 1.0F});
}

TEST_CASE_METHOD(Codecs, "a PSD that has no picture to give says how to save one") {
    const PsdFile layers_only{.resources = PsdFile::resource(1057, big(1) + bytes({0}))};

    CHECK_THAT(refusal(layers_only.of("abc")).fix, Contains("Maximize Compatibility"));
    CHECK_THAT(refusal(PsdFile{.mode = 9}.of("abc")).fix, Contains("RGB"));
    CHECK(status == SCONCE_UNSUPPORTED);
}

TEST_CASE_METHOD(Codecs, "Radiance pixels are the same when flat and in either kind of run") {
    const std::string pixel = bytes({128, 64, 1, 132});
    const std::string rows = GENERATE_REF(
        repeated(pixel, 300), pixel + bytes({1, 1, 1, 43, 1, 1, 1, 1}),
        bytes({2,   2, 1,   44, 255, 128, 255, 128, 174, 128, 255, 64,  255, 64,  174, 64,
               255, 1, 255, 1,  174, 1,   255, 132, 255, 132, 172, 132, 2,   132, 132}));

    const Levels image = decode_levels(hdr_file("-Y 1 +X 300", rows));

    CHECK(std::array{image.real(1196), image.real(1197), image.real(1198), image.real(1199)} ==
          std::array{8.0F, 4.0F, 0.0625F, 1.0F});
}

TEST_CASE_METHOD(Codecs, "a Radiance picture comes out upright, and finite") {
    const auto [size, order] = GENERATE(table<std::string, std::array<float, 4>>({
        {"-Y 2 +X 2", {2, 3, 4, 65504}},
        {"+Y 2 -X 2", {65504, 4, 3, 2}},
        {"+X 2 -Y 2", {2, 4, 3, 65504}},
        {"+X 2 +Y 2\r", {3, 65504, 2, 4}},
    }));

    const Levels image = decode_levels(
        hdr_file(size, bytes({2, 0, 0, 136, 3, 0, 0, 136, 4, 0, 0, 136, 255, 0, 0, 255})));

    CHECK(std::array{image.real(0), image.real(4), image.real(8), image.real(12)} == order);
}

TEST_CASE_METHOD(Codecs, "threads that decode at once each get what one alone does") {
    const std::vector<SampleFile> samples = sample_files();
    const auto decode_all = [&] {
        std::vector<uint8_t> all;
        for (size_t round = 0; round < 20 * samples.size(); ++round) {
            const std::string& file = samples[round % samples.size()].bytes;
            sconce_decoded_image shape;
            check(codecs.decode_levels(codecs.self, name, file.data(), file.size(), &shape,
                                       append_to(all)));
        }
        return all;
    };

    auto first = std::async(std::launch::async, decode_all);
    auto second = std::async(std::launch::async, decode_all);
    const std::array together{first.get(), second.get()};

    const std::vector<uint8_t> alone = decode_all();
    CHECK((together[0] == alone && together[1] == alone));
}

} // namespace
} // namespace sconce::test
