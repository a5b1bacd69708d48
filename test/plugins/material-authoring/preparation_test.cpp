#include "workshop.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <png.h>

namespace sconce::test {
namespace {

using Catch::Contains;

constexpr const char* packed = "MetallicRoughnessMap";
constexpr size_t color_type_at = 25;

struct Preparing : Workshop {
    static std::string request(const std::string& maps, const std::string& more = {}) {
        return fmt::format(R"({{"operation": "prepareTextures", "maps": [{}], {}}})", maps, more);
    }
    [[nodiscard]] Json prepare(const std::string& maps, const std::string& more = {}) const {
        return result_of(request(maps, more));
    }

    /// The members that go on from an earlier result. Maps then need whole paths.
    static std::string after(const Json& result) {
        return fmt::format(R"("resource": {}, "baseDirectory": {},)", result.at("resource").dump(),
                           result.at("directory").dump());
    }
    [[nodiscard]] std::string map(const std::string& role, const std::string& file) const {
        return Json::object({{"role", role}, {"path", files.path(file)}}).dump() + ',';
    }
};

const Json& value_of(const Json& result, const char* parameter) {
    return result.at("resource").at("parameters").at(parameter);
}

Picture image_of(const Json& result, const char* parameter) {
    return Picture::load(file_of(result, parameter));
}

TEST_CASE_METHOD(Preparing, "packed channels equal their sources, whatever their alpha") {
    const Picture rough = noise("rough.png", 33, 7, -1);
    const Picture metal = noise("metal.png", 33, 7, 0);
    const int lane = GENERATE(0, 1, 2, 3);
    const bool gloss = GENERATE(false, true);
    const bool invert = GENERATE(false, true);

    const Json result = prepare(fmt::format(
        R"({{"role": "{}", "path": "rough.png", "channel": "{}", "invert": {}}},
           {{"role": "metallic", "path": "metal.png"}})",
        gloss ? "gloss" : "roughness", "rgba"[lane], invert));

