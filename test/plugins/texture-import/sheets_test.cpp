// The frames of sprite sheets.
#include "sheets_rig.hpp"

namespace sconce::test {
namespace {

using Catch::Contains;

/// Four frames of one texel, whose red is their number, for 10, 20, 30 and 40 ms. A hash has its
/// keys sorted as text.
std::string aseprite_json(bool hash, bool named, const std::string& tags) {
    std::string frames;
    for (const int index : hash ? std::array{2, 3, 0, 1} : std::array{0, 1, 2, 3}) {
        const std::string name = named ? fmt::format("hero {}.aseprite", 8 + index) : "";
        frames += (hash ? fmt::format(R"("{}": {{)", name)
                        : fmt::format(R"({{"filename": "{}", )", name)) +
                  fmt::format(R"("frame": {{"x": {}, "y": 0, "w": 1, "h": 1}}, "duration": {}}},)",
                              index, 10 * (index + 1));
    }
    return fmt::format(
        R"({{"frames": {}, "meta": {{"image": "C:\\art\\old.png", "frameTags": [{}]}}}})",
        hash ? "{" + frames + "}" : "[" + frames + "]", tags);
}

Picture numbered_strip() {
    return Picture::drawn(4, 1, [](int x, int) { return Rgba{x, 0, 0, 255}; });
}

TEST_CASE_METHOD(Sheets, "Aseprite's frames keep their order, and its tags their direction") {
    const auto [hash, named] =
        GENERATE(table<bool, bool>({{true, true}, {false, true}, {false, false}}));
    write("hero.png", numbered_strip());
    files.write(GENERATE("hero.json", "hero.png.json"), aseprite_json(hash, named, R"(
        {"name": "on", "from": 1, "to": 9}, {"name": "back", "from": 1, "to": 3, "direction": "reverse"},
        {"name": "swing", "from": 0, "to": 3, "direction": "pingpong"},
        {"name": "gniws", "from": 1, "to": 3, "direction": "pingpong_reverse"},
        {"name": "still", "from": 2, "to": 2, "direction": "pingpong"})"));

    const Texture frame = load(named ? "hero.png#hero 10.aseprite" : "hero.png#2");

    CHECK(pixels_of(*this, frame).at(0, 0)[0] == 2);
    CHECK(sequence(frame, nullptr) == "0:10 1:20 2:30 3:40 ");
    CHECK(sequence(frame, "on") == "1:20 2:30 3:40 ");
    CHECK(sequence(frame, "back") == "3:40 2:30 1:20 ");
    CHECK(sequence(frame, "swing") == "0:10 1:20 2:30 3:40 2:30 1:20 ");
    CHECK(sequence(frame, "gniws") == "3:40 2:30 1:20 2:30 ");
    CHECK(sequence(frame, "still") == "2:30 ");
    CHECK_THROWS(sequence(frame, "swign"));
    CHECK_THAT(take_one().fix, Contains("'swing'"));
}

TEST_CASE_METHOD(Sheets, "other JSON is passed over, and the setting wins over a sheet's") {
    write("hero.png", numbered_strip());
    SECTION("other data") {
        files.write("hero.json", GENERATE(R"({"health": 3})", "not JSON", "[1]",
                                          R"({"frames": [{"frame": 1}]})"));
    }
    SECTION("the sheet of another image") {
        files.write("hero.json", aseprite_json(true, true, ""));
        write("old.png", numbered_strip());
    }
    SECTION("switched off") {
        files.write("hero.json", aseprite_json(true, true, ""));
        write("hero.png", numbered_strip(), R"("frames": [])");
    }

    const Texture sheet = load("hero.png");

    CHECK(sequence(sheet, nullptr).empty());
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Sheets, "a faulty sheet file is an error at its line") {
    write("hero.png", numbered_strip());
    const std::string frame = GENERATE(
        R"("frame": {"x": 4, "y": 0, "w": 1, "h": 1})", R"("frame": {"x": 0, "y": 0, "w": 1})",
        R"("frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true)", R"("frame": {"x": 0 ])",
        R"("frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 1, "h": 1})",
        R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 99999, "h": 99999})");
    const std::string json = files.write("hero.json", "{\"frames\":\n{\"a\": {" + frame + "}}}");

    CHECK_THROWS(load("hero.png"));

    const Problem problem = take_one();
    CHECK(problem.code == "TEX001");
    CHECK(problem.origin.file == json);
    CHECK(problem.origin.line == 2);
}

TEST_CASE_METHOD(Sheets, "Aseprite's inner padding is no part of a frame") {
    write("hero.png", island(4, 3, {1, 1, 2, 1}, [](int, int) { return red; }));
    files.write("hero.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 3},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 1}}}})");

    const Texture frame = load("hero.png#a");

    CHECK(difference(pixels_of(*this, frame), Picture::filled(2, 1, red)) == 0);
}

