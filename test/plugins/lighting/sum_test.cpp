#include "reference.hpp"
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <numbers>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr sconce_environment2d dark{.ambient_intensity = 0};
constexpr float degree = std::numbers::pi_v<float> / 180;

/// The linear light that one pixel at the world's origin shows.
double shade(Stage& stage, const sconce_sprite& sprite, std::span<const sconce_light2d> lights,
             const char* material = R"({"shader": "builtin:Lit"})", uint32_t layers = 1) {
    const Material lit = stage.renderer.create_material(material);
    return stage
        .render({1, 1}, {},
                [&](const View& view) {
                    view.set_environment(
                        {.ambient_intensity = 0, .max_lights = SCONCE_MAX_LIGHTS2D});
                    view.light(lights);
                    view.draw(sprite, {.material = lit, .layers = layers});
                })
        .linear(0, 0);
}

double shade(Stage& stage, const sconce_sprite& sprite, const sconce_light2d& light) {
    return shade(stage, sprite, {&light, 1});
}

/// Within one step of the sRGB bytes.
Approx about(double linear) {
    return Approx(linear).margin(decode_srgb(encode_srgb(linear) + 1) -
                                 decode_srgb(encode_srgb(linear)));
}

std::vector<sconce_light2d> random_lights(Random& random, size_t count) {
    std::vector<sconce_light2d> lights(count);
    for (sconce_light2d& light : lights) {
        light = {.x = random.between(-110, 110),
                 .y = random.between(-90, 90),
                 .height = random.between(0, 30),
                 .color = {random.between(0, 1), random.between(0, 1), random.between(0, 1)},
                 .intensity = random.between(0, 1.5F),
                 .range = random.between(2, 60),
                 .falloff = random.below(2) == 0 ? 2 : random.between(1, 4)};
    }
    return lights;
}

Picture random_normals(Random& random, int width, int height) {
    return Picture::drawn(width, height, [&](int, int) {
        return normal_texel(random.between(-0.7F, 0.7F), random.between(-0.7F, 0.7F));
    });
}

} // namespace

TEST_CASE("a default light falls off as the formula says") {
    Stage stage(GENERATE(from_range(apis)));

    CHECK(shade(stage, {}, {.x = 0}) == about(1));
    CHECK(shade(stage, {}, {.x = 1}) == about(0.4525));
    CHECK(shade(stage, {}, {.y = 2.5F}) == about(0.0928));
    CHECK(shade(stage, {}, {.x = 5}) == 0);
}

TEST_CASE("a normal follows its sprite's flip and turn") {
    Stage stage(GENERATE(from_range(apis)));
    const Texture leaning =
        stage.surface(Picture::filled(8, 8, white), Picture::filled(8, 8, normal_texel(0.6, 0)));

    CHECK(shade(stage, {.texture = leaning}, {.x = 1}) == about(0.634));
    CHECK(shade(stage, {.flags = SCONCE_SPRITE_FLIP_X, .texture = leaning}, {.x = 1}) ==
          about(0.091));
    CHECK(shade(stage, {.texture = leaning, .rotation = 90 * degree}, {.x = 1}) == about(0.362));
    CHECK(shade(stage, {.texture = leaning, .width = 9, .height = 0.2F}, {.x = 1}) == about(0.634));
}

TEST_CASE("a light with no height, no falloff or huge values gives no NaN") {
    Stage stage(GENERATE(from_range(apis)));

    CHECK(shade(stage, {}, {.x = 1, .height = 0}) == 0);
    CHECK(shade(stage, {}, {.x = 4, .height = 1e30F, .falloff = 0}) == about(1));
    CHECK(shade(stage, {}, {.x = 5.2F, .falloff = 0}) == 0);
    CHECK(shade(stage, {}, {.color = {1e30F, 0, 0}, .intensity = 1e30F, .range = 1e30F}) == 1);
    CHECK(shade(stage, {.width = 2, .height = 2}, {.height = 0}) == about(1));
}

