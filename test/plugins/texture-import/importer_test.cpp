#include "importer_rig.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using Catch::Contains;

Picture green_down_dome() {
    Picture dome = dome_normals(32);
    flip_green(dome.pixels);
    return dome;
}

std::string frames_of(const TextureArtifact& artifact) {
    std::ostringstream text;
    for (const TextureFrame& frame : artifact.layout.frames) {
        const sconce_rect area = frame.cutout.area;
        text << frame.name << '=' << area.x << ',' << area.y << ',' << area.width << ','
             << area.height << ' ';
    }
    return text.str();
}

std::string channels_of(const TextureArtifact& artifact) {
    std::string text;
    for (const TextureChannel& channel : artifact.channels) {
        text += channel.name + '=' + channel.reference + ' ';
    }
    return text;
}

TEST_CASE_METHOD(Importer, "each role stores a half-transparent grey in its own way") {
    const auto [role, format, texel] = GENERATE(table<uint32_t, uint32_t, Rgba>({
        {SCONCE_ROLE_COLOR, SCONCE_FORMAT_SRGBA8, {93, 93, 93, 128}},
        {SCONCE_ROLE_NORMAL, SCONCE_FORMAT_RGBA8, {128, 128, 128, 128}},
        {SCONCE_ROLE_EMISSION, SCONCE_FORMAT_SRGBA8, {128, 128, 128, 255}},
        {SCONCE_ROLE_DATA, SCONCE_FORMAT_RGBA8, {128, 128, 128, 128}},
        {SCONCE_ROLE_HEIGHT, SCONCE_FORMAT_RGBA8, {64, 64, 64, 255}},
        {SCONCE_ROLE_EMISSION_MASK, SCONCE_FORMAT_RGBA8, {64, 64, 64, 255}},
        {SCONCE_ROLE_MASK, SCONCE_FORMAT_RGBA8, {64, 64, 64, 255}},
        {SCONCE_ROLE_COOKIE, SCONCE_FORMAT_RGBA8, {64, 64, 64, 255}},
    }));

    const TextureArtifact artifact = cook("", role);

    CHECK(artifact.role == role);
    CHECK(artifact.format == format);
    CHECK(artifact.levels == 3);
    CHECK(picture_of(artifact).at(0, 0) == texel);
}

TEST_CASE_METHOD(Importer, "linear colour is premultiplied as numbers") {
    const TextureArtifact artifact = cook(R"("colorSpace": "linear")");

    CHECK(artifact.format == SCONCE_FORMAT_RGBA8);
    CHECK(picture_of(artifact).at(0, 0) == Rgba{64, 64, 64, 128});
}

TEST_CASE_METHOD(Importer, "settings win over the slot's role and over the defaults") {
    const TextureArtifact artifact =
        cook(R"("role": "data", "mipmaps": false, "filter": "nearest", "wrap": "repeat")");

    CHECK(artifact.role == SCONCE_ROLE_DATA);
    CHECK_FALSE(artifact.mipmaps);
    CHECK(artifact.filter == SCONCE_FILTER_NEAREST);
    CHECK(artifact.wrap == SCONCE_WRAP_REPEAT);
}

TEST_CASE_METHOD(Importer, "a grid names whole frames row by row") {
    CHECK(frames_of(cook(R"("frames": {"grid": [2, 2]})")) ==
          "0=0,0,2,2 1=2,0,2,2 2=0,2,2,2 3=2,2,2,2 ");
}

TEST_CASE_METHOD(Importer, "a list gives frames their names and rectangles") {
    CHECK(frames_of(cook(R"("frames": [{"name": "idle", "rect": [1, 2, 4, 2]}])")) ==
          "idle=1,2,4,2 ");
}

