// Text from hosts and scenes: its order, materials, faults and reloading.
#include "support/allocations.hpp"
#include "support/process.hpp"
#include "text_desk.hpp"

#include <catch2/catch.hpp>

#include <thread>

using namespace sconce;
using namespace sconce::test;

namespace {

/// Reloads until `done`, which is given how many assets were swapped.
bool reload_until(const Renderer& renderer, const std::function<bool(uint32_t)>& done) {
    for (int tries = 0; tries < 10000; ++tries) {
        if (done(renderer.reload())) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return false;
}

} // namespace

TEST_CASE("text shares one order and one draw with sprites and meshes") {
    const char* nodes = R"({"nodes": [
      {"components": {"Camera2D": {"zoom": 1}}},
      {"position": [16, 0], "components": {"Sprite": {"size": [32, 64], "tint": "#0000ff", "order": 2}}},
      {"components": {"Text": {"text": "█", "font": "sans.ttf", "size": 50, "color": "#00ff00",
                               "align": "center", "anchor": "middle", "order": 1}}},
      {"components": {"Sprite": {"texture": "red.png", "size": [96, 64]}}},
      {"components": {"Sprite": {"texture": "red.png", "size": [96, 64]}}},
      {"components": {"Mesh2D": {"positions": [-48, -32, 48, -32, 0, -16], "order": 1}}},
      {"components": {"Text": {"text": "é", "font": "sans.ttf", "size": 30, "order": 3}}}]})";
    const Scratch files;
    write_font(files, "sans.ttf", dejavu_sans, R"({"characters": "█é"})");
    files.write("red.png", Picture::filled(8, 8, red).png());
    const std::string path = files.write("a.scene", nodes);
    Stage stage;
    Stage plain(SCONCE_API_GL, SCONCE_DEVICE_PLAIN);

    const Picture picture = stage.render_scene({96, 64}, path);

    CHECK(stage.take_codes().empty());
    CHECK(stage.stats.draw_calls == 1);
    CHECK(picture.at(5, 20) == red);
    CHECK(picture.at(40, 20) == green);
    CHECK(picture.at(56, 20) == blue);
    CHECK(picture.at(44, 56) == white);
    CHECK(difference(picture, plain.render_scene({96, 64}, path)) <= 1);
}

TEST_CASE_METHOD(Desk, "a scene's text is what a host draws with the same values") {
    const Picture picture = shown_scene(R"({"position": [30, 20], "scale": [1, 0.5], "components": {
        "Text": {"text": "AVA to\r\nTy", "font": "sans.ttf", "size": 20, "color": [1, 0, 0, 0.5],
                 "align": "right", "wrap": 50, "lineSpacing": 1.2}}})");

    CHECK(ink_of(picture) > 50);
    CHECK(difference(picture, shown({.align = SCONCE_ALIGN_RIGHT,
                                     .font = font,
                                     .text = "AVA\nto\nTy!",
                                     .length = 9,
                                     .transform = {1, 0, 0, 0.5F, 30, 20},
                                     .color = {1, 0, 0, 0.5F},
                                     .font_size = 20,
                                     .line_spacing = 1.2F})) == 0);
}

TEST_CASE_METHOD(Desk, "text takes materials and overrides") {
    const Material outline = renderer.load_material("builtin:Outline");
    const Vec4 color{0, 0, 1, 1};
    const sconce_override value{
        .name = "OutlineColor", .values = &color, .type = SCONCE_VALUE_COLOR};
    sconce_text bar = text("I", 48);
    bar.color[2] = 0;

    const Picture picture =
        shown(bar, {.material = outline, .overrides = &value, .override_count = 1});

    // The stem is 4.7 pixels wide, and a texel is a pixel at the default size: here 2.
    CHECK(picture.at(48, 32) == yellow);
    CHECK(picture.at(51, 32) == blue);
    CHECK(picture.at(44, 32) == blue);
    CHECK(picture.at(53, 32) == black);
}

