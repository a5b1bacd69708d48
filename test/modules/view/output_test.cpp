/// HDR, exposure and tone maps.
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cstdlib>

using namespace sconce;
using namespace sconce::test;

namespace {

using Rgb = std::array<double, 3>;

Rgb neutral(Rgb color) {
    const double least = std::min({color[0], color[1], color[2]});
    const double offset = least < 0.08 ? least - 6.25 * least * least : 0.04;
    const double peak = std::max({color[0], color[1], color[2]}) - offset;
    const double new_peak = 1 - 0.24 * 0.24 / (peak + 0.24 - 0.76);
    const double whiten = 1 - 1 / (0.15 * (peak - new_peak) + 1);
    for (double& lane : color) {
        lane -= offset;
        lane = peak < 0.76 ? lane : lane * new_peak / peak * (1 - whiten) + new_peak * whiten;
    }
    return color;
}

Rgb aces(const Rgb& color) {
    const auto fit = [&](double r, double g, double b) {
        const double v = (r * color[0] + g * color[1] + b * color[2]) / 0.6;
        return (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081);
    };
    const Rgb f{fit(0.59719, 0.35458, 0.04823), fit(0.076, 0.90834, 0.01566),
                fit(0.0284, 0.13383, 0.83777)};
    return {1.60475 * f[0] - 0.53108 * f[1] - 0.07367 * f[2],
            -0.10208 * f[0] + 1.10813 * f[1] - 0.00605 * f[2],
            -0.00327 * f[0] - 0.07276 * f[1] + 1.07602 * f[2]};
}

Rgba bytes_of(const Rgb& color, int alpha = 255) {
    const auto byte = [](double lane) { return encode_srgb(std::clamp(lane, 0.0, 1.0)); };
    return {byte(color[0]), byte(color[1]), byte(color[2]), alpha};
}

Rgba shown(Stage& stage, const sconce_output& output, const Vec4& tint,
           const sconce_camera& camera = {}) {
    return stage
        .render({1, 1}, camera,
                [&](const View& view) {
                    view.set_output(output);
                    view.draw({.tint = {tint[0], tint[1], tint[2], tint[3]}});
                })
        .at(0, 0);
}

} // namespace

TEST_CASE("all 256 greys come back, unlit and lit, in LDR and HDR") {
    Stage stage(GENERATE(from_range(apis)));
    const Picture greys = Picture::drawn(256, 2, [](int x, int) { return Rgba{x, x, x, 255}; });
    const Texture texture = stage.texture(greys);

    for (const uint32_t mode : {SCONCE_MODE_LDR, SCONCE_MODE_HDR}) {
        for (const char* name : {"builtin:Unlit", "builtin:Lit"}) {
            const Material material = stage.renderer.load_material(name);
            const Picture picture = stage.render({256, 2}, {}, [&](const View& view) {
                view.set_output({.mode = mode});
                view.draw({.texture = texture}, {.material = material});
            });

            CHECK(stage.stats.hdr_cameras == (mode == SCONCE_MODE_HDR ? 1 : 0));
            CHECK(difference(picture, greys) <= 1);
            for (int grey = 1; grey <= 12; ++grey) {
                CHECK(picture.at(grey, 0)[0] > picture.at(grey - 1, 0)[0]);
            }
        }
    }
}

TEST_CASE("exposure and the tone maps follow their formulas, on straight colour") {
    Stage stage(GENERATE(from_range(apis)));
    Random random(4);
    for (int round = 0; round < 40; ++round) {
        const auto lane = [&] { return std::exp2(random.between(-7, 4)); };
        const Vec4 tint{lane(), lane(), lane(), round % 2 == 0 ? 1 : 0.6F};
        const float exposure = random.between(0.2F, 2);
        const Rgb exposed{tint[0] * exposure, tint[1] * exposure, tint[2] * exposure};
        const auto error = [&](uint32_t tone_map, const Rgb& expected) {
            return difference(shown(stage, {.exposure = exposure, .tone_map = tone_map}, tint,
                                    {.clear = {0, 0, 0, 0}}),
                              bytes_of(expected, round % 2 == 0 ? 255 : 153));
        };

        CAPTURE(tint, exposure);
        CHECK(error(SCONCE_TONE_MAP_NONE, exposed) <= 2);
        CHECK(error(SCONCE_TONE_MAP_NEUTRAL, neutral(exposed)) <= 2);
        CHECK(error(SCONCE_TONE_MAP_ACES, aces(exposed)) <= 2);
    }
}

