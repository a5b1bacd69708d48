/// Spots, cookies, directional lights, and shaders that shade in their own way.
#include "reference.hpp"
#include "walls.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

/// Bilinear, with clamped edges. `local` runs from -1 to 1, with +Y up.
double cookie_at(const Picture& cookie, Place local) {
    const double x =
        std::clamp((local.real() + 1) / 2 * cookie.width - 0.5, 0.0, cookie.width - 1.0);
    const double y =
        std::clamp((1 - local.imag()) / 2 * cookie.height - 0.5, 0.0, cookie.height - 1.0);
    double sum = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int column = std::min(static_cast<int>(x) + corner % 2, cookie.width - 1);
        const int row = std::min(static_cast<int>(y) + corner / 2, cookie.height - 1);
        sum += std::abs(1 - corner % 2 - (x - std::floor(x))) *
               std::abs((corner < 2 ? 1 : 0) - (y - std::floor(y))) * cookie.at(column, row)[0] /
               255;
    }
    return sum;
}

Picture random_cookie(Random& random) {
    return Picture::drawn(2 + random.below(12), 2 + random.below(12), [&](int, int) {
        const int grey = 60 + random.below(196);
        return Rgba{grey, grey, grey, 255};
    });
}

sconce_light2d stencil(sconce_texture cookie) {
    return {
        .type = SCONCE_LIGHT2D_SPRITE, .height = 1e6F, .range = 64, .falloff = 0, .cookie = cookie};
}

} // namespace

TEST_CASE("random lights of every type match the plain sum") {
    const uint32_t api = GENERATE(from_range(apis));
    Stage stage(api);
    Random random(GENERATE(10U, 20U) + api);
    const Picture color = Picture::filled(128, 128, {240, 250, 200, 255});
    const Picture normals = dome_normals(128);
    const Texture floor = stage.surface(color, normals);
    Room room(stage);
    room.floor = floor;
    room.environment.ambient_intensity = 0.02F;

    std::vector<Picture> cookies;
    std::vector<Texture> textures;
    for (uint32_t id = 0; id < 40; ++id) {
        cookies.push_back(random_cookie(random));
        textures.push_back(stage.texture(cookies.back(), {.role = SCONCE_ROLE_COOKIE}));
        const uint32_t type = id < 2 ? SCONCE_LIGHT2D_DIRECTIONAL : random.below(3);
        const float outer = random.between(0.2F, 3.14159F);
        room.lights.push_back({.type = type,
                               .id = id,
                               .x = random.between(-90, 90),
                               .y = random.between(-90, 90),
                               .height = random.between(1, 30),
                               .color = {random.between(0, 1), random.between(0, 1), 0.5F},
                               .intensity = id < 2 ? 0.1F : 1,
                               .range = random.between(10, 70),
                               .flags = random.below(2) == 0 ? SCONCE_LIGHT2D_MIRRORED : 0,
                               .rotation = random.between(-7, 7),
                               .inner_angle = outer * random.between(0, 0.9F),
                               .outer_angle = outer,
                               .elevation = random.between(0.1F, 1.57F),
                               .cookie = textures.back()});
    }

    const Picture expected =
        lit_plainly(color, normals, 0.02, room.lights, [&](auto& light, double x, double y) {
            const Place local =
                Place(x - light.x, y - light.y) / std::polar<double>(light.range, light.rotation);
            const bool mirrored = (light.flags & SCONCE_LIGHT2D_MIRRORED) != 0;
            return light.type == SCONCE_LIGHT2D_SPRITE
                       ? cookie_at(cookies[light.id], mirrored ? std::conj(local) : local)
                       : 1;
        });

    CHECK(difference(room.draw(), expected) <= 2);
    CHECK(room.stats.draw_calls == 1);
}

TEST_CASE("a spot whose angles are equal has a hard edge") {
    Stage stage(GENERATE(from_range(apis)));
    Room room(stage);
    const float width = GENERATE(0.1F, 1.0F, std::numbers::pi_v<float>);
    room.lights = {flood(0.2F, 0.1F)};
    room.lights[0].type = SCONCE_LIGHT2D_SPOT;
    room.lights[0].rotation = 2;
    room.lights[0].inner_angle = room.lights[0].outer_angle = width;

    const Picture expected = Picture::drawn(128, 128, [&](int column, int row) {
        const Place away = room.place_of(column, row) - Place(0.2, 0.1);
        return std::abs(std::arg(away / std::polar(1.0, 2.0))) < width / 2 ? white : black;
    });

    CHECK(difference(room.draw(), expected) == 0);
}