TEST_CASE_METHOD(Sheets, "trimmed and rotated frames draw, and are lit, as their untrimmed twins") {
    Random random(GENERATE(range(0U, 4U)));
    const auto any_part = [&] {
        return sconce_rect{random.below(5), random.below(5), 4 + random.below(9),
                           4 + random.below(5)};
    };

    std::vector<PackedFrame> colors;
    std::vector<PackedFrame> normals;
    for (int index = 0; index < 4; ++index) {
        const std::string name = std::to_string(index);
        const Picture noise = random.noise(17, 13);
        const sconce_rect color = any_part();
        const sconce_rect normal = any_part();
        colors.push_back({"run" + name + ".png",
                          island(17, 13, color, [&](int x, int y) { return noise.at(x, y); }),
                          color, index % 2 == 0});
        normals.insert(
            normals.begin(),
            {"run" + name + "_n.png",
             island(17, 13, normal,
                    [](int x, int y) { return normal_texel((x - 8) / 16.0, (6 - y) / 16.0); }),
             normal, index < 2});
        write(name + ".png", colors.back().picture);
        write(name + "_n.png", normals.front().picture, R"("normalY": "up")");
    }
    write("sheet", pack(colors));
    write("sheet_n", pack(normals));
    files.write("sheet_n.png.meta", meta_of(R"("normalY": "up")"));

    const Material lit = renderer.load_material("builtin:Lit");
    for (int index = 0; index < 4; ++index) {
        sconce_sprite sprite = random.sprite({}, 4);
        sprite.origin[0] = sprite.origin[1] = 0.4F;
        sprite.width = sprite.height = 40;
        const auto drawn = [&](const Texture& texture) {
            const Texture part = texture.frame({2, 3, 9, 8});
            return render({64, 64}, pixel_camera, [&](const View& view) {
                view.light({.x = 20, .y = 9, .range = 90});
                view.set_environment({.ambient_intensity = 0.2F});
                sprite.texture = texture;
                view.draw(sprite, {.material = lit, .borders = {index == 3 ? 3.0F : 0, 0, 0, 0}});
                view.draw({.texture = part, .x = -22, .y = -22, .width = 18, .height = 16},
                          {.material = lit});
            });
        };
        const Picture twin = drawn(load(fmt::format("{}.png", index)));

        CHECK(difference(twin, Picture::filled(64, 64, black)) > 20);
        const Texture frame = load(fmt::format("sheet.png#run{}.png", index));
        const Texture whole = load(fmt::format("{}.png", index));
        CHECK(difference(pixels_of(*this, frame), pixels_of(*this, whole)) == 0);
        CHECK(channel_of(*this, whole, "normal").width > 0);
        CHECK(difference(channel_of(*this, frame, "normal"), channel_of(*this, whole, "normal")) ==
              0);
        CHECK(difference(drawn(frame), twin) <= 1);
    }
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Sheets, "maxSize leaves a frame its size, its borders and its own colour") {
    const auto strips = [](int x, int) { return x / 15 == 1 ? green : red; };
    write("sheet.png", Picture::drawn(45, 15, strips),
          R"("frames": {"grid": [15, 15]}, "maxSize": 16)");
    const Texture frame = load("sheet.png#1");
    CHECK(frame.size().width == 15);
    CHECK(difference(pixels_of(*this, frame), Picture::filled(6, 5, green)) == 0);

    const Picture panel = Picture::drawn(32, 32, [](int x, int) { return x < 8 ? red : green; });
    write("panel.png", panel, R"("maxSize": 8, "filter": "nearest")");
    const Texture small = load("panel.png");
    const Picture picture = render({64, 8}, {.zoom = 32}, [&](const View& view) {
        view.draw({.texture = small, .width = 2, .height = 1}, {.borders = {8, 0, 0, 0}});
    });
    CHECK(difference(picture,
                     Picture::drawn(64, 8, [&](int x, int) { return x < 8 ? red : green; })) == 0);
}

/// A frame as the format's description has it, cut from the sheet's file.
Picture expected_frame(const Picture& sheet, const Json& entry) {
    const auto number = [&](const char* object, const char* key) {
        return static_cast<int>(entry.at(object).at(key).number());
    };
    const sconce_rect kept{number("spriteSourceSize", "x"), number("spriteSourceSize", "y"),
                           number("frame", "w"), number("frame", "h")};
    return island(number("sourceSize", "w"), number("sourceSize", "h"), kept, [&](int x, int y) {
        const int left = number("frame", "x");
        const int top = number("frame", "y");
        return entry.at("rotated").boolean()
                   ? sheet.at(left + kept.height - 1 - (y - kept.y), top + x - kept.x)
                   : sheet.at(left + x - kept.x, top + y - kept.y);
    });
}

TEST_CASE_METHOD(Sheets, "every frame of the corpus's sheets draws as its own picture") {
    if (skip_without_corpus()) {
        return;
    }
    const std::string stem = corpus_path(
        GENERATE("sprites/aseprite/16x16Deliveryman", "sprites/texturepacker/monsters",
                 "sprites/texturepacker/0123456789", "sprites/texturepacker/building1"));
    const Picture sheet = Picture::load(stem + ".png");
    const Json json = Json::parse(contents_of(stem + ".json"), {}, "TST001");

    for (const Json& entry : json.at("frames").members()) {
        const auto drawn = [&](const Texture& picture) {
            return render({192, 192}, {.zoom = 32, .clear = {0.2F, 0.3F, 0.4F, 1}},
                          [&](const View& view) { view.draw({.texture = picture}); });
        };
        CHECK(difference(drawn(renderer.load_texture((stem + ".png#" + entry.key()).c_str())),
                         drawn(texture(expected_frame(sheet, entry)))) <= 1);
    }
    CHECK(take_codes().empty());
}

} // namespace
} // namespace sconce::test