    const Picture image = image_of(result, packed);
    CHECK(lane_of(image, 1) == lane_of(rough, lane, gloss != invert));
    CHECK(lane_of(image, 2) == lane_of(metal, 0));
    CHECK(value_of(result, "Roughness").number() == 1);
    CHECK(value_of(result, "Metallic").number() == 1);
}

TEST_CASE_METHOD(Preparing, "so do those of a large map, which has a palette up to 256 colours") {
    const Picture rough = noise("rough.png", 256, 256);
    const int odd_one = GENERATE(7, 8);
    const Picture metal = Picture::drawn(256, 256, [&](int x, int y) {
        return Rgba{x + y == 0 ? odd_one : 7, 0, 0, 255};
    });
    files.write("metal.png", metal.png());

    const Json result = prepare(map("roughness", "rough.png") + map("metallic", "metal.png"));

    CHECK((lane_of(image_of(result, packed), 1) == lane_of(rough, 0)));
    CHECK((lane_of(image_of(result, packed), 2) == lane_of(metal, 0)));
    CHECK(contents_of(file_of(result, packed))[color_type_at] ==
          (odd_one == 7 ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB));
}

TEST_CASE_METHOD(Preparing, "green is flipped only when asked, and the importer is told so") {
    const Picture source = noise("a_NormalDX.png", 9, 5, GENERATE(255, -1));
    const bool flip = GENERATE(false, true);

    const Json result = prepare(
        fmt::format(R"({{"role": "normal", "path": "a_NormalDX.png", "flipGreen": {}}})", flip));

    const Picture image = image_of(result, "NormalMap");
    for (int lane = 0; lane < 4; ++lane) {
        CHECK(lane_of(image, lane) == lane_of(source, lane, flip && lane == 1));
    }
    const Json meta = parse(contents_of(file_of(result, "NormalMap") + ".meta"));
    CHECK(meta.at("settings").at("normalY").string() == "up");
}

TEST_CASE_METHOD(Preparing, "a large normal map of few colours is flipped into a palette") {
    const int greens = GENERATE(2, 16); // Up to 16 colours take half a byte each.
    const Picture source = Picture::drawn(257, 256, [&](int x, int y) {
        return Rgba{126 + x % 4, 120 + y % greens, 255 - (x + y) % 2, 255};
    });
    files.write("a.png", source.png());

    const Json result = prepare(R"({"role": "normal", "path": "a.png", "flipGreen": true})");

    for (int lane = 0; lane < 4; ++lane) {
        CHECK((lane_of(image_of(result, "NormalMap"), lane) == lane_of(source, lane, lane == 1)));
    }
    CHECK(contents_of(file_of(result, "NormalMap"))[color_type_at] == PNG_COLOR_TYPE_PALETTE);
}

TEST_CASE_METHOD(Preparing, "a packed map serves its slots as it is, and inputs are recorded") {
    const Picture source = noise("orm.png");
    const std::string before = contents_of(files.path("orm.png"));

    const Json result = prepare(R"({"role": "orm", "path": "orm.png"}, {"path": "absent.png"},
        {"role": "ignore", "path": "absent.png"}, {"role": "", "path": "absent.png"})",
                                R"("name": "../My wall#1")");

    CHECK(file_of(result, packed) == result.at("directory").string() + "/My_wall_1_orm.png");
    CHECK(file_of(result, "OcclusionMap") == file_of(result, packed));
    CHECK(difference(image_of(result, packed), source) == 0);
    CHECK(contents_of(files.path("orm.png")) == before);

    const Json& inputs = result.at("resource").at("authoring").at("inputs");
    REQUIRE(inputs.items().size() == 1);
    CHECK(inputs.items()[0].at("path").string() == files.path("orm.png"));

    noise("orm.png", 9, 6);
    CHECK(prepare(map("orm", "orm.png")).at("resource").at("authoring").at("inputs").dump() !=
          inputs.dump());
}

TEST_CASE_METHOD(Preparing, "each conflict names its files") {
    noise("a.png");
    noise("b.png");
    const auto [first, second] = GENERATE(table<std::string, std::string>({
        {"baseColor", "baseColor"},
        {"roughness", "gloss"},
        {"orm", "roughness"},
        {"metallic", "orm"},
        {"orm", "occlusion"},
        {"metallicRoughness", "gloss"},
        {"metallicRoughness", "orm"},
    }));

    const Problem error = error_of(request(map(first, "a.png") + map(second, "b.png")));

    CHECK(error.code == "AUT002");
    CHECK_THAT(error.message, Contains(files.path("a.png")) && Contains(files.path("b.png")));
}

TEST_CASE_METHOD(Preparing, "what cannot be prepared is named, though other maps are written") {
    noise("good.png");
    noise("wide.png", 10, 5);
    files.write("cut.png", contents_of(files.path("good.png")).substr(0, 70));
    std::filesystem::resize_file(files.write("huge.png", ""), (size_t{256} << 20) + 1);
    const auto [role, file, code] = GENERATE(table<std::string, std::string, std::string>({
        {"reflection", "good.png", "AUT005"},
        {"metallic", "wide.png", "AUT004"},
        {"baseColor", "cut.png", "TEX003"},
        {"normal", "absent.png", "AUT006"},
        {"normal", "huge.png", "AUT006"},
    }));

    const Problem error = error_of(request(map("roughness", "good.png") + map(role, file)));

    CHECK(error.code == code);
    CHECK(error.origin.file == files.path(file));
    if (code == "AUT004") {
        CHECK_THAT(error.message, Contains("good.png' is 9 x 5") && Contains("10 x 5"));
    }
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Preparing, "replacing a packed channel keeps the other, the factors and the UVs") {
    const Picture old = noise("old.png");
    const Picture rough = noise("rough.png");

    const Json result = prepare(map("roughness", "rough.png"), R"("resource": {
        "format": 1, "shader": "mine.glsl", "notes": "kept",
        "parameters": {"Roughness": {"float": 0.7}, "Metallic": 0.3, "OcclusionMap": "old.png",
                       "Emissive": "#102030",
                       "MetallicRoughnessMap": {"texture": "old.png", "scale": [4, 2]}}})");

    CHECK(lane_of(image_of(result, packed), 1) == lane_of(rough, 0));
    CHECK(lane_of(image_of(result, packed), 2) == lane_of(old, 2));
    CHECK(value_of(result, "Roughness").dump() == R"({"float": 0.7})");
    CHECK(value_of(result, "Metallic").number() == 0.3);
    CHECK(value_of(result, "Emissive").string() == "#102030");
    CHECK(value_of(result, packed).at("scale").dump() == "[4, 2]");
    CHECK(file_of(result, "OcclusionMap") == files.path("old.png"));
    CHECK(result.at("resource").at("shader").string() == files.path("mine.glsl"));
    CHECK(result.at("resource").at("notes").string() == "kept");
}

TEST_CASE_METHOD(Preparing, "channels come and go one at a time, each with its factor") {
    const Picture rough = noise("rough.png");
    const Picture metal = noise("metal.png");

    const Json one = prepare(map("roughness", "rough.png"));
    CHECK(value_of(one, "Metallic").number() == 0);

    const Json both = prepare(map("metallic", "metal.png"), after(one));
    CHECK(value_of(both, "Metallic").number() == 1);
    CHECK(lane_of(image_of(both, packed), 1) == lane_of(rough, 0));

    const Json other = prepare("", after(both) + R"("removeRoles": ["roughness"])");
    CHECK(value_of(other, "Roughness").number() == 0.5);
    CHECK(lane_of(image_of(other, packed), 1) == std::vector(45, 255));
    CHECK(lane_of(image_of(other, packed), 2) == lane_of(metal, 0));
    CHECK(other.at("resource").at("authoring").at("inputs").items().size() == 1);

    CHECK(value_of(prepare(map("roughness", "rough.png"), after(other)), "Roughness").number() ==
          1);

    const Json none = prepare("", after(other) + R"("removeRoles": ["metallic"])");
    CHECK(value_of(none, "Metallic").number() == 0);
    CHECK(none.at("resource").at("parameters").find(packed) == nullptr);

    CHECK(error_of(request(map("metallic", "metal.png"), R"("removeRoles": ["metallic"])")).code ==
          "AUT002");
}