TEST_CASE("domes are brightest toward the light however they are flipped or turned, in one draw") {
    Stage stage(GENERATE(from_range(apis)));
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const Texture dome = stage.surface(Picture::filled(32, 32, white), dome_normals(32));
    std::array<sconce_sprite, 9> domes{{{},
                                        {.flags = SCONCE_SPRITE_FLIP_X},
                                        {.flags = SCONCE_SPRITE_FLIP_Y},
                                        {.width = -1},
                                        {.flags = SCONCE_SPRITE_FLIP_X, .width = -1},
                                        {.flags = SCONCE_SPRITE_FLIP_X | SCONCE_SPRITE_FLIP_Y},
                                        {.rotation = 37 * degree},
                                        {.rotation = 90 * degree},
                                        {.rotation = 180 * degree}}};
    for (size_t index = 0; index < domes.size(); ++index) {
        domes[index].texture = dome;
        domes[index].x = 1.5F * (static_cast<float>(index) - 4);
    }

    const Picture picture = stage.render({432, 48}, {}, [&](const View& view) {
        view.set_environment(dark);
        view.light({.x = 1000, .y = 1000, .height = 1000, .range = 1e6F});
        view.draw(domes, {.material = lit});
    });

    CHECK(stage.stats.draw_calls == 1);
    for (int index = 0; index < 9; ++index) {
        CAPTURE(index);
        const int x = 24 + 48 * index;
        CHECK(picture.linear(x + 8, 24 - 9) > 0.95);
        CHECK(picture.linear(x - 9, 24 + 8) < 0.05);
        CHECK(picture.linear(x - 9, 24 - 9) == Approx(picture.linear(x + 8, 24 + 8)).margin(0.03));
    }
}

TEST_CASE("each of any number of equal lights adds its share") {
    Stage stage(GENERATE(from_range(apis)));

    for (const size_t count : {7, 8, 9, 16, 17, 256, 4096}) {
        const float share = 0.8F / static_cast<float>(count);
        std::vector<sconce_light2d> lights(count, {.intensity = share});
        CHECK(shade(stage, {}, lights) == about(0.8));
        CHECK(stage.stats.lights == count);

        // So that the last one's share cannot hide in the rounding.
        lights.back().intensity += 0.15F;
        CHECK(shade(stage, {}, lights) == about(0.95));
    }
}

TEST_CASE("random lights on random normals match the plain sum") {
    Stage stage(GENERATE(from_range(apis)), GENERATE(0U, SCONCE_DEVICE_PLAIN));
    Random random(1);
    const Picture color = random.noise(161, 120);
    const Picture normals = random_normals(random, 161, 120);
    const auto lights = random_lights(random, 60);
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const Texture surface = stage.surface(color, normals);

    const Picture picture = stage.render({161, 120}, pixel_camera, [&](const View& view) {
        view.set_environment({.ambient_intensity = 0.05F});
        view.light(lights);
        view.draw({.texture = surface, .width = 161, .height = 120}, {.material = lit});
    });

    CHECK(difference(picture, lit_plainly(color, normals, 0.05, lights)) <= 2);
}

TEST_CASE("tiled equals all lights") {
    Stage stage(GENERATE(from_range(apis)));
    const Scratch scratch;
    const std::string shader = scratch.write("all.glsl", R"(
        #pragma domain sprite
        #include "sconce/lit.glsl"
        void fragment() {
            SconceSurface bare = SconceSurface(vec4(1.0), sconce_normal(1.0), vec3(0.0), true);
            vec3 sum = sconce_ambient;
            for (uint light = 0u; light < sconce_light_count; ++light) {
                sum += sconce_shade(light, bare);
            }
            sconce_out = sconce_sample() * vec4(sum, 1.0);
        })");
    const Material all =
        stage.renderer.create_material((R"({"shader": ")" + shader + "\"}").c_str());
    const Material tiled = stage.renderer.load_material("builtin:Lit");

    Random random(GENERATE(1U, 2U));
    const Texture surface = stage.surface(random.noise(24, 24), random_normals(random, 24, 24));
    std::vector<sconce_sprite> sprites{{.width = 500, .height = 500}};
    while (sprites.size() < 100) {
        sprites.push_back(random.sprite(surface, 90));
    }
    auto lights = random_lights(random, 150);
    lights.front().falloff = 0;
    const sconce_camera camera{.x = 7,
                               .y = -3,
                               .rotation = random.between(0, 7),
                               .zoom = 1.3F,
                               .viewport = {0.13F, 0.2F, 0.8F, 0.7F}};
    const auto lit_by = [&](const Material& material) {
        return stage.render({200, 150}, camera, [&](const View& view) {
            view.set_environment(dark);
            view.light(lights);
            view.draw(sprites, {.material = material});
        });
    };

    CHECK(difference(lit_by(tiled), lit_by(all)) <= 1);
    CHECK(stage.stats.lights > 50);
}

