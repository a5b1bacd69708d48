#include "sample.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/play.hpp>
#include <sconce/cpp/projects.hpp>
#include <sconce/sconce.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

/// The level, played with no window and no device.
class Player {
public:
    [[nodiscard]] sconce_node node(const char* name) const {
        sconce_node found{};
        check(scenes.find_node(scenes.self, play->scene(), name, &found));
        return found;
    }

    [[nodiscard]] std::string get(const char* name, const char* property) const {
        std::string value;
        check(scenes.get(scenes.self, node(name), property, append_to(value)));
        return value;
    }

    [[nodiscard]] Vec2 place(const char* name = "Runner") const {
        float matrix[16];
        check(scenes.world_matrix(scenes.self, node(name), matrix));
        return {matrix[12], matrix[13]};
    }

    void key(uint32_t code, bool pressed) {
        play->take({.type = SCONCE_EVENT_KEY, .code = code, .pressed = pressed ? 1U : 0U});
    }

    void step(int count = 1) {
        for (int done = 0; done < count; ++done) {
            play->step();
            trail.push_back(place());
        }
    }

    void until(const std::function<bool()>& done) {
        for (int steps = 0; !done(); ++steps) {
            if (steps > 10 * SCONCE_STEPS_PER_SECOND) {
                FAIL("the runner is stuck at " << place()[0] << ", " << place()[1]);
            }
            step();
        }
    }

    [[nodiscard]] bool stands() const {
        const std::string tag = get("Runner", "Flipbook.tag");
        return tag == R"("run")" || tag == R"("idle")";
    }

    /// Runs to the right, and lets go there.
    void run_to(float x) {
        key(SCONCE_KEY_RIGHT, true);
        until([&] { return place()[0] >= x; });
        key(SCONCE_KEY_RIGHT, false);
    }

    void jump_to(float x) {
        key(' ', true);
        step(2);
        run_to(x);
        until([&] { return stands(); });
        key(' ', false);
    }

    void play_to_the_end() {
        run_to(-6);
        jump_to(-2.2F); // Onto the crate,
        jump_to(7);     // the ledge,
        run_to(10);
        jump_to(17); // and the terrace.
        run_to(33);
        jump_to(41);

        until([&] { return place("Lift")[0] < 47.6F; });
        jump_to(46.5F);
        until([&] { return place("Lift")[0] > 58.4F; });
        jump_to(65);

        // The tower is too high without the crate.
        run_to(73);
        jump_to(76);
        jump_to(79.5F);
        run_to(87.5F);
    }

    Sample sample{"platformer"};
    TestContext test{{.plugin_paths = {sample.path("build/plugins")}}};
    const sconce_scenes& scenes = test.service<sconce_scenes>();
    OpenProject project{test.context(), sample.path().c_str()};
    Owned<sconce_scene> level =
        own(scenes, scenes.load, scenes.destroy, project.main_scene().c_str());
    std::optional<Play> play{std::in_place, test.context(), level};
    std::vector<Vec2> trail;
};

} // namespace

TEST_CASE("scripted keys play the platformer to its end, the same each time") {
    Player player;
    REQUIRE(player.play->has_logic());
    CHECK(player.get("Ending", "enabled") == "false");
    CHECK(player.get("Score", "Text.text") == R"("0 / 8")");

    player.play_to_the_end();
    CHECK(player.get("Ending", "enabled") == "true");
    CHECK_THAT(player.get("Score", "Text.text"), Catch::Matches(R"("[3-8] / 8")"));
    CHECK(player.place("Camera")[0] > 70);

    const std::vector<Vec2> first = std::exchange(player.trail, {});
    player.play.emplace(player.test.context(), player.level);
    player.play_to_the_end();
    CHECK(player.trail == first);

    player.key(SCONCE_KEY_ENTER, true);
    CHECK(player.place()[0] == -10);
    CHECK(player.get("Ending", "enabled") == "false");
    CHECK(player.get("Score", "Text.text") == R"("0 / 8")");
    CHECK(player.test.take_codes().empty());
}

