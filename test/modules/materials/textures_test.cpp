#include "support/folders.hpp"
#include "support/stage.hpp"

#include <sconce/texels.h>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

Rgba first_texel(const Stage& stage, sconce_texture texture) {
    const auto& texels = stage.service<sconce_texels>();
    sconce_texel_info info;
    check(texels.describe(texels.self, texture, &info));
    return {info.pixels[0], info.pixels[1], info.pixels[2], info.pixels[3]};
}

sconce_texture normals_of(const Stage& stage, sconce_texture texture) {
    const auto& texels = stage.service<sconce_texels>();
    sconce_texture map{};
    check(texels.channel(texels.self, texture, "normal", {}, &map));
    return map;
}

bool is_live(Stage& stage, sconce_texture texture) {
    const auto& textures = stage.service<sconce_textures>();
    uint32_t side = 0;
    const bool live = textures.pixel_size(textures.self, texture, &side, &side) == SCONCE_OK;
    stage.take();
    return live;
}

} // namespace

TEST_CASE("colour is premultiplied in linear light, from a file, from memory and from rows") {
    const Stage stage;
    const Scratch scratch;
    const Picture grey = Picture::filled(1, 1, {128, 128, 128, 128});
    const std::string file = grey.png();

    const Texture loaded =
        stage.renderer.load_texture(scratch.write("C#/grey #2.png", file).c_str());
    const Texture decoded =
        stage.renderer.decode_texture("grey", std::vector<uint8_t>(file.begin(), file.end()));
    const Texture created = stage.texture(grey);
    const Texture data = stage.texture(grey, {.role = SCONCE_ROLE_DATA});

    CHECK(first_texel(stage, loaded) == Rgba{93, 93, 93, 128});
    CHECK(first_texel(stage, decoded) == Rgba{93, 93, 93, 128});
    CHECK(first_texel(stage, created) == Rgba{93, 93, 93, 128});
    CHECK(first_texel(stage, data) == Rgba{128, 128, 128, 128});
}

TEST_CASE("one channel is opaque grey, from a file, from memory, from rows and from blocks") {
    const Stage stage;
    const Scratch scratch;
    const uint32_t role = GENERATE(range<uint32_t>(SCONCE_ROLE_HEIGHT, SCONCE_ROLE_COOKIE + 1));
    const Picture picture =
        Picture::filled(1, 1, GENERATE(Rgba{90, 90, 90, 255}, Rgba{255, 255, 255, 90}));
    const std::string file = picture.png();

    const Texture loaded = stage.renderer.load_texture(scratch.write("a.png", file).c_str(), role);
    const Texture decoded =
        stage.renderer.decode_texture("a", std::vector<uint8_t>(file.begin(), file.end()), role);
    const Texture created = stage.texture(picture, {.role = role});
    const Texture updated = stage.texture(Picture::filled(1, 1, {}), {.role = role});
    updated.update({0, 0, 1, 1}, picture.pixels);
    const Texture blocks = stage.renderer.create_texture(
        {.width = 4, .height = 4, .role = role, .format = SCONCE_FORMAT_BC4},
        std::vector<uint8_t>{90, 0, 0, 0, 0, 0, 0, 0});

    for (const Texture* texture : {&loaded, &decoded, &created, &updated, &blocks}) {
        CHECK(first_texel(stage, *texture) == Rgba{90, 90, 90, 255});
    }
}

TEST_CASE("blocks that are one byte short are refused by name") {
    Stage stage;
    const sconce_texture_desc desc{
        .width = 12, .height = 20, .format = SCONCE_FORMAT_BC3_SRGB, .levels = 5, .name = "rock"};

    CHECK_NOTHROW(stage.renderer.create_texture(desc, std::vector<uint8_t>(400)));
    CHECK_THROWS(stage.renderer.create_texture(desc, std::vector<uint8_t>(399)));

    CHECK_THAT(stage.take_one().message, Catch::Contains("rock") && Catch::Contains("400"));
}

TEST_CASE("each level of BC1 blocks is drawn in its own colour, with or without the format") {
    const Renderer renderer;
    renderer.open_device({.flags = GENERATE(0U, uint32_t{SCONCE_DEVICE_FLOOR})});
    std::vector<uint8_t> blocks;
    for (const auto& [count, low, high] :
         {std::array{6, 0x00, 0xF8}, {2, 0xE0, 0x07}, {1, 0x1F, 0}, {1, 0xFF, 0xFF}}) {
        for (int block = 0; block < count; ++block) {
            blocks.insert(blocks.end(), {static_cast<uint8_t>(low), static_cast<uint8_t>(high), 0,
                                         0, 0, 0, 0, 0});
        }
    }
    const Texture texture = renderer.create_texture(
        {.width = 10, .height = 6, .format = SCONCE_FORMAT_BC1_SRGB, .levels = 4}, blocks);
    const View view = renderer.create_view({1, 1});
    const auto at_zoom = [&](float zoom) {
        view.begin({.zoom = zoom});
        view.draw({.texture = texture});
        view.end();
        return picture_of(view).at(0, 0);
    };

    CHECK(at_zoom(32) == Rgba{255, 0, 0, 255});
    CHECK(at_zoom(16) == Rgba{0, 255, 0, 255});
    CHECK(at_zoom(8) == Rgba{0, 0, 255, 255});
    CHECK(at_zoom(4) == Rgba{255, 255, 255, 255});
}