TEST_CASE("a cookie is its own frame of a sheet, and follows updates") {
    Stage stage(GENERATE(from_range(apis)));
    Room room(stage);
    const Picture pixels =
        Picture::drawn(12, 4, [](int x, int) { return x / 4 == 1 ? black : white; });
    const Texture sheet = stage.texture(pixels, {.role = SCONCE_ROLE_COOKIE});
    const Texture frame = sheet.frame({4, 0, 4, 4});
    room.lights = {stencil(frame)};

    CHECK(difference(room.draw(), Picture::filled(128, 128, black)) == 0);

    sheet.update({4, 0, 4, 2}, Picture::filled(4, 2, white).pixels);
    const Picture updated = room.draw();
    CHECK(updated.at(64, 20) == white);
    CHECK(updated.at(64, 108) == black);
}

TEST_CASE("a cookie finer than the pixels is averaged, and one filtered by nearest is crisp") {
    Stage stage;
    Room room(stage);
    const auto checker = [](int x, int y) { return (x + y) % 2 == 0 ? black : white; };
    const Texture fine =
        stage.texture(Picture::drawn(768, 768, checker), {.role = SCONCE_ROLE_COOKIE});
    const Texture coarse =
        stage.texture(Picture::drawn(2, 2, checker),
                      {.role = SCONCE_ROLE_COOKIE, .filter = SCONCE_FILTER_NEAREST});

    room.lights = {stencil(fine), stencil(fine)};
    room.lights[1].range = 1000;
    room.lights[1].intensity = 1e-3F;
    CHECK(room.draw().linear(50, 71) == Approx(0.5).margin(0.01));

    room.lights = {stencil(coarse)};
    const Picture crisp = room.draw();
    CHECK(crisp.at(63, 63) == black);
    CHECK(crisp.at(64, 63) == white);
}

TEST_CASE("a cookie of the wrong role is flat, with one warning") {
    Stage stage;
    Room room(stage);
    const Texture color = stage.texture(Picture::filled(4, 4, black));
    room.lights = {stencil(color)};

    room.draw();

    CHECK(room.draw().at(64, 64) == white);
    const Problem problem = stage.take_one();
    CHECK(problem.code == "LGT006");
    CHECK(problem.severity == SCONCE_WARNING);
}

TEST_CASE("a shader's own function shades each light that reaches a pixel, with its shadow") {
    Stage stage(GENERATE(from_range(apis)));
    Room room(stage);
    room.lit = stage.shader(R"(
        #pragma sconce abi 1
        #pragma domain sprite
        #define SCONCE_SHADE bands
        #include "sconce/lit.glsl"

        vec3 bands(SconceLight light, SconceSurface surface) {
            return light.color * light.visibility * (light.strength > 0.25 ? 1.0 : 0.5);
        }

        void fragment() {
            sconce_out = sconce_lit(sconce_sample(), sconce_normal(1.0), vec3(0.0));
        })");
    room.lights = {{.range = 50, .flags = SCONCE_LIGHT2D_SHADOWS}};
    room.walls = {Wall::box(-200, 10, 400, 1)};

    const Picture expected = Picture::drawn(128, 128, [&](int column, int row) {
        const Place place = room.place_of(column, row);
        const double band = std::abs(place) < 25 ? 1 : 0.5;
        const int grey = std::abs(place) < 50 && place.imag() < 10 ? encode_srgb(band) : 0;
        return Rgba{grey, grey, grey, 255};
    });

    CHECK(difference(room.draw(), expected) <= 1);
}

TEST_CASE("a view's lighting switch and debug display can be read back") {
    Stage stage;
    Room room(stage, 4);
    room.environment.exposure = 0.5F;
    CHECK(room.view.lighting());
    CHECK(room.draw().at(0, 0) == black);

    room.view.set_lighting(false);
    CHECK(!room.view.lighting());
    CHECK(room.draw().at(0, 0) == white);

    room.view.set_debug("normals");
    CHECK_THROWS(room.view.set_debug("unlit"));
    CHECK(stage.take_codes() == "GPU022");
    CHECK(std::string(room.view.debug()) == "normals");
    CHECK(difference(room.draw().at(0, 0), {128, 128, 255, 255}) <= 1);
}

TEST_CASE("a sprite can emit by its own override, where its material does not") {
    Stage stage;
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const float intensity = 1;
    const sconce_override own{.name = "EmissionIntensity", .values = &intensity};

    const Picture picture = stage.render({1, 1}, {}, [&](const View& view) {
        view.set_environment({.ambient_intensity = 0});
        view.draw(sconce_sprite{}, {.material = lit, .overrides = &own, .override_count = 1});
    });

    CHECK(picture.at(0, 0) == white);
}