TEST_CASE("the runner jumps as high as its component says, and a fall ends at the last lamp") {
    Player player;
    player.step(10);
    const auto peak_of_jump = [&](int steps_held) {
        const float ground = player.place()[1];
        player.trail.clear();
        player.key('W', true);
        player.step(steps_held);
        player.key('W', false);
        player.step(60);
        return (*std::max_element(player.trail.begin(), player.trail.end(),
                                  [](Vec2 a, Vec2 b) { return a[1] < b[1]; }))[1] -
               ground;
    };
    CHECK(peak_of_jump(40) == Approx(5.5).margin(0.3));
    CHECK(peak_of_jump(0) == Approx(2.2).margin(0.5));

    player.key('A', true);
    player.until([&] { return player.place()[0] < -15; });
    player.key('A', false);
    CHECK(player.get("Runner", "scale") == "[-1, 1]");

    player.key('D', true);
    player.until([&] { return player.place()[1] < -12; });
    player.key('D', false);
    player.until([&] { return player.stands(); });
    CHECK(player.place()[0] == -15);
}

TEST_CASE("without its plugin the platformer warns, and lacks only the shapes' shadows") {
    const Sample sample("platformer");
    const Picture whole = sample.render();
    const Outcome outcome =
        launch({"render", sample.path(), "-o", sample.path("bare.png"), "--size", "320x180"});
    const Picture bare = Picture::load(sample.path("bare.png"));

    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.err, Catch::Contains("AST028") && !Catch::Contains("error"));
    CHECK(launch({"export", sample.path(), "-o", sample.path("game.pack")}).exit_code == 0);

    const Area under_the_crate = around(-1, -8.3, 0.7);
    CHECK(light_in(whole, under_the_crate, 0) < 0.7 * light_in(bare, under_the_crate, 0));
    CHECK(difference(cut(whole, around(13, 0, 6)), cut(bare, around(13, 0, 6))) <= 1);
}

TEST_CASE("the platformer's lamps, contours, bloom, normals and HUD show in its picture") {
    const Sample sample("platformer");
    test::Stage stage(SCONCE_API_GL, 0, {.plugin_paths = {sample.path("build/plugins")}});
    const Scene level = stage.renderer.load_scene(sample.path("assets/level.scene").c_str());
    const View view = stage.renderer.create_view({320, 180});
    const auto after = [&](const char* node, const char* property, const char* value) {
        level.set(level.find(node), property, value);
        level.draw(view);
        return picture_of(view);
    };
    const Area icon = around(-17.65, 9.6, 0.125);
    const Area beside_the_lamp = around(-13.5, -1, 0.4);

    const Picture whole = after("Runner", "position", "[-10, -4.875]");
    const Picture sharp = after("Camera", "PostProcess", "null");
    CHECK(light_in(whole, beside_the_lamp) > light_in(sharp, beside_the_lamp) + 0.005);

    // The terrace's contour keeps its lamp's light from the wall at its foot.
    const Area foot = around(13, -5.5, 0.5);
    const Picture open = after("Terrace", "LightOccluder2D", "null");
    CHECK(light_in(sharp, foot, 0) < 0.8 * light_in(open, foot, 0));

    // With its light off, a lamp still emits.
    const Picture dark = after("Lamps/First lamp/Flame", "enabled", "false");
    CHECK(light_in(dark, beside_the_lamp, 0) < 0.5 * light_in(sharp, beside_the_lamp, 0));
    CHECK(light_in(dark, around(-15, -1, 0.125), 0) > 0.8);

    const Picture dim = after("Camera", "LightingEnvironment2D.exposure", "0.1");
    CHECK(light_in(dim, around(-15, -1, 0.125), 0) < 0.4);
    CHECK(light_in(dim, icon, 0) > 0.8);

    // The back of the hood faces left, and once the runner has turned, right.
    view.set_debug("normals");
    const Rgba back =
        cut(after("Runner", "scale", "[1, 1]"), around(-10.3125, -4.0625, 0.0625)).at(0, 0);
    const Rgba turned =
        cut(after("Runner", "scale", "[-1, 1]"), around(-9.6875, -4.0625, 0.0625)).at(0, 0);
    CHECK(back[0] < 110);
    CHECK(difference(turned, {255 - back[0], back[1], back[2], 255}) <= 2);
    CHECK(stage.take_codes().empty());
}

TEST_CASE("the platforms' relief follows their height image's strength") {
    const Sample sample("platformer");
    const Area stones = around(17, -7, 2);
    const Picture flat = Picture::filled(32, 32, normal_texel(0, 0));

    CHECK(difference(cut(sample.render({"--debug", "normals"}), stones), flat) > 20);
    sample.command(
        {"texture", "set", sample.path("assets/art/platform_h.png"), "heightStrength=0"});
    CHECK(difference(cut(sample.render({"--debug", "normals"}), stones), flat) <= 1);
}
