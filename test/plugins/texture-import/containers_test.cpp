/// DDS and KTX2, from files that the tests make; and the encoder of their blocks.
#include "block_encoder.hpp"
#include "codec_rig.hpp"
#include "image_files.hpp"

#include <sconce/cpp/pixels.hpp>

#include <catch2/catch.hpp>
#include <zlib.h>

#include <bit>

namespace sconce::test {
namespace {

using Catch::Contains;

std::string text_of(const Levels& image) {
    return {image.texels.begin(), image.texels.end()};
}

std::array<uint32_t, 6> shape_of(const Levels& image) {
    const sconce_decoded_image& shape = image.shape;
    return {shape.format, shape.width, shape.height, shape.levels, shape.faces, shape.flags};
}

constexpr uint32_t stated = SCONCE_DECODED_STATES_COLOR_SPACE;

TEST_CASE_METHOD(Codecs, "BC1 of 10 x 6 has levels of 48, 16, 8 and 8 bytes, in DDS as in KTX2") {
    const std::vector levels{noise(48, 1), noise(16, 2), noise(8, 3), noise(8, 4)};
    const std::string all = levels[0] + levels[1] + levels[2] + levels[3];
    const std::string file =
        GENERATE_REF(DdsFile{10, 6, 4, "DX10", 72}.of(all), Ktx2File{10, 6, 134}.of(levels));

    const Levels image = decode_levels(file);

    CHECK(shape_of(image) == std::array<uint32_t, 6>{SCONCE_FORMAT_BC1_SRGB, 10, 6, 4, 1, stated});
    CHECK(text_of(image) == all);
}

TEST_CASE_METHOD(Codecs,
                 "BC3 of 12 x 20 in five levels takes 400 bytes, and one short is refused") {
    const DdsFile file{12, 20, 5, "DXT5"};
    name = "rock.dds";

    CHECK(decode_levels(file.of(noise(400))).texels.size() == 400);

    const Problem problem = refusal(file.of(noise(399)));
    CHECK(problem.origin.file == "rock.dds");
    CHECK_THAT(problem.message, Contains("400") && Contains("399"));
}

TEST_CASE_METHOD(Codecs, "the five levels of a KTX2 of 20 x 12 each come out in their colour") {
    const uint32_t scheme = GENERATE(0, 2, 3);
    const size_t texel_counts[] = {240, 60, 15, 2, 1};
    std::vector<std::string> levels;
    std::string expected;
    for (const size_t count : texel_counts) {
        const std::string color = noise(3, static_cast<uint32_t>(count));
        levels.push_back(repeated(color, count));
        expected += repeated(color + '\xFF', count);
    }

    const Levels image = decode_levels(Ktx2File{20, 12, 29, scheme}.of(levels));

    CHECK(shape_of(image) == std::array<uint32_t, 6>{SCONCE_FORMAT_SRGBA8, 20, 12, 5, 1, stated});
    CHECK(text_of(image) == expected);
}

TEST_CASE_METHOD(Codecs, "an array of cubes gives its first, face by face, in DDS as in KTX2") {
    std::string by_face;
    std::vector<std::string> by_level(2);
    for (uint32_t face = 0; face < 12; ++face) {
        by_face += noise(16, face) + noise(4, 100 + face);
        by_level[0] += noise(16, face);
        by_level[1] += noise(4, 100 + face);
    }
    const std::string file = GENERATE_REF(
        DdsFile{.width = 2, .height = 2, .levels = 2, .cube = true, .layers = 2}.of(by_face),
        Ktx2File{.width = 2, .height = 2, .scheme = 2, .faces = 6, .layers = 2}.of(by_level));

    const Levels image = decode_levels(file);

    CHECK(shape_of(image) == std::array<uint32_t, 6>{SCONCE_FORMAT_SRGBA8, 2, 2, 2, 6, stated});
    CHECK(text_of(image) == by_face.substr(0, 120));
}

TEST_CASE_METHOD(Codecs, "a DDS header tells the colour space and the kind of alpha where it can") {
    const auto [file, format, flags] = GENERATE(table<DdsFile, uint32_t, uint32_t>({
        {{.code = "DXT1"}, SCONCE_FORMAT_BC1_SRGB, 0},
        {{.code = "DXT4"}, SCONCE_FORMAT_BC3_SRGB, SCONCE_DECODED_PREMULTIPLIED},
        {{.code = "ATI2"}, SCONCE_FORMAT_BC5, stated},
        {{.code = "BC4S"}, SCONCE_FORMAT_BC4, stated},
        {{.code = little(113)}, SCONCE_FORMAT_RGBA16F, stated},
        {{.dxgi = 97}, SCONCE_FORMAT_BC7_SRGB, 0},
        {{.dxgi = 98}, SCONCE_FORMAT_BC7, stated},
        {{.dxgi = 99, .alpha_mode = 2},
         SCONCE_FORMAT_BC7_SRGB,
         stated | SCONCE_DECODED_PREMULTIPLIED},
        {{.dxgi = 72, .alpha_mode = 3}, SCONCE_FORMAT_BC1_OPAQUE_SRGB, stated},
    }));

    const Levels image = decode_levels(file.of(noise(16)));

    CHECK(image.shape.format == format);
    CHECK(image.shape.flags == flags);
}

TEST_CASE_METHOD(Codecs, "uncompressed texels of any layout become RGBA8") {
    const auto masks = [](uint32_t flags, uint32_t bits, std::array<uint32_t, 4> lanes) {
        return DdsFile{.code = "", .flags = flags, .bits = bits, .masks = lanes};
    };
    const auto [file, expected] = GENERATE_REF(table<std::string, Rgba>({
        {masks(0x41, 16, {0xF00, 0xF0, 0xF, 0xF000}).of(little(0x1234, 2)), {34, 51, 68, 17}},
        {masks(0x40, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}).of(bytes({1, 2, 3, 4})),
         {1, 2, 3, 255}},
        {masks(0x20001, 16, {0xFF, 0, 0, 0xFF00}).of(bytes({7, 9})), {7, 7, 7, 9}},
        {masks(0x2, 8, {0, 0, 0, 0xFF}).of(bytes({7})), {0, 0, 0, 7}},
        {masks(0x80000, 16, {0xFF, 0xFF00}).of(bytes({0x80, 0x7F})), {0, 255, 128, 255}},
        {DdsFile{.dxgi = 24}.of(little(0x400803FF)), {255, 128, 0, 85}},
        {DdsFile{.dxgi = 56}.of(little(0x8000, 2)), {128, 128, 128, 255}},
        {DdsFile{.dxgi = 37}.of(little(0x80010000)), {128, 0, 128, 255}},
        {DdsFile{.dxgi = 87, .alpha_mode = 2}.of(bytes({10, 20, 30, 51})), {150, 100, 50, 51}},
        {Ktx2File{.format = 2}.of({little(0x1234, 2)}), {17, 34, 51, 68}},
        {Ktx2File{.format = 6}.of({little(0xF801, 2)}), red},
        {Ktx2File{.format = 16, .key = "KTXswizzle", .value = "rrrg"}.of({bytes({7, 9})}),
         {7, 7, 7, 9}},
    }));