TEST_CASE("auto takes HDR only where something needs it, and LDR limits light to 1") {
    Stage stage;
    const Vec4 bright{2, 2, 2, 1};

    CHECK(shown(stage, {}, bright) == white);
    CHECK(stage.stats.hdr_cameras == 0);
    CHECK(shown(stage, {.exposure = 0.25F}, bright)[0] == Approx(187.5).margin(0.5));
    CHECK(shown(stage, {.exposure = 0.25F, .mode = SCONCE_MODE_LDR}, bright)[0] == 137);
    CHECK(shown(stage, {.exposure = 0.25F}, bright, {.flags = SCONCE_CAMERA_OVERLAY}) == white);
    CHECK_THROWS(shown(stage, {.exposure = 0}, bright));
    CHECK(stage.take_codes() == "GPU021");

    const Material effect = stage.shader(R"(
        #pragma domain post
        #pragma needs hdr
        void fragment() { sconce_out = vec4(0.25 * sconce_sample().rgb, 1.0); })");
    const Picture picture =
        stage.render({2, 2}, {.viewport = {0, 0, 1, GENERATE(1.0F, 0.5F)}}, [&](const View& view) {
            view.add_effect(effect);
            view.add_effect(effect);
            view.draw({.tint = {8, 8, 8, 1}});
        });
    CHECK(picture.at(0, 0)[0] == Approx(187.5).margin(0.5));
}

TEST_CASE("cameras that draw over each other in HDR give what one camera would") {
    Stage stage(GENERATE(from_range(apis)));
    const Material multiply =
        stage.renderer.create_material(R"({"shader": "builtin:Unlit", "blend": "multiply"})");
    const auto [below, above] = GENERATE(table<sconce_output, sconce_output>(
        {{{.tone_map = SCONCE_TONE_MAP_ACES}, {.tone_map = SCONCE_TONE_MAP_ACES}},
         {{}, {.mode = SCONCE_MODE_HDR}}}));
    const View view = stage.renderer.create_view({1, 1});
    const Material idle =
        stage.shader("#pragma domain post\nvoid fragment() { sconce_out = sconce_sample(); }");
    const auto add_effects = [&, count = GENERATE(0, 1, 2)] {
        for (int added = 0; added < count; ++added) {
            view.add_effect(idle);
        }
    };

    view.begin({.clear = {0.8F, 0.8F, 0.8F, 1}});
    view.set_output(below);
    add_effects();
    view.end();
    view.begin({.flags = SCONCE_CAMERA_SAME_FRAME | SCONCE_CAMERA_NO_CLEAR});
    view.set_output(above);
    add_effects();
    view.draw({.tint = {1, 0.5F, 0.25F, 1}}, {.material = multiply});
    view.end();
    CHECK(difference(picture_of(view).at(0, 0), shown(stage, above, {0.8F, 0.4F, 0.2F, 1})) <= 1);

    // One with another exposure is laid on top, and leaves the picture below as it was.
    const Picture before = picture_of(view);
    view.begin({.flags = SCONCE_CAMERA_SAME_FRAME | SCONCE_CAMERA_NO_CLEAR});
    view.set_output({.exposure = 0.125F});
    view.draw({.tint = {4, 0, 0, 0.5F}});
    view.end();
    CHECK(picture_of(view).linear(0, 0) == Approx(0.25 + before.linear(0, 0) / 2).margin(0.01));
}

TEST_CASE("a device that cannot draw half floats falls back to LDR, and says why once") {
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float",
           1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    const Scratch scratch;
    const std::string scene = scratch.write("a.scene", R"({"format": 1, "nodes": [{"components": {
        "Camera2D": {}, "Sprite": {"tint": [2, 2, 2]}, "LightingEnvironment2D": {"exposure": 0.25}}}]})");

    const Outcome outcome = launch({"render", scene, "--api", "gles", "--frames", "3", "--size",
                                    "1x1", "-o", scratch.path("a.png")});
    unsetenv("MESA_EXTENSION_OVERRIDE");

    CHECK(Picture::load(scratch.path("a.png")).at(0, 0)[0] == 137);
    CHECK_THAT(outcome.err, Catch::Contains("RGBA16F"));
    CHECK(outcome.err.find("LGT008") == outcome.err.rfind("LGT008"));
}

TEST_CASE("render says so when light was added over nothing, and only then") {
    const Scratch scratch;
    const auto [material, exit_code] =
        GENERATE(table<std::string, int>({{"Additive", 1}, {"Unlit", 0}}));
    const std::string scene = scratch.write("a.scene", R"({"format": 1, "nodes": [{"components": {
        "Camera2D": {"clear": [0, 0, 0, 0]},
        "Sprite": {"tint": [3, 3, 3, 0.5], "material": "builtin:)" +
                                                           material + R"("}}}]})");

    const Outcome outcome =
        launch({"render", scene, "--size", "64x64", "-o", scratch.path("a.png")});

    CHECK(outcome.exit_code == exit_code);
    CHECK((outcome.err.find("LGT008: 1024 pixels") != std::string::npos) == (exit_code == 1));
    CHECK(Picture::load(scratch.path("a.png")).at(0, 0)[3] == 0);
}