TEST_CASE("a lit disc has no dark fringe, whatever its normal map holds outside it") {
    Stage stage(GENERATE(from_range(apis)));
    const Scratch scratch;
    const Rgba outside = GENERATE(Rgba{0, 0, 0, 0}, Rgba{0, 0, 0, 255}, Rgba{255, 0, 128, 0});
    const auto disc_of = [](const Rgba& within, const Rgba& beyond) {
        return Picture::drawn(32, 32, [&](int x, int y) {
            return std::hypot(x - 15.5, y - 15.5) < 14 ? within : beyond;
        });
    };
    scratch.write("disc_n.png", disc_of(normal_texel(0, 0), outside).png());
    const Texture disc =
        GENERATE(false, true)
            ? stage.surface(disc_of(white, {}), disc_of(normal_texel(0, 0), outside))
            : stage.renderer.load_texture(
                  scratch.write("disc.png", disc_of(white, {}).png()).c_str());
    const Material lit = stage.renderer.load_material("builtin:Lit");

    for (const float scale : {4.0F, 0.25F}) {
        const Picture picture =
            stage.render({160, 160}, {.clear = {1, 1, 1, 1}}, [&](const View& view) {
                view.set_environment(dark);
                view.light({.height = 1e4F, .range = 1e6F});
                view.draw(
                    {.texture = disc, .width = scale, .height = scale, .rotation = 30 * degree},
                    {.material = lit});
            });
        CHECK(difference(picture, Picture::filled(160, 160, white)) <= 1);
    }
}

TEST_CASE("a picture that is filtered by nearest has its normals filtered so too") {
    Stage stage;
    const Texture art =
        stage.texture(Picture::filled(2, 1, white), {.filter = SCONCE_FILTER_NEAREST});
    const Texture map = stage.texture(
        Picture::drawn(2, 1, [](int x, int) { return normal_texel(x == 0 ? 0.6 : -0.6, 0); }),
        {.role = SCONCE_ROLE_NORMAL});
    art.set_channel("normal", map);

    CHECK(shade(stage, {.texture = art, .width = 2, .height = 1, .origin = {0.45F, 0.5F}},
                {.x = 1}) == about(0.634));
}

TEST_CASE("a light shines only on its layers") {
    Stage stage(GENERATE(from_range(apis)));
    const std::array<sconce_light2d, 2> lights{
        {{.intensity = 0.5F, .layers = 1U << 31}, {.intensity = 0.25F, .layers = 0b11}}};
    const char* lit = R"({"shader": "builtin:Lit"})";

    CHECK(shade(stage, {}, lights, lit, 1U << 31) == about(0.5));
    CHECK(shade(stage, {}, lights, lit, 0b10) == about(0.25));
    CHECK(shade(stage, {}, lights, lit, 0b100) == 0);
}

TEST_CASE("NormalStrength scales the slope, and emission adds by coverage") {
    Stage stage(GENERATE(from_range(apis)));
    const Texture leaning =
        stage.surface(Picture::filled(8, 8, white), Picture::filled(8, 8, normal_texel(0.6, 0)));
    const std::array<sconce_light2d, 1> light{{{.x = 1}}};
    const char* half = R"({"shader": "builtin:Lit", "parameters": {"NormalStrength": 0.5}})";
    const char* glowing =
        R"({"shader": "builtin:Lit", "parameters": {"EmissionIntensity": 2, "EmissionColor": [0.25, 0, 0]}})";

    CHECK(shade(stage, {.texture = leaning}, light, half) ==
          about(0.64 * (0.3 + 0.8) / std::sqrt(2 * (0.09 + 0.64))));
    CHECK(shade(stage, {.texture = leaning, .tint = {0, 0, 0, 0.5F}}, {}, glowing) == about(0.25));

    const Texture map =
        stage.texture(Picture::filled(8, 8, {188, 0, 0, 0}), {.role = SCONCE_ROLE_EMISSION});
    leaning.set_channel("emission", map);
    CHECK(shade(stage, {.texture = leaning}, {}, glowing) == about(0.5 * decode_srgb(188)));
}