    CHECK(decode(file).at(0, 0) == expected);
}

TEST_CASE_METHOD(Codecs, "two signed channels reach a texture with no blue, as unsigned ones do") {
    CHECK(text_of(decode_levels(DdsFile{.dxgi = 51}.of(bytes({0, 127})))) ==
          bytes({128, 255, 0, 255}));
}

TEST_CASE_METHOD(Codecs, "floats of any width become finite halves") {
    const auto single = [](float value) { return little(std::bit_cast<uint32_t>(value)); };
    const auto [dxgi, texel, expected] =
        GENERATE_REF(table<uint32_t, std::string, std::array<float, 4>>({
            {2, single(-2.5F) + single(1e9F) + single(NAN) + single(0.5F), {-2.5F, 65504, 0, 0.5F}},
            {10, little(0x38007E00FC004400, 8), {4, -65504, 0, 0.5F}},
            {26, little(0x3C0 | 0x420 << 11 | 0x1C0 << 22), {1, 3, 0.5F, 1}},
            {67, little(1 | 2 << 9 | 300 << 18 | 25U << 27), {2, 4, 600, 1}},
        }));

    const Levels image = decode_levels(DdsFile{.dxgi = dxgi}.of(texel));

    CHECK(std::array{image.real(0), image.real(1), image.real(2), image.real(3)} == expected);
}

TEST_CASE_METHOD(Codecs, "a KTX2 that runs left or up is turned, in every level and in blocks") {
    Ktx2File file{.width = 4, .height = 2, .format = 9, .key = "KTXorientation", .value = "lu"};
    std::string expected;
    for (const int value : {8, 7, 6, 5, 4, 3, 2, 1, 10, 9}) {
        expected += bytes({value, value, value, 255});
    }
    CHECK(text_of(decode_levels(file.of({bytes({1, 2, 3, 4, 5, 6, 7, 8}), bytes({9, 10})}))) ==
          expected);

    file.format = 131;
    file.value = "ru";
    const Picture picture = decode(file.of({bytes({0, 0xF8, 0x1F, 0, 0, 0x55, 0, 0})}));
    CHECK(std::array{picture.at(0, 0), picture.at(0, 1)} == std::array{blue, red});
}

TEST_CASE_METHOD(Codecs, "BC1 with no alpha is black where BC1 is transparent") {
    const std::string block = little(0xFFFFFFFF00000000, 8);

    CHECK(decode(Ktx2File{.format = 131}.of({block})).at(0, 0) == black);
    CHECK(decode(Ktx2File{.format = 133}.of({block})).at(0, 0) == Rgba{});
}

TEST_CASE_METHOD(Codecs, "ETC1S has its colours, and alpha or green from a second slice") {
    const Picture color = decode(etc1s_file());
    CHECK(color.at(0, 0) == Rgba{124, 0, 247, 255});
    CHECK(color.at(2, 3) == Rgba{134, 2, 255, 255});
    CHECK(color.at(7, 1) == Rgba{8, 74, 8, 255});

    CHECK(decode(etc1s_file(15)).at(5, 0) == Rgba{0, 64, 0, 64});
    CHECK(decode(etc1s_file(4)).at(7, 0) == Rgba{8, 74, 0, 255});
}

TEST_CASE_METHOD(Codecs, "random UASTC blocks of every mode match the reference transcoder") {
    // It gives up at an invalid block, so those are left out, as the magenta that they must be.
    const Ktx2File one_block{.width = 4, .height = 4, .format = 0, .model = 166, .channel = 3};
    const std::string blocks = noise(size_t{16} * 4096);
    const Picture magenta = Picture::filled(4, 4, {255, 0, 255, 255});
    uLong checksum = 0;
    int invalid = 0;
    for (size_t at = 0; at < blocks.size(); at += 16) {
        const Picture picture = decode(one_block.of({blocks.substr(at, 16)}));
        if (picture.pixels == magenta.pixels) {
            ++invalid;
        } else {
            checksum = crc32_z(checksum, picture.pixels.data(), picture.pixels.size());
        }
    }

    // From Basis Universal's transcoder, to RGBA32, for the same blocks.
    CHECK(invalid == 147);
    CHECK(checksum == 0x20376F32);
}

TEST_CASE_METHOD(Codecs, "a container with what Sconce does not decode says what that is") {
    const auto [file, words] = GENERATE(table<std::string, std::string>({
        {DdsFile{.code = "UYVY"}.of("...."), "the format UYVY"},
        {DdsFile{.dxgi = 103}.of("...."), "DXGI format 103"},
        {Ktx2File{.format = 157}.of({noise(16)}), "ASTC"},
        {Ktx2File{.scheme = 9}.of({"...."}), "supercompression scheme 9"},
        {Ktx2File{}.of({"...."}).replace(28, 1, "\2"), "a volume"},
        {"\xABKTX 11\xBB\r\n\x1A\n", "KTX 1"},
    }));

    CHECK_THAT(refusal(file).message, Contains(words));
    CHECK(status == SCONCE_UNSUPPORTED);
}

TEST_CASE_METHOD(Codecs, "encoded blocks give a picture back, less what the format lacks") {
    const auto [format, dxgi] = GENERATE(table<uint32_t, uint32_t>({{SCONCE_FORMAT_BC1_SRGB, 72},
                                                                    {SCONCE_FORMAT_BC1_OPAQUE, 71},
                                                                    {SCONCE_FORMAT_BC3, 77},
                                                                    {SCONCE_FORMAT_BC5, 83}}));
    const Picture source = Picture::drawn(19, 10, [](int x, int y) {
        return Rgba{6 * (x + y), 250 - 4 * (x + y), 90, 14 * x};
    });
    const Picture expected = Picture::drawn(19, 10, [&, format = format](int x, int y) {
        Rgba texel = source.at(x, y);
        if (format == SCONCE_FORMAT_BC1_SRGB && texel[3] < 128) {
            return Rgba{};
        }
        texel[2] = format == SCONCE_FORMAT_BC5 ? 0 : texel[2];
        texel[3] = format == SCONCE_FORMAT_BC3 ? texel[3] : 255;
        return texel;
    });

    const std::vector<uint8_t> blocks =
        texture_import::encode_blocks({19, 10, source.pixels}, format);

    // A block's red spans 36, so half a step between four colours is 6. Endpoints round by 4.
    const Picture decoded =
        decode(DdsFile{19, 10, 1, "DX10", dxgi}.of({blocks.begin(), blocks.end()}));
    CHECK(difference(decoded, expected) <= (format == SCONCE_FORMAT_BC5 ? 3 : 10));
}

} // namespace
} // namespace sconce::test
