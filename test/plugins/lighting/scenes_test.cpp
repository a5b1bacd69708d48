#include "reference.hpp"
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce;
using namespace sconce::test;

namespace {

/// A scene with a camera and no ambient light, and these nodes from line 3 on.
std::string dark_scene(std::string_view nodes, double zoom = 32) {
    return fmt::format(
        R"({{"format": 1, "nodes": [{{"name": "Camera", "components": {{"Camera2D": {{"zoom": {}}}}}}},
        {{"name": "Night", "components": {{"LightingEnvironment2D": {{"ambient": "#000000"}}}}}},
        {}]}})",
        zoom, nodes);
}

constexpr const char* lamp_on_the_right =
    R"({"name": "Lamp", "position": [1, 0], "components": {"Light2D": {}}})";
constexpr const char* wall =
    R"({"name": "Wall", "components": {"Sprite": {"material": "builtin:Lit"}}})";

} // namespace

TEST_CASE("a frame of a sheet has its own colour and its own normals") {
    Stage stage(GENERATE(from_range(apis)));
    const Scratch scratch;
    const char* grid = R"({"format": 1, "settings": {"frames": {"grid": [16, 16]}}})";
    const bool sibling = GENERATE(true, false);
    const std::string normals = sibling ? "sheet_n.png" : "bumps.png";
    scratch.write("sheet.png", Picture::drawn(32, 16, [](int x, int) {
                                   return x < 16 ? Rgba{255, 0, 0, 255} : Rgba{0, 255, 0, 255};
                               }).png());
    scratch.write(normals, Picture::drawn(32, 16, [](int x, int) {
                               return normal_texel(x < 16 ? -0.6 : 0.6, 0);
                           }).png());
    scratch.write("sheet.png.meta", grid);
    if (GENERATE(false, true)) {
        scratch.write(normals + ".meta", grid);
    }
    const char* material =
        sibling ? R"("builtin:Lit")"
                : R"({"shader": "builtin:Lit", "parameters": {"NormalMap": "bumps.png"}})";
    const std::string scene = scratch.write(
        "a.scene",
        dark_scene(
            fmt::format(
                R"({}, {{"components": {{"Sprite": {{"texture": "sheet.png#1", "size": [0.01, 0.01], "material": {}}}}}}})",
                lamp_on_the_right, material),
            3200));

    const Picture picture = stage.render_scene({32, 32}, scene);

    CHECK(difference(picture, Picture::filled(32, 32, {0, encode_srgb(0.634), 0, 255})) <= 1);
    CHECK(stage.take_codes().empty());
}

TEST_CASE("normals follow the scale signs and turns of a sprite's parents") {
    Stage stage;
    const Scratch scratch;
    scratch.write("tile.png", Picture::filled(8, 8, {255, 255, 255, 255}).png());
    scratch.write("tile_n.png", Picture::filled(8, 8, normal_texel(0.6, 0)).png());
    const auto [parent, child, expected] = GENERATE(table<const char*, const char*, double>({
        {R"("scale": [-1, 1])", R"("rotation": 0)", 0.091},
        {R"("scale": [-3, 1])", R"("scale": [-1, 2])", 0.634},
        {R"("rotation": 1.5707963)", R"("rotation": 1.5707963)", 0.091},
        {R"("scale": [1, -1])", R"("rotation": 3.1415927)", 0.091},
        {R"("scale": [4, 1])", R"("rotation": 1.5707963)", 0.362},
    }));

    const Picture picture = stage.render_scene(
        {1, 1},
        scratch.write(
            "a.scene",
            dark_scene(fmt::format(
                R"({}, {{{}, "children": [{{{}, "components": {{"Sprite": {{"texture": "tile.png", "material": "builtin:Lit"}}}}}}]}})",
                lamp_on_the_right, parent, child))));

    CHECK(picture.linear(0, 0) == Approx(expected).margin(0.006));
}

