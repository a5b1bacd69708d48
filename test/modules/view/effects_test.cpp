#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr const char* line = R"(
#pragma domain post
#pragma material
uniform float Gain; // @default(1)
uniform float Lift;
#pragma end
void fragment() { sconce_out = vec4(sconce_sample().rgb * Gain + Lift, 1.0); }
)";

} // namespace

TEST_CASE("effects run in order, each with values of its own") {
    Stage stage(GENERATE(from_range(apis)));
    const Material effect = stage.shader(line);

    const Picture picture = stage.render({2, 2}, {.clear = {0.5F, 0, 0, 1}}, [&](const View& view) {
        view.add_effect(effect, std::array{sconce_named_value{sconce_float(0.25F), "Lift"}});
        view.add_effect(effect, std::array{sconce_named_value{sconce_float(0.5F), "Gain"}});
        view.add_effect(effect);
    });

    CHECK(difference(picture.at(1, 1),
                     {encode_srgb(0.375), encode_srgb(0.125), encode_srgb(0.125), 255}) <= 1);
    CHECK(effect.get<float>("Gain") == 1);
}

TEST_CASE("an effect sees its own camera's viewport, upright, and touches nothing else") {
    Stage stage(GENERATE(from_range(apis)));
    const Material shift = stage.shader(R"(
        #pragma domain post
        void fragment() { sconce_out = sconce_sample_at(sconce_local - 1.0 / sconce_resolution); })");
    const View view = stage.renderer.create_view({8, 4});

    view.begin({.clear = {0, 0, 1, 1}});
    view.end();
    view.begin({.flags = SCONCE_CAMERA_SAME_FRAME, .viewport = {0.5F, 0, 0.5F, 1}});
    view.draw({.origin = {1, 0}});
    view.add_effect(shift);
    view.end();

    CHECK(difference(picture_of(view), Picture::drawn(8, 4, [](int x, int y) {
                         return x < 4 ? blue : x < 7 && y < 3 ? white : black;
                     })) == 0);
}

TEST_CASE("a sprite's material, or a wrong value, is refused as an effect") {
    Stage stage;
    const Material effect = stage.shader(line);
    const Material unlit = stage.renderer.load_material("builtin:Unlit");

    const Picture picture = stage.render({1, 1}, {}, [&](const View& view) {
        CHECK_THROWS(view.add_effect(unlit));
        CHECK_THROWS(
            view.add_effect(effect, std::array{sconce_named_value{sconce_int(1), "Lift"}}));
        CHECK_THROWS(
            view.add_effect(effect, std::array{sconce_named_value{sconce_float(1), "Lift"},
                                               sconce_named_value{sconce_float(1), "Left"}}));
    });

    CHECK(stage.take_codes() == "SHD023 GPU023 GPU023");
    CHECK(picture.at(0, 0) == black);
}

TEST_CASE("a fixed resolution is scaled up by a whole number, centred, and cropped if it must be") {
    Stage stage(GENERATE(from_range(apis)));
    const View view = stage.renderer.create_view({15, 8});
    const auto frame = [&] {
        view.begin({.zoom = 1, .clear = {0, 0, 1, 1}, .resolution = {4, 2}});
        view.draw({.width = 4, .height = 2, .tint = {1, 0, 0, 1}});
        view.draw({.x = 0.3F, .y = 0.4F});
        view.end();
        return picture_of(view);
    };

    CHECK(difference(frame(), Picture::drawn(15, 8, [](int x, int y) {
                         return x < 1 || x >= 13 || y < 1 || y >= 7 ? blue
                                : x >= 7 && x < 10 && y < 4         ? white
                                                                    : red;
                     })) == 0);
    CHECK(view.to_screen({1, 1}) == View::Point{10, 1});
    CHECK(view.to_world({10, 1}) == View::Point{1, 1});

    view.resize({2, 2});
    CHECK(difference(frame(), Picture::drawn(2, 2, [](int x, int y) {
                         return x == 1 && y == 0 ? white : red;
                     })) == 0);
}

TEST_CASE("an overlay is drawn last, unlit, over the effects") {
    Stage stage;
    const Scratch scratch;
    scratch.write("line.glsl", line);

    const Picture picture = stage.render_scene({2, 1}, scratch.write("a.scene", R"({"nodes": [
        {"components": {"Camera2D": {"overlay": true, "order": -1, "layers": 2}}},
        {"components": {"Camera2D": {"layers": 1, "clear": "#ff0000"},
                        "PostProcess": {"effects": [{"effect": "line.glsl", "parameters": {"Gain": 0.5}}]},
                        "LightingEnvironment2D": {"ambientIntensity": 0}}},
        {"layers": 2, "components": {"Sprite": {"origin": [0, 0.5], "material": "builtin:Lit"}}}]})"));

    CHECK(stage.take_codes().empty());
    CHECK(difference(picture.at(0, 0), {188, 0, 0, 255}) <= 1);
    CHECK(picture.at(1, 0) == white);
}