TEST_CASE("sprites with and without normal maps share a draw, and a material's map wins") {
    Stage stage(GENERATE(from_range(apis)));
    const Texture leaning =
        stage.surface(Picture::filled(8, 8, white), Picture::filled(8, 8, normal_texel(0.6, 0)));
    const Texture other_way =
        stage.texture(Picture::filled(2, 2, normal_texel(-0.6, 0)), {.role = SCONCE_ROLE_NORMAL});
    const Material lit = stage.renderer.create_material(R"({"shader": "builtin:Lit"})");
    const SpriteList list = stage.renderer.create_list({.material = lit});
    list.update(0,
                std::array<sconce_sprite, 2>{{{.texture = leaning, .y = 1, .width = 2, .height = 2},
                                              {.y = -1, .width = 2, .height = 2}}});
    const auto submit = [&](const View& view) {
        view.set_environment(dark);
        view.light({.x = 1});
        view.draw(list);
    };

    const Picture own = stage.render({1, 2}, {.zoom = 1000}, submit);
    CHECK(stage.stats.draw_calls == 1);
    CHECK(own.linear(0, 0) == about(0.634));
    CHECK(own.linear(0, 1) == about(0.4525));

    lit.set_texture("NormalMap", other_way);
    const Picture replaced = stage.render({1, 2}, {.zoom = 1000}, submit);
    CHECK(replaced.linear(0, 0) == about(0.091));
    CHECK(replaced.linear(0, 1) == about(0.091));
}

TEST_CASE("an invalid light is left out, reported once, and cleared when it is mended") {
    Stage stage;
    const auto& service = stage.service<sconce_lights2d>();
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const View view = stage.renderer.create_view({1, 1});
    std::array<sconce_light2d, 2> lights{{{.intensity = 0.5F}}};
    lights[1] =
        GENERATE(sconce_light2d{.type = 9}, sconce_light2d{.x = NAN}, sconce_light2d{.height = -1},
                 sconce_light2d{.intensity = INFINITY}, sconce_light2d{.range = 0});
    const char* codes = std::isnan(lights[1].x) ? "LGT007 -LGT007" : "LGT001 -LGT001";
    const auto frame = [&] {
        view.begin();
        view.set_environment(dark);
        const sconce_status status =
            service.submit(service.self, view, lights.data(), 2, sizeof lights[0]);
        view.draw(sconce_sprite{}, {.material = lit});
        view.end();
        return status;
    };

    CHECK(frame() == SCONCE_INVALID);
    CHECK(frame() == SCONCE_INVALID);
    CHECK(picture_of(view).linear(0, 0) == about(0.5));
    lights[1] = {};
    CHECK(frame() == SCONCE_OK);
    CHECK(stage.take_codes() == codes);
}

TEST_CASE("lights past the budget are counted, and the message gives the limit") {
    Stage stage;

    stage.render({4, 4}, {},
                 [](const View& view) { view.light(std::vector<sconce_light2d>(1030)); });

    CHECK(stage.stats.lights == 1024);
    CHECK(stage.stats.lights_excluded == 6);
    const Problem problem = stage.take().at(0);
    CHECK(problem.code == "LGT008");
    CHECK_THAT(problem.message, Catch::Contains("1024"));
}

TEST_CASE("the debug displays show normals, visibility and the bare surface") {
    Stage stage(GENERATE(from_range(apis)));
    const Rgba normal = normal_texel(0.6, -0.3);
    const Texture surface =
        stage.surface(Picture::filled(8, 8, {10, 100, 200, 255}), Picture::filled(8, 8, normal));
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const View view = stage.renderer.create_view({1, 1});
    const auto shown = [&](const char* display) {
        view.set_debug(display);
        view.begin();
        view.set_environment(dark);
        view.draw({.texture = surface}, {.material = lit});
        view.end();
        return picture_of(view).at(0, 0);
    };

    CHECK(difference(shown("normals"), normal) <= 1);
    CHECK(shown("shadows") == white);
    CHECK(shown("lighting") == Rgba{0, 0, 0, 255});
    CHECK_THROWS(view.set_debug("depth"));
    CHECK(stage.take_codes() == "GPU022");
}
