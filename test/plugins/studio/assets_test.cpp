#include "game.hpp"

#include <fmt/core.h>

namespace sconce::test {
namespace {

using Catch::Contains;

bool shows(const Picture& picture, Rgba color) {
    return picture.at(picture.width / 2, picture.height / 3) == color;
}

TEST_CASE_METHOD(Game, "assets are renamed, moved and deleted with their ids and references") {
    const std::string meta = read("assets/art/tile.png.meta");
    write("assets/art/tile_n.png", Picture::filled(8, 8, {128, 128, 255, 255}).png());
    Studio studio(folder);
    studio.double_click("asset/assets/art");
    studio.wait_until([&] { return shows(studio.picture("asset/assets/art/tile.png"), green); },
                      "the thumbnail");

    studio.click("asset/assets/art/tile.png");
    studio.key("F2");
    studio.type("moss\n");
    studio.widget("asset/assets/art/moss.png");
    CHECK_THAT(studio.value("status/notice"), Contains("with moss_n.png"));
    studio.drag("asset/assets/art/moss.png", "folder/assets");
    studio.widget("asset/assets/moss.png");
    CHECK(read("assets/moss.png.meta") == meta);
    CHECK_THAT(read("assets/main.scene"), Contains(R"("texture": "moss.png")"));
    CHECK_FALSE(has("assets/art/moss.png"));
    CHECK(has("assets/moss_n.png"));
    studio.wait_until_idle();
    CHECK(studio.value("status/problems") == "0 errors, 0 warnings");

    studio.click("asset/assets/moss.png", 3);
    studio.screenshot("asset-menu");
    studio.click("asset menu/Delete");
    CHECK(studio.value("delete/users") == "assets/main.scene uses it.");
    studio.click("delete/ok");
    studio.wait_until_gone("asset/assets/moss.png");
    CHECK(read(".trash/1/assets/moss.png.meta") == meta);
    studio.wait_for("status/problems", "0 errors, 1 warnings");

    studio.click("status/problems");
    studio.click("problem/0");
    CHECK_THAT(studio.value("text/current"), Contains("moss.png"));

    write("assets/main.scene",
          R"({"nodes": [{"name": "Lamp", "components": {"Light2D": {"range": 0}}}]})");
    studio.wait_for("problem/0", "LGT001 assets/main.scene:1");
    studio.click("problem/0");
    studio.wait_for("scene/node/Lamp", "selected");
}

TEST_CASE_METHOD(Game, "the palette creates assets, drops are copied in, and built-ins stay") {
    write("assets/save.bin", std::string("\0\1SAVE", 6));
    Studio studio(folder);
    studio.key("ctrl+n");
    studio.screenshot("palette");
    studio.type("shader\n");
    studio.type("glow\n");
    studio.wait_for("tab", "assets/glow.glsl");
    studio.key("ctrl+n");
    studio.type("from shader\n");
    studio.click("name/ok");
    studio.wait_for("asset/assets/glow.material", "material");
    CHECK_THAT(read("assets/glow.material"), Contains("\"glow.glsl\"") && Contains("\"id\""));

    const std::string picture = Picture::filled(4, 4, yellow).png();
    const std::string outside = scratch.write("sol \xC3\xA9t\xC3\xA9.png", picture);
    studio.drop("assets/tiles", {outside, outside});
    studio.wait_for("asset/assets/sol \xC3\xA9t\xC3\xA9 2.png", "texture");
    CHECK(read("assets/sol \xC3\xA9t\xC3\xA9.png") == picture);

    studio.open_asset("assets/save.bin");
    CHECK_THAT(studio.value("text/remark"), Contains("binary file of 6 bytes"));
    CHECK_THAT(studio.value("text/current"), Contains("00 01 53 41 56 45") && Contains("..SAVE"));
    studio.wait_until_idle();
    studio.screenshot("assets");

    studio.click("folder/builtin:");
    studio.click(studio.find_asset("builtin:Lit"), 3);
    CHECK(studio.value("asset menu/Rename") == "disabled");
    CHECK(studio.value("asset menu/Delete") == "disabled");
    studio.key("Escape");
    CHECK_FALSE(studio.has("asset menu/Rename"));
    CHECK(studio.quit().exit_code == 0);
}

TEST_CASE_METHOD(Game, "the copy of a folder is numbered at the end of its name, past any dot") {
    write("assets/v1.2/paint.glsl", shader);
    Studio studio(folder);

    studio.click("asset/assets/v1.2", 3);
    studio.click("asset menu/Duplicate");

    studio.wait_for("asset/assets/v1.2 2", "folder");
    CHECK(has("assets/v1.2 2/paint.glsl"));
}

TEST_CASE_METHOD(Game, "a scene's tile shows it, and a model opens to its generated assets") {
    write("assets/far.scene", R"({"nodes": [{"position": [9, -6], "components": {
        "Sprite": {"texture": "art/tile.png", "size": [1, 1]}}}]})");
    write("assets/wedge.mtl", "newmtl Paint\nKd 1 0 0\n");
    write("assets/wedge.obj",
          "mtllib wedge.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n");
    Studio studio(folder);
    studio.wait_until([&] { return shows(studio.picture("asset/assets/far.scene"), green); },
                      "the sprite to fill the tile");
    studio.double_click("asset/assets/wedge.obj");

    const std::string material = "asset/assets/wedge.obj#material/Paint";
    CHECK(studio.value(material) == "material");
    studio.wait_until(
        [&] {
            const Picture tile = studio.picture(material);
            const Rgba texel = tile.at(tile.width / 2, tile.height / 2);
            return texel[0] > 80 && texel[0] > 2 * texel[1];
        },
        "a red ball");
    studio.screenshot("model");
    studio.key("BackSpace");
    CHECK(studio.value("assets/place") == "assets");
}

TEST_CASE_METHOD(Game, "a project of 10,000 assets costs a frame no more than what is visible") {
    // Most are empty files: to write, cook and remove 10,000 images takes a disk a minute. With
    // their ids given, the import has no .meta to wait on the disk for.
    const std::string picture = Picture::filled(1, 1, blue).png();
    for (int index = 0; index < 10000; ++index) {
        const std::string name = fmt::format("game/assets/many/tile{}", index);
        if (index >= 500) {
            scratch.write(name + ".txt", "");
            continue;
        }
        scratch.write(name + ".png", picture);
        scratch.write(
            name + ".png.meta",
            fmt::format(R"({{"id": "00000000-0000-4000-8000-{:012}", "settings": {{}}}})", index));
    }

    Studio studio(folder);
    studio.double_click("asset/assets/many");
    studio.wait_until_idle();
    const auto count = [&](const char* name) { return std::stoul(studio.value(name)); };
    const size_t visible = studio.widgets("asset/").size();
    const size_t listings = count("assets/listings");
    REQUIRE(visible >= 10);
    CHECK(studio.widget("asset/assets/many/tile2.png").min.x <
          studio.widget("asset/assets/many/tile3.png").min.x);
    CHECK(count("thumbnails") <= visible);

    studio.scroll("assets/tiles", -10);
    studio.wait_until_idle();
    CHECK_FALSE(studio.has("asset/assets/many/tile0.png"));
    CHECK(count("assets/drawn") <= 2 * visible + studio.widgets("folder/").size());
    CHECK(count("assets/listings") == listings);
    CHECK(count("thumbnails") < 300);

    studio.find_asset("assets/many/tile9999.txt");
    CHECK(studio.widgets("asset/").size() == 1);
}

} // namespace
} // namespace sconce::test