TEST_CASE_METHOD(Desk, "measuring gives the font's metrics, and a width that the text wraps in") {
    // A and V are 1401 wide and are kerned by -131, of 2048. Lines are 1901 + 483 high.
    const sconce_text_extent natural = font.measure({.text = "AV\nA"});
    CHECK(natural.width == Approx((2 * 1401 - 131) / 2048.0 * 24 / 32));
    CHECK(natural.height == Approx(2 * (1901 + 483) / 2048.0 * 24 / 32));

    Random random(1);
    for (int round = 0; round < 50; ++round) {
        sconce_text words = text("To wrap, or not", random.between(0.01F, 100));
        words.wrap = font.measure(words).width;
        CHECK(font.measure(words).lines == 1);
        words.wrap *= 0.99F;
        CHECK(font.measure(words).lines == 2);
    }
}

TEST_CASE_METHOD(Desk, "a missing glyph is a hollow box, and is reported once") {
    const Picture picture =
        shown_scene(R"({"name": "Sign", "components": {"Text": {"text": "中", "font": "sans.ttf",
                        "size": 50, "align": "center", "anchor": "middle"}}})");

    const Problem problem = take_one();
    CHECK(problem.code == "SCN023");
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK(problem.origin.node == "Sign");
    CHECK_THAT(problem.message, Catch::Contains("U+4E2D") && Catch::Contains("sans.ttf"));
    CHECK(picture.at(48, 32) == black);
    CHECK(picture.at(37, 32) == white);

    shown(text("a中中"));
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Desk, "a script that needs shaping is reported once") {
    font = renderer.load_font(
        write_font(files, "b.ttf", dejavu_sans, R"({"characters": "U+5D0-5EA"})").c_str());

    shown(text("\u05D0\u05D1"));
    shown(text("\u05D2"));

    CHECK(take_codes() == "SCN026");
}

TEST_CASE_METHOD(Desk, "text joins a draw whatever page its sprites are on") {
    const Texture linear = texture(Picture::filled(4, 4, blue), {.format = SCONCE_FORMAT_RGBA8});

    const Picture picture = render({96, 64}, pixel_camera, [&](const View& view) {
        view.draw_text(text("under"));
        view.draw(sconce_sprite{.texture = linear, .width = 96, .height = 64});
        view.draw_text(text("I", 48));
    });

    CHECK(stats.draw_calls == 1);
    CHECK(picture.at(48, 32) == white);
    CHECK(picture.at(30, 32) == blue);
}

TEST_CASE_METHOD(Desk, "a text at fault is left out, and the others are drawn") {
    const Picture alone = shown(text("good"));
    sconce_text stale = text("stale");
    stale.font.id += 1U << 24;
    const sconce_text texts[] = {stale, text("bad", -1), text("good"), text(nullptr)};

    const Picture picture = render({96, 64}, pixel_camera, [&](const View& view) {
        CHECK_THROWS_AS(view.draw_text(texts), Failure);
    });

    CHECK(take().size() == 2);
    CHECK(difference(picture, alone) == 0);
}

TEST_CASE_METHOD(Desk, "a Text with no font is an error, and one with a missing font a warning") {
    shown_scene(R"({"components": {"Text": {"text": "a"}}})");
    CHECK(take_one().code == "SCN002");

    CHECK(ink_of(shown_scene(R"({"components": {"Text": {"text": "a", "font": "no.ttf"}}})")) == 0);
    CHECK(take_one().severity == SCONCE_WARNING);
}

TEST_CASE_METHOD(Desk, "text that has been submitted outlives its font and its string") {
    const Picture expected = shown(text("gone"));

    const Picture picture = render({96, 64}, pixel_camera, [&](const View& view) {
        view.draw_text(text(std::string("gone").c_str()));
        font = {};
    });

    CHECK(difference(picture, expected) == 0);
}

