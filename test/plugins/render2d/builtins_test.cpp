#include "support/stage.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr sconce_camera over_nothing{.clear = {0, 0, 0, 0}};

Material builtin(const Stage& stage, const char* name, const char* parameters = "") {
    return stage.renderer.create_material(
        fmt::format(R"({{"shader": "builtin:{}", "parameters": {{{}}}}})", name, parameters)
            .c_str());
}

int count(const Picture& picture, const Rgba& color) {
    int found = 0;
    for (int pixel = 0; pixel < picture.width * picture.height; ++pixel) {
        found += difference(picture.at(pixel % picture.width, pixel / picture.width), color) <= 1
                     ? 1
                     : 0;
    }
    return found;
}

} // namespace

TEST_CASE("with its defaults, each built-in draws a sprite and a mesh as they are") {
    Stage stage(GENERATE(from_range(apis)));
    const std::string name = GENERATE("Unlit", "Default", "Flash", "Dissolve", "Outline",
                                      "Additive", "PixelSnap", "Lit", "LitMesh2D");
    const Material material = GENERATE(false, true)
                                  ? builtin(stage, name.c_str())
                                  : stage.renderer.load_material(("builtin:" + name).c_str());
    const std::array<float, 6> points{0, -9, 0, 9, 9, 0};
    const std::array<float, 12> reds{1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};

    const Picture picture = stage.render({32, 16}, {}, [&](const View& view) {
        view.draw({.origin = {1, 0.5F}}, {.material = material});
        view.draw_meshes(std::array{sconce_mesh2d{
                             .vertex_count = 3, .positions = points.data(), .colors = reds.data()}},
                         {.material = material});
    });

    CAPTURE(name);
    CHECK(difference(picture,
                     Picture::drawn(32, 16, [](int x, int) { return x < 16 ? white : red; })) == 0);
}

TEST_CASE("an unknown built-in lists the known ones") {
    Stage stage;

    CHECK_THROWS(builtin(stage, "Glow"));

    const Problem problem = stage.take_one();
    CHECK_THAT(problem.message + problem.fix, Catch::Contains("Dissolve") &&
                                                  Catch::Contains("PixelSnap") &&
                                                  !Catch::Contains("OpaqueCore"));
}

TEST_CASE("Flash mixes the colour, and keeps the alpha") {
    Stage stage(GENERATE(from_range(apis)));
    const Material flash = builtin(stage, "Flash", R"("Flash": 0.25, "FlashColor": [0, 0, 1])");

    const Picture picture = stage.render({1, 1}, over_nothing, [&](const View& view) {
        view.draw({.tint = {1, 0, 0, 0.5F}}, {.material = flash});
    });

    CHECK(difference(picture.at(0, 0), {encode_srgb(0.75), 0, encode_srgb(0.25), 128}) <= 1);
}