TEST_CASE("a texture that the device cannot take is reported once, and the rest draws") {
    Stage stage;
    const auto& sprites = stage.service<sconce_sprites>();
    const Texture wide = stage.texture(Picture::filled(70000, 1, {}));
    const std::array<sconce_sprite, 3> row{{{.texture = wide}, {}, {.texture = wide}}};

    for (int frame = 0; frame < 2; ++frame) {
        const Picture picture = stage.render({1, 1}, {}, [&](const View& view) {
            CHECK(sprites.draw(sprites.self, view, {}, row.data(), 3, sizeof row[0]) != SCONCE_OK);
        });
        CHECK(picture.at(0, 0) == Rgba{255, 255, 255, 255});
    }
    CHECK(stage.take_codes() == "TEX010");
}

TEST_CASE("a texture lasts while it, a frame of it, or a texture that it serves is held") {
    Stage stage;
    const Scratch scratch;
    const std::string path = scratch.write("a.png", Picture::filled(4, 4, {}).png());
    scratch.write("a_n.png", Picture::filled(4, 4, normal_texel(0, 0)).png());
    Texture first = stage.renderer.load_texture(path.c_str());
    Texture second = stage.renderer.load_texture(path.c_str());
    Texture frame = first.frame({1, 1, 2, 2});
    const std::array<sconce_texture, 3> handles{first, frame, normals_of(stage, frame)};
    CHECK(sconce_texture(second).id == handles[0].id);

    first = {};
    second = {};
    CHECK(std::all_of(handles.begin(), handles.end(),
                      [&](auto handle) { return is_live(stage, handle); }));
    frame = {};
    CHECK(std::none_of(handles.begin(), handles.end(),
                       [&](auto handle) { return is_live(stage, handle); }));
}

TEST_CASE("a frame, and the frame of its map, go with its last hold though the sheet stays") {
    Stage stage;
    const Texture sheet = stage.surface(Picture::filled(8, 8, {}), dome_normals(8));
    Texture frame = sheet.frame({1, 1, 2, 2});
    Texture again = sheet.frame({1, 1, 2, 2});
    const std::array<sconce_texture, 2> handles{frame, normals_of(stage, frame)};

    frame = {};
    CHECK((is_live(stage, handles[0]) && is_live(stage, handles[1])));
    again = {};
    CHECK(!(is_live(stage, handles[0]) || is_live(stage, handles[1])));
    CHECK(is_live(stage, sheet));
}

TEST_CASE("a host's map at another scale than its sheet is cut at the same places") {
    const Stage stage;
    const Texture sheet = stage.surface(
        Picture::filled(64, 32, {}),
        Picture::drawn(32, 16, [](int x, int) { return normal_texel(x < 16 ? -0.6 : 0.6, 0); }));
    const Texture second = sheet.frame({32, 0, 32, 32});

    CHECK(first_texel(stage, normals_of(stage, second)) == normal_texel(0.6, 0));
}

TEST_CASE("a map of the wrong size, or a frame with no partner, leaves the surface flat") {
    Stage stage;
    const Scratch scratch;
    const std::string path = scratch.write("a.png", Picture::filled(4, 2, {}).png());
    scratch.write("a.png.meta", R"({"settings": {"frames": {"grid": [2, 2]}}})");
    scratch.write("a_n.png", Picture::filled(2, 2, normal_texel(0, 0)).png());

    SECTION("with no frames of its own") {
        const Texture frame = stage.renderer.load_texture((path + "#0").c_str());
        CHECK(normals_of(stage, frame).id == 0);
        const Problem problem = stage.take_one();
        CHECK(problem.severity == SCONCE_WARNING);
        CHECK_THAT(problem.message, Catch::Contains("a_n.png") && Catch::Contains("2 x 2"));
    }
    SECTION("with fewer frames") {
        scratch.write("a_n.png.meta", R"({"settings": {"frames": {"grid": [2, 2]}}})");
        const Texture paired = stage.renderer.load_texture((path + "#0").c_str());
        const Texture single = stage.renderer.load_texture((path + "#1").c_str());
        CHECK(normals_of(stage, paired).id != 0);
        CHECK(normals_of(stage, single).id == 0);
    }
}

TEST_CASE("frames, updates and channels that make no sense are refused") {
    Stage stage;
    const Scratch scratch;
    const Texture texture = stage.texture(Picture::filled(4, 4, {}));
    const Texture other = stage.texture(Picture::filled(4, 4, {}));

    CHECK_THROWS(texture.frame({3, 0, 2, 2}));
    CHECK_THROWS(texture.frame({INT32_MAX, 0, INT32_MAX, 2}));
    CHECK_THROWS(texture.update({0, 0, 2, 2}, std::vector<uint8_t>(15)));
    CHECK_THROWS(texture.set_channel("normal", other));
    CHECK_THROWS(stage.renderer.load_texture(
        (scratch.write("a.png", Picture::filled(1, 1, {}).png()) + "#run").c_str()));
    CHECK(stage.take_codes() == "TEX010 TEX010 TEX010 TEX012 TEX011");

    texture.set_channel("emission", other);
    CHECK_THROWS(other.set_channel("emission", texture));
    CHECK(stage.take_codes() == "PLG010");
}