TEST_CASE_METHOD(Desk, "a scene's text can be set, copied and saved to another folder") {
    const Scene scene = renderer.load_scene(
        write_scene(R"({"name": "T", "components": {"Text": {"font": "sans.ttf", "size": 20}}})")
            .c_str());
    scene.set(scene.find("T"), "Text.text", R"("Zoë")");
    const Scene copy = scene.copy();
    scene.set(scene.find("T"), "Text.text", R"("other")");
    const std::string saved = files.write("deep/b.scene", "");

    copy.save(saved.c_str());

    CHECK(difference(render_scene({96, 64}, saved),
                     shown({.font = font, .text = "Zoë", .font_size = 20})) == 0);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Desk, "a font reloads, and the last good version draws while it is broken") {
    const float before = font.measure(text("iii")).width;

    files.write("sans.ttf", contents_of(dejavu_mono));
    REQUIRE(reload_until(renderer, [](uint32_t swapped) { return swapped > 0; }));
    CHECK(font.measure(text("iii")).width > 2 * before);
    const Picture mono = shown(text("iii"));

    files.write("sans.ttf", contents_of(dejavu_sans).substr(0, 5000));
    REQUIRE(reload_until(renderer, [&](uint32_t) { return take_codes() == "AST061"; }));
    CHECK(difference(shown(text("iii")), mono) == 0);

    files.write("sans.ttf", contents_of(dejavu_sans));
    REQUIRE(reload_until(renderer, [](uint32_t swapped) { return swapped > 0; }));
    CHECK(font.measure(text("iii")).width == before);
    CHECK(difference(shown(text("iii")), mono) > 100);
    CHECK(take_codes() == "-AST061");
}

TEST_CASE_METHOD(Desk, "a steady frame of text and flipbooks allocates nothing") {
    files.write("run.png", Picture::filled(8, 2, red).png());
    files.write("run.png.meta", R"({"settings": {"frames": {"grid": [2, 2]}}})");
    const Scene scene = renderer.load_scene(
        write_scene(R"({"components": {"Text": {"text": "Score 中", "font": "sans.ttf"}}},
            {"components": {"Sprite": {"texture": "run.png"}, "Flipbook": {"fps": 1}}})")
            .c_str());
    const View view = renderer.create_view({96, 64});

    // More than the cache keeps for certain.
    std::vector<std::string> strings(300, std::string(1000, 'x'));
    std::vector<sconce_text> texts(strings.size());
    for (size_t index = 0; index < strings.size(); ++index) {
        texts[index] = text(strings[index].append(std::to_string(index)).c_str());
        texts[index].transform[5] = 100 * static_cast<float>(index);
    }
    const auto count = [&](int frames) {
        const size_t before = allocations();
        for (int frame = 0; frame < frames; ++frame) {
            scene.set_time(frame);
            scene.draw(view);
            view.begin(pixel_camera);
            view.draw_text(texts);
            view.end();
            renderer.finish();
        }
        return allocations() - before;
    };

    REQUIRE(count(4) > 0);
    CHECK(count(20) == 0);
    CHECK(take_codes() == "SCN023");
}

TEST_CASE("text and flipbooks look the same from a pack, with no importer") {
    const Scratch files;
    files.write("game/sconce.json", R"({"format": 1, "scene": "assets/main.scene"})");
    write_font(files, "game/assets/sans.ttf");
    files.write("game/assets/unused.woff2", "wOF2 and so on");
    files.write("game/assets/run.png",
                Picture::drawn(64, 32, [](int x, int) { return x < 32 ? red : green; }).png());
    files.write("game/assets/run.png.meta", R"({"settings": {"frames": {"grid": [32, 32]}}})");
    files.write("game/assets/main.scene", R"({"nodes": [{"components": {"Camera2D": {}}},
        {"components": {"Sprite": {"texture": "run.png"}, "Flipbook": {"fps": 1}}},
        {"position": [-1, 0],
         "components": {"Sprite": {}, "Flipbook": {"frames": ["run.png#1", "run.png#0"], "fps": 1}}},
        {"components": {"Text": {"text": "AV", "font": "sans.ttf", "color": "#0000ff"}}}]})");
    const auto rendered = [&](const char* input, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"render", files.path(input), "--size", "96x64",
                                             "--time", "1", "-o", files.path("out.png")});
        const Outcome outcome = launch(arguments);
        INFO(outcome.err);
        CHECK(outcome.err.empty());
        return Picture::load(files.path("out.png"));
    };

    const Outcome exported = launch({"export", files.path("game"), "-o", files.path("game.pack")});
    INFO(exported.err);
    REQUIRE(exported.exit_code == 0);
    const Picture picture = rendered(
        "game.pack", {"--without", "font-import", "--without", "import", "--without", "project"});

    CHECK(picture.at(16, 20) == red);
    CHECK(picture.at(48, 20) == green);
    CHECK(ink_of(picture, 2) > 100);
    CHECK(difference(picture, rendered("game", {})) == 0);
}