TEST_CASE_METHOD(Preparing,
                 "a new map gets a factor under which it shows; a replaced one does not") {
    noise("a.png");
    const bool replaced = GENERATE(false, true);
    const std::string maps = R"("BaseColorMap": "a.png", "EmissiveMap": "a.png",
                                "NormalMap": "a.png", "OcclusionMap": "a.png")";

    const Json result =
        prepare(map("baseColor", "a.png") + map("emissive", "a.png") + map("normal", "a.png") +
                    map("occlusion", "a.png"),
                fmt::format(R"("resource": {{"format": 1, "shader": "builtin:PBR", "parameters": {{
            "BaseColor": [0, 0, 0, 0.25], "Emissive": [0, 0, 0], "EmissiveStrength": 0,
            "NormalScale": 0, "OcclusionStrength": 0, {}}}}})",
                            replaced ? maps : ""));

    CHECK(value_of(result, "BaseColor").dump() ==
          (replaced ? "[0, 0, 0, 0.25]" : "[1, 1, 1, 0.25]"));
    CHECK(value_of(result, "Emissive").dump() == (replaced ? "[0, 0, 0]" : "[1, 1, 1]"));
    for (const char* factor : {"EmissiveStrength", "NormalScale", "OcclusionStrength"}) {
        CHECK(value_of(result, factor).number() == (replaced ? 0 : 1));
    }
}

TEST_CASE_METHOD(Preparing, "a colour map's alpha chooses the mode of a new material") {
    const auto [left, right, mode] = GENERATE(table<int, int, std::string>(
        {{255, 255, ""}, {0, 0, ""}, {0, 255, "mask"}, {100, 255, "blend"}}));
    files.write("a.png", Picture::drawn(2, 1, [&, left = left, right = right](int x, int) {
                             return Rgba{9, 9, 9, x == 0 ? left : right};
                         }).png());

    const Json result = prepare(map("baseColor", "a.png"));

    const Json* chosen = result.at("resource").find("alphaMode");
    CHECK((chosen != nullptr ? chosen->string() : "") == mode);
}

TEST_CASE_METHOD(Preparing, "displacement is one channel, and an authored scale is kept") {
    const Picture source = noise("a.png");
    const auto [authored, scale] = GENERATE(table<std::string, double>(
        {{"", 0.1}, {R"("DisplacementScale": 0)", 0}, {R"("DisplacementScale": -2)", -2}}));

    const Json result = prepare(
        R"({"role": "displacement", "path": "a.png", "channel": "b", "invert": true})",
        fmt::format(R"("resource": {{"shader": "builtin:PBR", "parameters": {{{}}}}})", authored));

    CHECK(contents_of(file_of(result, "DisplacementMap"))[color_type_at] == PNG_COLOR_TYPE_GRAY);
    CHECK(lane_of(image_of(result, "DisplacementMap"), 0) == lane_of(source, 2, true));
    CHECK(value_of(result, "DisplacementScale").number() == scale);
}

TEST_CASE_METHOD(Preparing, "displacement of 16 bits keeps them") {
    const std::array<uint16_t, 9> rgb{1, 0x0102, 3, 4, 0xFFFE, 6, 7, 0x8001, 9};
    png_image source{
        .version = PNG_IMAGE_VERSION, .width = 3, .height = 1, .format = PNG_FORMAT_LINEAR_RGB};
    REQUIRE(
        png_image_write_to_file(&source, files.path("a.png").c_str(), 0, rgb.data(), 0, nullptr));

    const Json result =
        prepare(R"({"role": "displacement", "path": "a.png", "channel": "g", "invert": true})");

    std::array<uint16_t, 3> grey{};
    png_image written{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&written, file_of(result, "DisplacementMap").c_str()));
    REQUIRE(written.format == PNG_FORMAT_LINEAR_Y);
    REQUIRE(png_image_finish_read(&written, nullptr, grey.data(), 0, nullptr));
    CHECK(grey == std::array<uint16_t, 3>{0xFEFD, 0x0001, 0x7FFE});
}

TEST_CASE_METHOD(Preparing, "a mistyped member is a warning") {
    noise("a.png");

    CHECK_THAT(
        prepare(R"({"role": "normal", "path": "a.png", "flipgreen": true})").at("warnings").dump(),
        Contains("flipgreen"));
}

} // namespace
} // namespace sconce::test