TEST_CASE("Dissolve hides its threshold's share, with an edge of its width") {
    Stage stage(GENERATE(from_range(apis)));
    const Material dissolve =
        builtin(stage, "Dissolve", R"("EdgeWidth": 0.1, "EdgeColor": "#ff0000")");
    const auto shares = [&](float threshold) {
        dissolve.set("Threshold", threshold);
        const Picture picture = stage.render({64, 64}, {.zoom = 64}, [&](const View& view) {
            view.draw(sconce_sprite{}, {.material = dissolve});
        });
        return std::vector{count(picture, black) / 4096.0, count(picture, red) / 4096.0};
    };

    CHECK(shares(0) == std::vector{0.0, 0.0});
    CHECK_THAT(shares(0.3F), Catch::Approx(std::vector{0.3, 0.1}).margin(0.01));
    CHECK(shares(1) == std::vector{1.0, 0.0});
}

TEST_CASE("Outline lies outside the shape, past the sprite's edge, and is not culled with it") {
    Stage stage(GENERATE(from_range(apis)));
    const Material outline = builtin(stage, "Outline", R"("OutlineColor": "#ff0000")");
    const Texture sheet =
        stage.texture(Picture::filled(24, 8, white), {.filter = SCONCE_FILTER_NEAREST});
    const Texture frame = sheet.frame({8, 0, 8, 8});
    const float thickness = 3;
    const sconce_override thick{"Thickness", &thickness};
    const SpriteList list = stage.renderer.create_list({.material = outline});
    list.update(0, std::array{sconce_sprite{.texture = frame}});
    list.set_override(0, 1, thick);
    const bool retained = GENERATE(false, true);
    const auto submit = [&](const View& view) {
        if (retained) {
            view.draw(list);
        } else {
            view.draw({.texture = frame},
                      {.material = outline, .overrides = &thick, .override_count = 1});
        }
    };

    const Picture across = stage.render({20, 2}, {}, submit);
    CHECK(difference(across, Picture::drawn(20, 2, [](int x, int) {
                         return x < 3 || x >= 17 ? black : x < 6 || x >= 14 ? red : white;
                     })) == 0);
    CHECK(difference(stage.render({2, 2}, {.y = 6.0F / 32}, submit), Picture::filled(2, 2, red)) ==
          0);
    stage.render({2, 2}, {.y = 1}, submit);
    CHECK(stage.stats.culled == 1);
}

TEST_CASE("Outline follows the texels of magnified pixel art, and of no texture") {
    Stage stage;
    const Material outline = builtin(stage, "Outline", R"("OutlineColor": "#ff0000")");
    const Texture dot =
        stage.texture(Picture::filled(1, 1, white), {.filter = SCONCE_FILTER_NEAREST});
    const auto square = [](int side, int margin, int line) {
        return Picture::drawn(side, side, [=](int x, int y) {
            const int inward = std::min({x, y, side - 1 - x, side - 1 - y});
            return inward < margin ? black : inward < margin + line ? red : white;
        });
    };

    const Picture magnified = stage.render({40, 40}, {.zoom = 256}, [&](const View& view) {
        view.draw({.texture = dot}, {.material = outline});
    });
    const Picture plain = stage.render(
        {40, 40}, {}, [&](const View& view) { view.draw(sconce_sprite{}, {.material = outline}); });

    CHECK(difference(magnified, square(40, 8, 8)) == 0);
    CHECK(difference(plain, square(40, 3, 1)) == 0);
}

TEST_CASE("an opaque material hides what is behind it, and leaves no hole") {
    Stage stage;
    const Material opaque =
        stage.renderer.create_material(R"({"shader": "builtin:Unlit", "blend": "opaque"})");

    const Picture picture = stage.render({2, 2}, {}, [&](const View& view) {
        view.draw(sconce_sprite{});
        view.draw({.tint = {1, 1, 1, 0}}, {.material = opaque});
    });

    CHECK(picture.at(0, 0) == black);
}

TEST_CASE("a varying takes a value from vertex() to fragment()") {
    Stage stage(GENERATE(from_range(apis)));
    const Material passing = stage.shader(R"(#pragma domain sprite
        varying float height;
        void vertex() { height = 1.0; }
        void fragment() { sconce_out = vec4(height, 0.0, 0.0, 1.0); })");

    const Picture picture = stage.render(
        {2, 2}, {}, [&](const View& view) { view.draw(sconce_sprite{}, {.material = passing}); });

    CHECK(picture.at(0, 0) == red);
}

TEST_CASE("Additive adds, whether it is the shader or the material") {
    Stage stage(GENERATE(from_range(apis)));
    const Material additive = GENERATE(false, true)
                                  ? builtin(stage, "Additive")
                                  : stage.renderer.load_material("builtin:Additive");

    const Picture picture = stage.render({1, 1}, {.clear = {1, 0, 0, 1}}, [&](const View& view) {
        view.draw({.tint = {0, 1, 0, 1}}, {.material = additive});
    });

    CHECK(picture.at(0, 0) == Rgba{255, 255, 0, 255});
}

TEST_CASE("PixelSnap draws texel for pixel wherever the sprite lies") {
    Stage stage(GENERATE(from_range(apis)));
    const Material snap = builtin(stage, "PixelSnap");
    const Texture checker = stage.texture(
        Picture::drawn(5, 5, [](int x, int y) { return (x + y) % 2 == 0 ? white : red; }));

    for (const float pixels : {0.0F, 0.2F, 0.5F, 0.77F}) {
        const Picture picture = stage.render({16, 15}, {.y = 0.01F}, [&](const View& view) {
            view.draw({.texture = checker, .x = pixels / 32, .y = pixels / 32}, {.material = snap});
        });
        CHECK(count(picture, white) == 13);
        CHECK(count(picture, red) == 12);
    }
}

TEST_CASE("a vertex hook moves sprites by the camera's time, and they are not culled") {
    Stage stage(GENERATE(from_range(apis)));
    const Material slide = stage.shader(R"(
        #pragma domain sprite
        #pragma keeps_opaque
        #pragma material
        uniform float Speed; // @instance
        #pragma end
        void vertex() { sconce_position.x += Speed * sconce_time; }
        void fragment() { sconce_out = sconce_sample(); })");
    const std::array<float, 2> speeds{-50, 50};
    const sconce_override speed{"Speed", speeds.data(), SCONCE_VALUE_FLOAT, sizeof(float)};

    const Picture picture = stage.render({32, 32}, {.time = 2}, [&](const View& view) {
        view.draw({.tint = {1, 0, 0, 1}});
        view.draw(std::array<sconce_sprite, 2>{{{.x = 100.5F}, {}}},
                  {.material = slide, .overrides = &speed, .override_count = 1});
    });

    CHECK(difference(picture,
                     Picture::drawn(32, 32, [](int x, int) { return x < 16 ? red : white; })) == 0);
}

TEST_CASE("sconce_local spans a frame, and sconce_sample_at stays inside it") {
    Stage stage(GENERATE(from_range(apis)));
    const Material shift = stage.shader("#pragma domain sprite\nvoid fragment() { sconce_out = "
                                        "sconce_sample_at(sconce_local + vec2(0.5, 0.0)); }");
    const Texture sheet = stage.texture(Picture::drawn(12, 1, [](int x, int) {
        return Rgba{20 * x, 0, 0, 255};
    }));
    const Texture frame = sheet.frame({4, 0, 4, 1});

    const Picture picture = stage.render({4, 1}, over_nothing, [&](const View& view) {
        view.draw({.texture = frame}, {.material = shift});
    });

    CHECK(difference(picture, Picture::drawn(4, 1, [](int x, int) {
                         return x < 2 ? Rgba{120 + 20 * x, 0, 0, 255} : Rgba{};
                     })) <= 1);
}
