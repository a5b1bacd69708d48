// How a picture or a frame finds its normal, height and emission maps.
#include "sheets_rig.hpp"

namespace sconce::test {
namespace {

using Catch::Contains;

const Rgba leans_left = normal_texel(-0.6, 0);
const Rgba leans_right = normal_texel(0.6, 0);

TEST_CASE_METHOD(Sheets, "a map with no frames of its own is cut as its sheet is") {
    const sconce_rect kept{1, 2, 6, 3};
    const Picture glow = island(8, 8, kept, [](int x, int y) {
        return Rgba{30 * x, 30 * y, 0, 255};
    });
    const PackedSheet sheet = pack({{"a", glow, kept, false}, {"b", glow, kept, true}});
    write("sheet", sheet);
    write("sheet_e.png", sheet.picture);

    const Texture frame = load("sheet.png#b");

    const Picture opaque = Picture::drawn(8, 8, [&](int x, int y) {
        return Rgba{glow.at(x, y)[0], glow.at(x, y)[1], 0, 255};
    });
    CHECK(difference(channel_of(*this, frame, "emission"), opaque) == 0);
}

TEST_CASE_METHOD(Sheets, "normals that are generated for a rotated frame are upright") {
    const sconce_rect kept{0, 1, 7, 5};
    const Picture ramp = island(8, 8, kept, [](int x, int y) {
        return Rgba{20 * x + 9 * y, 0, 0, 255};
    });
    const char* settings = R"("channel": "r", "heightStrength": 4)";
    write("sheet", pack({{"a", ramp, {0, 0, 8, 8}, false}}));
    write("bumps", pack({{"a", ramp, kept, true}}));
    files.write("sheet.png.meta", meta_of(R"("height": "bumps.png")"));
    files.write("bumps.png.meta", meta_of(settings));
    write("twin.png", ramp, R"("height": "ramp.png")");
    write("ramp.png", ramp, settings);

    CHECK(middle("sheet.png#a") == middle("twin.png"));
    CHECK(middle("twin.png")[0] < 100);
}

TEST_CASE_METHOD(Sheets, "explicit wins over discovered, and normal over height") {
    const Picture slope = Picture::drawn(3, 3, [](int, int y) {
        return Rgba{100 * y, 100 * y, 100 * y, 255};
    });
    const Rgba from_height = normal_texel(0, 100 / std::hypot(100, 255));
    const auto [settings, expected, codes] = GENERATE_COPY(table<std::string, Rgba, std::string>({
        {"", leans_left, ""},
        {R"("normal": "none")", no_map, ""},
        {R"("normal": "other.png")", leans_right, ""},
        {R"("normal": "slope.png#0", "height": "none")", from_height, ""},
        {R"("height": "slope.png")", from_height, ""},
        {R"("height": "slope.png#0")", from_height, ""},
        {R"("height": "slope.png", "normal": "none")", from_height, ""},
        {R"("height": "slope.png", "normal": "other.png")", leans_right, ""},
        {R"("height": "off.png")", leans_left, ""},
        {R"("height": "off.png", "normal": "none")", no_map, "LGT006"},
        {R"("height": "slope.png", "normal": "gone.png")", no_map, "TEX002 LGT006"},
        {R"("normal": {"id": "8f0c5a52-6a0e-4d53-9d3c-0d1f6f1c7a11"})", no_map, "TEX002 LGT006"},
    }));
    INFO(settings);
    write("hero.png", Picture::filled(3, 3, white), settings);
    write("hero_n.png", Picture::filled(3, 3, leans_left));
    write("other.png", Picture::filled(3, 3, leans_right));
    write("slope.png", slope, R"("role": "height", "frames": {"grid": [3, 3]})");
    write("off.png", slope, R"("generateNormal": false)");

    const Rgba found = middle("hero.png");

    CHECK((found == expected || difference(found, expected) == 1));
    CHECK(take_codes() == codes);
}

TEST_CASE_METHOD(Sheets,
                 "a map of the wrong role, size or pivot is a warning, and fails validation") {
    const auto [side, settings, cause] = GENERATE(table<int, std::string, std::string>({
        {2, "", "2 x 2"},
        {4, R"("role": "mask")", "\"mask\""},
        {4, R"("role": "color")", "\"color\""},
        {4, R"("pivot": [0, 0])", "[0, 0]"},
    }));
    const std::string channel = GENERATE("normal", "height", "emission");
    write("hero.png", Picture::filled(4, 4, white), '"' + channel + R"(": "map.png")");
    write("map.png", Picture::filled(side, side, leans_left), settings);

    CHECK(middle("hero.png", channel.c_str()) == no_map);
    const Problem warning = take_one();
    CHECK(warning.code == "LGT006");
    CHECK(warning.severity == SCONCE_WARNING);
    CHECK_THAT(warning.message, Contains("map.png") && Contains(cause));

    const auto& imports = service<sconce_imports>();
    std::string text;
    CHECK(imports.settings(imports.self, files.path("hero.png").c_str(), nullptr,
                           append_to(text)) == SCONCE_INVALID);
    CHECK(take_codes() == "TEX001");
}

TEST_CASE_METHOD(Sheets, "a frame with no partner, or one that disagrees, is flat alone") {
    write("sheet.png", Picture::filled(8, 2, white), R"("frames": {"grid": [2, 2]})");
    write("sheet_n.png", Picture::filled(4, 4, leans_left), R"("frames": [
        {"name": "0", "rect": [2, 2, 2, 2]}, {"name": "1", "rect": [0, 0, 1, 2]},
        {"name": "2", "rect": [0, 0, 2, 2], "pivot": [0, 0]}])");

    const Texture sheet = load("sheet.png");

    CHECK(take_codes() == "LGT006");
    CHECK(middle("sheet.png#0") == leans_left);
    for (const char* flat : {"sheet.png#1", "sheet.png#2", "sheet.png#3", "sheet.png"}) {
        CHECK(middle(flat) == no_map);
    }
}

TEST_CASE_METHOD(Sheets, "sheets with no name in common pair by rectangle") {
    write("sheet.png", Picture::filled(4, 2, white),
          R"("frames": [{"name": "idle", "rect": [2, 0, 2, 2]}])");
    write("sheet_n.png",
          Picture::drawn(4, 2, [](int x, int) { return x < 2 ? leans_left : leans_right; }),
          R"("frames": {"grid": [2, 2]})");

    CHECK(middle("sheet.png#idle") == leans_right);
}

TEST_CASE_METHOD(Sheets, "emission is a colour or a mask, and a damaged candidate fails alone") {
    write("hero.png", Picture::filled(2, 2, white));
    SECTION("a grey _em file") {
        write("hero_em.png", Picture::filled(2, 2, {255, 255, 255, 90}));
        CHECK(middle("hero.png", "emission") == Rgba{90, 90, 90, 255});
    }
    SECTION("a coloured one") {
        write("hero_em.png", Picture::filled(2, 2, {255, 9, 0, 90}));
        CHECK(middle("hero.png", "emission") == Rgba{255, 9, 0, 255});
    }
    SECTION("a damaged one") {
        files.write("hero_e.png", Picture::filled(2, 2, red).png().substr(0, 40));
        CHECK(middle("hero.png", "emission") == no_map);
        CHECK(take_codes() == "TEX003");
    }
}

TEST_CASE_METHOD(Sheets, "a height's settings and a sheet's file are followed on a reload") {
    const Picture slope = Picture::drawn(4, 4, [](int x, int) {
        return Rgba{80 * x, 80 * x, 80 * x, 255};
    });
    const sconce_rect all{0, 0, 4, 4};
    write("hero", pack({{"a", slope, all, false}}));
    files.write("hero.png.meta", meta_of(R"("height": "slope.png")"));
    write("slope.png", Picture::drawn(4, 32, [&](int x, int) { return slope.at(x, 0); }));
    const Texture frame = load("hero.png#a");
    CHECK(middle(frame)[0] < 100);

    files.write("slope.png.meta", meta_of(R"("heightStrength": 0)"));
    await_swap();
    CHECK(middle(frame) == Rgba{128, 128, 255, 255});

    files.write("hero.json", pack({{"a", slope, all, true}}).json);
    await_swap();
    CHECK(pixels_of(*this, frame).at(0, 0)[0] == 240);
    CHECK(take_codes().empty());
}

} // namespace
} // namespace sconce::test
