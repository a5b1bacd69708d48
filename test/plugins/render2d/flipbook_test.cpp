#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <thread>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr std::array<Rgba, 4> colors{red, green, blue, yellow};

/// A row of frames of 4 x 4, by their initials in "rgby".
std::string strip(std::string_view frames) {
    return Picture::drawn(
               4 * static_cast<int>(frames.size()), 4,
               [&](int x, int) { return colors[std::string_view("rgby").find(frames[x / 4])]; })
        .png();
}

struct Projector : Stage {
    Scratch files;
    Scene scene;
    View view = renderer.create_view({4, 4});

    Projector() {
        files.write("run.png", strip("rgby"));
        files.write("run.png.meta", R"({"settings": {"frames": {"grid": [4, 4]}}})");
    }

    void load(const std::string& flipbook, const std::string& sprite = R"("texture": "run.png")",
              const std::string& more_nodes = "") {
        const std::string text = R"({"nodes": [{"components": {"Camera2D": {}}},
            {"name": "Hero", "components": {"Sprite": {)" +
                                 sprite + R"(}, "Flipbook": {)" + flipbook + "}}}" + more_nodes +
                                 "]}";
        scene = renderer.load_scene(files.write("a.scene", text).c_str());
    }

    Rgba shown_at(double time) const {
        scene.set_time(time);
        scene.draw(view);
        return picture_of(view).at(1, 1);
    }

    std::string played(std::initializer_list<double> times) const {
        std::string initials;
        for (const double time : times) {
            initials +=
                "rgby?"[std::find(colors.begin(), colors.end(), shown_at(time)) - colors.begin()];
        }
        return initials;
    }
};

} // namespace

TEST_CASE_METHOD(Projector, "a flipbook plays its sheet by the scene's time") {
    load(R"("fps": 10)");
    CHECK(played({0, 0.099, 0.1, 0.2, 0.3, 0.4, 0.7, 3600.1, -0.05, 0}) == "rrgbyrygyr");

    load("");
    CHECK(played({1 / 12.0, 0.16, 0.25}) == "ggy");

    load(R"("fps": 10, "loop": false, "start": 5)");
    CHECK(played({0, 5.1, 5.3, 5.4, 1e9}) == "rgyyy");
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Projector, "frames are numbers, names or references, and survive a save") {
    files.write("other.png", strip("g"));
    load(R"("fps": 1, "frames": [3, "2", "#0", "other.png", "run.png#2", {"path": "run.png#3"}])");
    CHECK(played({0, 1, 2, 3, 4, 5}) == "ybrgby");

    const std::string saved = files.write("deep/b.scene", "");
    scene.save(saved.c_str());
    scene = renderer.load_scene(saved.c_str());
    CHECK(played({0, 1, 2, 3, 4, 5}) == "ybrgby");

    load(R"("fps": 1, "frames": ["run.png#1", "run.png#0"])", "");
    CHECK(played({0, 1}) == "gr");
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Projector, "an Aseprite tag plays in its direction, with its durations") {
    std::string frames;
    for (int frame = 0; frame < 4; ++frame) {
        frames += R"({"filename": "f)" + std::to_string(frame) + R"(", "duration": )" +
                  std::to_string(100 * (frame + 1)) +
                  R"(, "frame": {"y": 0, "w": 4, "h": 4, "x": )" + std::to_string(4 * frame) +
                  "}},";
    }
    files.write("hero.png", strip("rgby"));
    files.write("hero.json", R"({"frames": [)" + frames + R"(], "meta": {"image": "hero.png",
        "size": {"w": 16, "h": 4}, "frameTags": [
        {"name": "walk", "from": 1, "to": 3, "direction": "pingpong"},
        {"name": "idle", "from": 0, "to": 0, "direction": "forward"}]}})");

    load(R"("tag": "walk")", R"("texture": "hero.png#f0")");
    CHECK(played({0, 0.19, 0.2, 0.5, 0.89, 0.9, 1.2, 12000.2}) == "ggbyybgb");

    scene.set(scene.find("Hero"), "Flipbook.fps", "1");
    CHECK(played({0, 1, 2, 3, 4}) == "gbybg");

    scene.set(scene.find("Hero"), "Flipbook.tag", R"("idle")");
    CHECK(played({1}) == "r");
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Projector, "each frame is lit by its own normals") {
    files.write("run.png", Picture::filled(8, 4, white).png());
    files.write("run_n.png", Picture::drawn(8, 4, [](int x, int) {
                                 return normal_texel(x < 4 ? -0.6 : 0.6, 0);
                             }).png());
    load(R"("fps": 1)", R"("texture": "run.png", "material": "builtin:Lit")",
         R"(, {"position": [1, 0], "components": {"Light2D": {},
               "LightingEnvironment2D": {"ambient": "#000000"}}})");

    CHECK(decode_srgb(shown_at(0)[0]) == Approx(0.091).margin(0.02));
    CHECK(decode_srgb(shown_at(1)[0]) == Approx(0.634).margin(0.02));
}

TEST_CASE_METHOD(Projector, "what cannot be played is reported once, and the sprite still shows") {
    files.write("plain.png", strip("g"));
    const auto [flipbook, texture] = GENERATE(
        table<std::string, std::string>({{R"("tag": "swim")", "run.png#1"},
                                         {R"("frames": [0, 9])", "run.png#1"},
                                         {R"("frames": ["run.png#0", "gone.png"])", "run.png#1"},
                                         {R"("fps": 0)", "run.png#1"},
                                         {R"("frames": [0], "tag": "a")", "run.png#1"},
                                         {"", "plain.png"}}));
    CAPTURE(flipbook);

    load(flipbook, R"("texture": ")" + texture + "\"");

    CHECK(played({0, 0.5}) == "gg");
    CHECK(take_one().origin.node == "Hero");
}

TEST_CASE_METHOD(Projector,
                 "a flipbook follows its sheet's reload, and lets go of it with its scene") {
    load(R"("fps": 1)");
    REQUIRE(played({0, 2}) == "rb");

    files.write("run.png", strip("yg"));
    for (int tries = 0; tries < 10000 && renderer.reload() == 0; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    CHECK(played({0, 1, 2}) == "ygy");
    CHECK(take_codes() == "TEX011 TEX011");

    scene = {};
    files.write("run.png", strip("bb"));
    load(R"("fps": 1)");
    CHECK(played({0}) == "b");
}