TEST_CASE_METHOD(Importer, "an invalid setting is an error at its line") {
    const std::string setting = GENERATE(
        R"("role": "normals")", R"("mipmaps": 1)", R"("filter": "cubic")", R"("wrap": 3)",
        R"("normalY": "left")", R"("normal": false)", R"("role": "normal", "colorSpace": "srgb")",
        R"("frames": 4)", R"("frames": {"grid": [0, 2]})", R"("frames": {"grid": [6, 2]})",
        R"("frames": {"grid": [2]})", R"("frames": {"grid": [1.5, 2]})",
        R"("frames": [{"name": "a"}])", R"("frames": [{"name": "a", "rect": [-1, 0, 1, 1]}])",
        R"("frames": [{"name": "a", "rect": [2147483647, 0, 2147483647, 1]}])",
        R"("frames": [{"name": "a", "rect": [0,0,1,1]}, {"name": "a", "rect": [0,0,1,1]}])");
    INFO(setting);

    CHECK(try_cook(setting) == SCONCE_INVALID);
    const Problem problem = sconce.take_one();
    CHECK(problem.code == "TEX001");
    CHECK(problem.origin.file == path + ".meta");
    CHECK(problem.origin.line == 2);
}

TEST_CASE_METHOD(Importer, "an unknown setting is a warning that offers the nearest") {
    cook(R"("fliter": "nearest")");

    const Problem problem = sconce.take_one();
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK_THAT(problem.fix, Contains("'filter'"));
}

TEST_CASE_METHOD(Importer, "a channel is discovered, named or switched off") {
    CHECK(channels_of(cook("")).empty());

    scratch.write("hero_n.dds", "");
    CHECK(channels_of(cook("")) == "normal=hero_n.dds ");

    scratch.write("hero_n.png", "");
    scratch.write("hero_em.png", "");
    CHECK(channels_of(cook("")) == "normal=hero_n.png emission=hero_em.png ");
    CHECK(cook("").channels[0].role == SCONCE_ROLE_NORMAL);
    CHECK(cook("").channels[1].role == SCONCE_ROLE_EMISSION);

    scratch.write("hero_e.png", "");
    CHECK(channels_of(cook(R"("normal": "none")")) == "emission=hero_e.png ");
    CHECK(channels_of(cook(R"("normal": "../n.png", "emission": "none")")) == "normal=../n.png ");
    CHECK(sconce.take_codes() == "TEX002");
}

TEST_CASE_METHOD(Importer, "only a colour texture on disk discovers channels") {
    scratch.write("hero_n.png", "");
    CHECK(cook("", SCONCE_ROLE_DATA).channels.empty());

    const std::string png = picture.png();
    const sconce_source source{.path = path.c_str(), .bytes = png.data(), .byte_count = png.size()};
    cooked.clear();
    REQUIRE(imports.cook(imports.self, "texture", &source, append_to(cooked)) == SCONCE_OK);
    CHECK(read_texture_artifact(cooked, path, "TEX003").channels.empty());
}

TEST_CASE_METHOD(Importer, "a normal map is stored with green up, unless normalY says otherwise") {
    picture = green_down_dome();
    CHECK(difference(picture_of(cook("", SCONCE_ROLE_NORMAL)), dome_normals(32)) == 0);
    CHECK(difference(picture_of(cook(R"("normalY": "up")", SCONCE_ROLE_NORMAL)), picture) == 0);
    CHECK(difference(picture_of(cook("", SCONCE_ROLE_DATA)), picture) == 0);

    picture = dome_normals(32);
    CHECK(difference(picture_of(cook(R"("normalY": "down")", SCONCE_ROLE_NORMAL)),
                     green_down_dome()) == 0);
}

TEST_CASE_METHOD(Importer, "a description gives the size, and a normal map's convention") {
    const auto describe = [this](const std::string& name) {
        std::string text;
        REQUIRE(imports.describe(imports.self, name.c_str(), append_to(text)) == SCONCE_OK);
        return Json::parse(text, {}, "PLG010");
    };

    const Json color = describe(scratch.write("misnamed.jpg", picture.png()));
    CHECK(color.at("kind").string() == "texture");
    CHECK(color.at("width").number() == 5);
    CHECK(color.at("height").number() == 4);
    CHECK(color.at("levels").number() == 1);
    CHECK(color.find("normalY") == nullptr);

    const Json normals = describe(scratch.write("dome_n.png", green_down_dome().png()));
    CHECK(normals.at("normalY").string() == "down");
}

} // namespace
} // namespace sconce::test
