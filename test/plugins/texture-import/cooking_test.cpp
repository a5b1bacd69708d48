// What each setting makes of an image.
#include "image_files.hpp"
#include "importer_rig.hpp"

#include <sconce/cpp/blocks.hpp>

#include <catch2/catch.hpp>

#include <cmath>

namespace sconce::test {
namespace {

Picture checker(int width, int height) {
    return Picture::drawn(width, height,
                          [](int x, int y) { return (x + y) % 2 == 0 ? black : white; });
}

Picture decoded(const TextureArtifact& artifact) {
    const auto blocks =
        artifact.texels.first(level_bytes(artifact.format, artifact.width, artifact.height));
    return {static_cast<int>(artifact.width), static_cast<int>(artifact.height),
            decode_blocks(artifact.format, artifact.width, artifact.height, blocks)};
}

Picture normals_of(TextureArtifact artifact) {
    artifact.texels = artifact.normals;
    return picture_of(artifact);
}

TEST_CASE_METHOD(Importer, "a checker's next level is 188 as colour, and 128 as numbers") {
    const auto [settings, mean] = GENERATE(table<std::string, int>({
        {"", 188},
        {R"("alpha": "straight")", 188},
        {R"("role": "emission-rgb")", 188},
        {R"("colorSpace": "linear")", 128},
        {R"("preset": "hdr")", 128},
        {R"("role": "data")", 128},
        {R"("role": "mask")", 128},
    }));
    picture = checker(8, 4);

    const TextureArtifact artifact = cook(settings);

    REQUIRE(artifact.levels == 4);
    CHECK(difference(picture_of(artifact, 1), Picture::filled(4, 2, grey(mean))) == 0);
    CHECK(difference(picture_of(artifact, 3).at(0, 0), grey(mean)) <= 1);
}

TEST_CASE_METHOD(Importer, "levels of normals are normalised") {
    picture = Picture::drawn(2, 2, [](int x, int) { return normal_texel(x == 0 ? 0.8 : 0, 0); });

    // Half way between tilts of 53.1 and 0 degrees.
    CHECK(difference(picture_of(cook(R"("preset": "normal")"), 1).at(0, 0),
                     normal_texel(std::sqrt(0.2), 0)) <= 1);
}

TEST_CASE_METHOD(Importer,
                 "straight colour keeps its bytes, and its levels ignore what is hidden") {
    picture = Picture::drawn(2, 2, [](int x, int) { return x == 0 ? red : Rgba{0, 255, 0, 0}; });

    const TextureArtifact artifact = cook(R"("alpha": "straight")");

    CHECK(artifact.straight);
    CHECK(difference(picture_of(artifact), picture) == 0);
    CHECK(difference(picture_of(artifact, 1).at(0, 0), {255, 0, 0, 128}) <= 1);
}

TEST_CASE_METHOD(Importer, "a preset gives defaults, and a setting wins over it") {
    CHECK(cook(R"("preset": "ui")").levels == 1);
    CHECK(cook(R"("preset": "ui", "mipmaps": true)").levels == 3);
    CHECK(cook(R"("preset": "sprite")", SCONCE_ROLE_DATA).role == SCONCE_ROLE_COLOR);
    CHECK(cook(R"("preset": "normal")").role == SCONCE_ROLE_NORMAL);
    CHECK(cook(R"("preset": "normal", "role": "data")").role == SCONCE_ROLE_DATA);
    CHECK(cook(R"("preset": "default")", SCONCE_ROLE_DATA).role == SCONCE_ROLE_DATA);
}

TEST_CASE_METHOD(Importer, "a mask is its chosen channel, or what a person sees in the picture") {
    const auto [texel, channel, value] = GENERATE(table<Rgba, std::string, int>({
        {{90, 90, 90, 255}, "", 90},
        {{255, 255, 255, 90}, "", 90},
        {{0, 0, 0, 90}, "", 90},
        {black, "", 0},
        {{10, 20, 30, 40}, "r", 10},
        {{10, 20, 30, 40}, "g", 20},
        {{10, 20, 30, 40}, "b", 30},
        {{10, 20, 30, 40}, "a", 40},
    }));
    const uint32_t role = GENERATE(range<uint32_t>(SCONCE_ROLE_HEIGHT, SCONCE_ROLE_COOKIE + 1));
    picture = Picture::filled(2, 2, texel);

    const std::string settings = channel.empty() ? "" : R"("channel": ")" + channel + '"';
    CHECK(picture_of(cook(settings, role)).at(1, 1) == grey(value));
}

TEST_CASE_METHOD(Importer, "maxSize shrinks in linear light, and keeps the size that is laid out") {
    picture = checker(40, 20);

    const TextureArtifact artifact = cook(R"("maxSize": 10)");

    CHECK(difference(picture_of(artifact), Picture::filled(10, 5, grey(188))) == 0);
    CHECK(std::array{artifact.layout.width, artifact.layout.height} == std::array{40U, 20U});
    CHECK(cook(R"("maxSize": 7)").height == 4);
    CHECK(cook(R"("maxSize": 1)").height == 1);
    CHECK(cook(R"("maxSize": 400)").width == 40);
}

TEST_CASE_METHOD(Importer, "a generated normal has the slope of the central difference") {
    // Height rises by 0.2 a texel to the right, and by 0.04 a texel upward.
    picture = Picture::drawn(4, 4, [](int x, int y) { return grey(51 * x + 10 * (3 - y)); });
    const auto leaning = [](double right, double up) {
        const double length = std::hypot(right, up, 1.0);
        return normal_texel(-right / length, -up / length);
    };
    constexpr double up = 10.0 / 255;

    const Picture clamped = normals_of(cook(R"("role": "height", "heightStrength": 3)"));
    CHECK(difference(clamped.at(1, 1), leaning(0.6, 3 * up)) <= 1);
    CHECK(difference(clamped.at(0, 0), leaning(0.3, 1.5 * up)) <= 1);

    const Picture repeated = normals_of(cook(R"("role": "height", "wrap": "repeat")"));
    CHECK(difference(repeated.at(0, 0), leaning(-0.2, -up)) <= 1);

    const Picture in_place = picture_of(cook(R"("role": "normal", "generateNormal": true)"));
    CHECK(difference(in_place.at(2, 2), leaning(0.2, up)) <= 1);

    const Picture framed = normals_of(cook(R"("role": "height", "frames": {"grid": [2, 4]})"));
    CHECK(difference(framed.at(1, 1), leaning(0.1, up)) <= 1);

    CHECK_FALSE(cook(R"("role": "height", "generateNormal": false)").has_normals);
}

TEST_CASE_METHOD(Importer, "compression gives its blocks at every level, close to the picture") {
    const auto [settings, alpha, format] = GENERATE(table<std::string, int, uint32_t>({
        {R"("compression": "bc1")", 255, SCONCE_FORMAT_BC1_OPAQUE_SRGB},
        {R"("compression": "bc3")", 90, SCONCE_FORMAT_BC3_SRGB},
        {R"("compression": "bc3", "role": "data")", 90, SCONCE_FORMAT_BC3},
        {R"("compression": "auto")", 255, SCONCE_FORMAT_BC1_OPAQUE_SRGB},
        {R"("compression": "auto")", 90, SCONCE_FORMAT_BC3_SRGB},
    }));
    picture = Picture::drawn(10, 6, [alpha = alpha](int x, int) {
        return Rgba{100 + 8 * x, 120, 200, alpha};
    });

    const TextureArtifact artifact = cook(settings);

    CHECK(artifact.format == format);
    CHECK(artifact.texels.size() == size_t{48 + 16 + 8 + 8} * (alpha == 255 ? 1 : 2));
    CHECK(difference(decoded(artifact), picture) <= 8);
}

TEST_CASE_METHOD(Importer, "auto takes BC5 for normals, and leaves data and masks alone") {
    CHECK(cook(R"("compression": "auto")", SCONCE_ROLE_NORMAL).format == SCONCE_FORMAT_BC5);
    CHECK(cook(R"("compression": "auto")", SCONCE_ROLE_DATA).format == SCONCE_FORMAT_RGBA8);
    CHECK(cook(R"("compression": "auto")", SCONCE_ROLE_MASK).format == SCONCE_FORMAT_RGBA8);
}

TEST_CASE_METHOD(Importer, "a legacy DDS keeps its blocks, with the colour space baked in") {
    const std::string blocks = noise(400);
    file = DdsFile{.width = 12, .height = 20, .levels = 5, .code = "DXT5"}.of(blocks);

    const TextureArtifact color = cook("");
    CHECK(color.format == SCONCE_FORMAT_BC3_SRGB);
    CHECK(color.straight);
    CHECK(std::string(color.texels.begin(), color.texels.end()) == blocks);

    CHECK(cook(R"("colorSpace": "linear")").format == SCONCE_FORMAT_BC3);
    CHECK(cook(R"("role": "data")").format == SCONCE_FORMAT_BC3);
    CHECK(cook(R"("mipmaps": false)").texels.size() == 240);
    CHECK(cook(R"("alpha": "premultiply")").format == SCONCE_FORMAT_SRGBA8);

    const TextureArtifact small = cook(R"("maxSize": 10)");
    CHECK(std::string(small.texels.begin(), small.texels.end()) == blocks.substr(240));
}

TEST_CASE_METHOD(Importer, "a BC5 normal map has its green flipped in the blocks") {
    file = DdsFile{.width = 8, .height = 8, .code = "ATI2"}.of(noise(64));
    Picture expected = decoded(cook(R"("normalY": "up")", SCONCE_ROLE_NORMAL));
    flip_green(expected.pixels);

    const TextureArtifact flipped = cook(R"("normalY": "down")", SCONCE_ROLE_NORMAL);

    CHECK(flipped.format == SCONCE_FORMAT_BC5);
    CHECK(difference(decoded(flipped), expected) <= 1);
}

TEST_CASE_METHOD(Importer, "a cube keeps its faces, each with its levels") {
    std::string faces;
    for (int face = 0; face < 6; ++face) {
        faces += repeated(bytes({40 * face, 0, 0, 255}), 4);
    }
    file = DdsFile{.width = 2, .height = 2, .cube = true}.of(faces);

    const TextureArtifact artifact = cook("");

    REQUIRE(artifact.texels.size() == size_t{6} * 20);
    CHECK(artifact.texels[5 * 20 + 16] == 200);
}

TEST_CASE_METHOD(Importer, "the values in effect are in the schema, and cook to the same bytes") {
    const std::string settings = GENERATE(
        "", R"("preset": "ui")", R"("preset": "normal")", R"("role": "height", "channel": "g")",
        R"("compression": "auto", "maxSize": 3, "pivot": [0, 1])",
        R"("frames": {"grid": [2, 2]}, "atlas": "a", "normal": "none")");
    std::string text;
    const Json values = effective(settings);
    REQUIRE(imports.schema(imports.self, path.c_str(), append_to(text)) == SCONCE_OK);
    const Json schema = Json::parse(text, {}, "TST001");

    CHECK(schema.at("properties").members().size() == 19);
    for (const Json& value : values.members()) {
        const Json* names = schema.at("properties").at(value.key()).find("enum");
        CHECK((names == nullptr || names->dump().find(value.dump()) != std::string::npos));
    }

    cook(settings);
    const std::vector<uint8_t> first = cooked;
    const std::string spelt_out = values.dump();
    cook(spelt_out.substr(1, spelt_out.size() - 2));
    CHECK(cooked == first);
}

TEST_CASE_METHOD(Importer, "validation and cooking refuse the same settings") {
    const std::string setting = GENERATE(
        R"("preset": "pixel")", R"("alpha": true)", R"("compression": "bc7")", R"("maxSize": -1)",
        R"("maxSize": 1.5)", R"("channel": "rgb")", R"("generateNormal": "yes")",
        R"("heightStrength": -1)", R"("heightStrength": 1e99)", R"("pivot": [0.5])",
        R"("pivot": [2, 0])", R"("atlas": 1)", R"("height": 3)", R"("compression": "bc5")",
        R"("role": "data", "alpha": "premultiply")", R"("atlas": "a", "compression": "bc3")",
        R"("frames": [{"name": "a", "rect": [0, 0, 1, 1], "pivot": [0, -1]}])");
    INFO(setting);

    CHECK(try_cook(setting) == SCONCE_INVALID);
    CHECK(sconce.take_one().origin.line == 2);
    CHECK(effective(setting).is(Json::Type::null));
    CHECK(sconce.take_codes() == "TEX001");
}

} // namespace
} // namespace sconce::test