TEST_CASE("a faulty light gives its code, node and line, and the rest is drawn") {
    Stage stage;
    const Scratch scratch;
    const auto [node, code] = GENERATE(table<const char*, const char*>({
        {R"("components": {"Light2D": {"type": "laser"}})", "LGT001"},
        {R"("components": {"Light2D": {"range": 0}})", "LGT001"},
        {R"("components": {"Light2D": {"intensity": -1}})", "LGT001"},
        {R"("components": {"LightingEnvironment2D": {"maxLights": -1}})", "LGT003"},
        {R"("components": {"LightingEnvironment2D": {"camera": "Nobody"}})", "LGT003"},
        {R"("scale": [0, 1], "components": {"Light2D": {}})", "LGT007"},
    }));

    const Picture picture = stage.render_scene(
        {1, 1}, scratch.write("a.scene", dark_scene(fmt::format(R"({{"name": "Bad", {}}}, {}, {})",
                                                                node, lamp_on_the_right, wall))));

    const Problem problem = stage.take_one();
    CHECK(problem.code == code);
    CHECK(problem.origin.node == "Bad");
    CHECK(problem.origin.line == 3);
    CHECK(picture.linear(0, 0) == Approx(0.4525).margin(0.006));
}

TEST_CASE("an environment that names a camera wins, and two equal ones conflict") {
    Stage stage;
    const Scratch scratch;
    const auto with_second = [&](const char* camera) {
        return stage
            .render_scene(
                {1, 1},
                scratch.write(
                    "a.scene",
                    dark_scene(fmt::format(
                        R"({{"name": "Dusk", "components": {{"LightingEnvironment2D": {{"ambientIntensity": 0.5, "camera": "{}"}}}}}}, {})",
                        camera, wall))))
            .at(0, 0)[0];
    };

    CHECK(with_second("Camera") == Approx(187.5).margin(0.5));
    CHECK(stage.take_codes().empty());
    CHECK(with_second("") == 255);
    CHECK(stage.take_codes() == "LGT003");
}

TEST_CASE("the corpus's normal-mapped sprites match the plain sum") {
    if (skip_without_corpus()) {
        return;
    }
    Stage stage(GENERATE(from_range(apis)));
    const auto [name, map, is_sibling] = GENERATE(table<const char*, const char*, bool>({
        {"sprites/gdquest/simplebrick.png", "sprites/gdquest/simplebrick_n.png", true},
        {"sprites/gdquest/spritesheet.png", "sprites/gdquest/spritesheet_n.png", true},
        {"sprites/godot-lights/godot.png", "sprites/godot-lights/godot_normal.png", false},
    }));
    CAPTURE(name);
    const Texture texture = stage.renderer.load_texture(corpus_path(name).c_str());
    const Material lit = stage.renderer.create_material(R"({"shader": "builtin:Lit"})");
    if (!is_sibling) {
        const Texture normals =
            stage.renderer.load_texture(corpus_path(map).c_str(), SCONCE_ROLE_NORMAL);
        lit.set_texture("NormalMap", normals);
    }
    const std::array<sconce_light2d, 2> lights{
        {{.x = 60, .y = 150, .height = 80, .color = {1, 0.8F, 0.6F}, .range = 3000},
         {.x = -90, .y = -20, .height = 20, .color = {0, 0.1F, 0.4F}, .range = 200}}};

    const auto [width, height] = texture.size();
    const Picture picture = stage.render({width, height}, pixel_camera,
                                         [&, width = width, height = height](const View& view) {
                                             view.set_environment({.ambient_intensity = 0.05F});
                                             view.light(lights);
                                             view.draw({.texture = texture,
                                                        .width = static_cast<float>(width),
                                                        .height = static_cast<float>(height)},
                                                       {.material = lit});
                                         });

    // All three were made for Godot 3, with green at the bottom of each bump.
    Picture normals = Picture::load(corpus_path(map));
    for (size_t at = 1; at < normals.pixels.size(); at += 4) {
        normals.pixels[at] = static_cast<uint8_t>(255 - normals.pixels[at]);
    }
    CHECK(difference(picture,
                     lit_plainly(Picture::load(corpus_path(name)), normals, 0.05, lights)) <= 2);
    CHECK(stage.take_codes().empty());
}
