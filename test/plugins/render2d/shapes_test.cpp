#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr std::array<uint32_t, 6> quad_indices{0, 1, 2, 2, 1, 3};
constexpr std::array<float, 8> quad_points{-0.5F, -0.5F, 0.5F, -0.5F, -0.5F, 0.5F, 0.5F, 0.5F};
constexpr std::array<float, 8> quad_uvs{0, 1, 1, 1, 0, 0, 1, 0};

sconce_mesh2d quad(sconce_texture texture) {
    return {.texture = texture,
            .vertex_count = 4,
            .index_count = 6,
            .positions = quad_points.data(),
            .uvs = quad_uvs.data(),
            .indices = quad_indices.data()};
}

Picture opaque_noise(Random& random, int width, int height) {
    return Picture::drawn(width, height, [&](int, int) {
        return Rgba{random.below(256), random.below(256), random.below(256), 255};
    });
}

/// The texel that a pixel shows along an axis, where the middle repeats texel for pixel.
int sliced(int pixel, int pixels, int texels, int before, int after) {
    if (pixel < before) {
        return pixel;
    }
    return pixel >= pixels - after ? texels - (pixels - pixel)
                                   : before + (pixel - before) % (texels - before - after);
}

} // namespace

TEST_CASE("borders keep their size, and the middle repeats") {
    Stage stage(GENERATE(from_range(apis)));
    Random random(1);
    const Picture art = opaque_noise(random, 9, 10);
    const Texture sheet = stage.texture(Picture::drawn(
        27, 10, [&](int x, int y) { return x / 9 == 1 ? art.at(x - 9, y) : Rgba{}; }));
    const Texture panel = sheet.frame({9, 0, 9, 10});
    const sconce_sprite_style style{.borders = {2, 1, 3, 4}, .tile = {4, 3}};
    const std::array sprite{
        sconce_sprite{.texture = panel, .width = 21.0F / 32, .height = 20.0F / 32}};
    const SpriteList list = stage.renderer.create_list(style);
    list.update(0, sprite);
    const Picture expected = Picture::drawn(21, 20, [&](int x, int y) {
        return art.at(sliced(x, 21, 9, 2, 3), sliced(y, 20, 10, 1, 4));
    });

    CHECK(
        difference(stage.render({21, 20}, {}, [&](const View& view) { view.draw(sprite, style); }),
                   expected) <= 1);
    CHECK(difference(stage.render({21, 20}, {}, [&](const View& view) { view.draw(list); }),
                     expected) <= 1);
}

TEST_CASE(
    "a stretched middle takes no colour from its borders, and borders that do not fit shrink") {
    Stage stage(GENERATE(from_range(apis)));
    const auto stripe = [](bool middle) {
        return middle ? Rgba{0, 255, 0, 255} : Rgba{255, 0, 0, 255};
    };
    const Texture bar =
        stage.texture(Picture::drawn(9, 1, [&](int x, int) { return stripe(x == 4); }),
                      {.flags = SCONCE_TEXTURE_NO_MIPS});
    const auto at_width = [&](uint32_t width) {
        return stage.render({width, 1}, {}, [&](const View& view) {
            view.draw({.texture = bar, .width = static_cast<float>(width) / 32},
                      {.borders = {4, 0, 4, 0}});
        });
    };

    CHECK(difference(at_width(100), Picture::drawn(100, 1, [&](int x, int) {
                         return stripe(x >= 4 && x < 96);
                     })) <= 1);
    CHECK(difference(at_width(4), Picture::filled(4, 1, stripe(false))) <= 1);
}

TEST_CASE("a tiled sprite equals its tiles side by side, normals included") {
    Stage stage(GENERATE(from_range(apis)));
    Random random(2);
    const Texture tile = stage.surface(opaque_noise(random, 16, 16), dome_normals(16));
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const float zoom = GENERATE(16.0F, 32.0F, 96.0F);
    const auto render = [&](const std::function<void(const View&)>& submit) {
        return stage.render({static_cast<uint32_t>(2 * zoom), static_cast<uint32_t>(zoom)},
                            {.zoom = zoom}, [&](const View& view) {
                                view.set_environment({.ambient_intensity = 0.1F});
                                view.light({.x = 1, .y = 1});
                                submit(view);
                            });
    };

    const Picture tiled = render([&](const View& view) {
        view.draw({.texture = tile, .width = 2, .height = 1}, {.material = lit, .tile = {4, 2}});
    });
    const Picture apart = render([&](const View& view) {
        for (int index = 0; index < 8; ++index) {
            view.draw({.texture = tile,
                       .x = static_cast<float>(index % 4) / 2 - 0.75F,
                       .y = index < 4 ? -0.25F : 0.25F},
                      {.material = lit});
        }
    });

    CHECK(difference(tiled, apart) <= 1);
}

TEST_CASE("a mesh of a quad equals the sprite, turned, mirrored, shrunk and lit") {
    Stage stage(GENERATE(from_range(apis)));
    const Texture texture =
        stage.surface(Picture::drawn(64, 64,
                                     [](int x, int y) {
                                         return Rgba{4 * x, 4 * y, 255 * (x % 2), 255};
                                     }),
                      dome_normals(64));
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const float width = GENERATE(4.0F, -4.0F, 1.0F);
    const float angle = 0.4F;
    sconce_mesh2d mesh = quad(texture);
    const std::array matrix{width * std::cos(angle), width * std::sin(angle), -3 * std::sin(angle),
                            3 * std::cos(angle)};
    std::copy(matrix.begin(), matrix.end(), mesh.transform);
    const auto render = [&](const std::function<void(const View&)>& submit) {
        return stage.render({16, 16}, {}, [&](const View& view) {
            view.set_environment({.ambient_intensity = 0.1F});
            view.light({.x = 1, .y = 1, .height = 0.5F});
            submit(view);
        });
    };

    const Picture as_mesh = render([&](const View& view) {
        view.draw_meshes({&mesh, 1}, {.material = lit});
    });
    CHECK(stage.stats.triangles == 2);
    CHECK(stage.stats.sprites == 0);
    CHECK(difference(as_mesh, render([&](const View& view) {
                         view.draw(
                             {.texture = texture, .width = width, .height = 3, .rotation = angle},
                             {.material = lit});
                     })) <= 2);
}

TEST_CASE("a mesh's colours blend in linear light, and its coordinates follow the texture's wrap") {
    Stage stage(GENERATE(from_range(apis)));
    const bool repeats = GENERATE(false, true);
    const Texture texture =
        stage.texture(Picture::drawn(2, 1,
                                     [](int x, int) {
                                         return Rgba{255, 255 * x, 0, 255};
                                     }),
                      {.filter = SCONCE_FILTER_NEAREST, .wrap = repeats ? 1U : 0U});
    const std::array<float, 8> wide{-1, 1, 3, 1, -1, 0, 3, 0};
    const std::array<float, 16> colors{0, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1};
    sconce_mesh2d mesh = quad(texture);
    mesh.uvs = wide.data();
    mesh.colors = colors.data();

    const Picture picture = stage.render({8, 8}, {.zoom = 8}, [&](const View& view) {
        view.draw_meshes({&mesh, 1});
    });

    CHECK(difference(picture, Picture::drawn(8, 8, [&](int x, int) {
                         return Rgba{encode_srgb((x + 0.5) / 8),
                                     (repeats ? x % 2 == 1 : x >= 3) ? 255 : 0, 0, 255};
                     })) <= 1);
}

TEST_CASE("a bad mesh, or a material outside the domain, is refused") {
    Stage stage;
    const Material sprites_only =
        stage.shader("#pragma domain sprite\nvoid fragment() { sconce_out = vec4(1.0); }");
    std::array meshes{quad({}), quad({})};

    const Picture picture = stage.render({1, 1}, {}, [&](const View& view) {
        CHECK_THROWS(view.draw_meshes(meshes, {.material = sprites_only}));
        meshes[1].vertex_count = 3;
        CHECK_THROWS(view.draw_meshes(meshes));
        CHECK_THROWS(view.draw(sconce_sprite{}, {.tile = {0, 1}}));
    });

    CHECK(stage.take_codes() == "SHD023 SCN022 PLG010");
    CHECK(picture.at(0, 0) == Rgba{0, 0, 0, 255});
}

TEST_CASE("a scene's meshes and sprites take turns in one draw, and borders grow with their node") {
    Stage stage;
    const Scratch scratch;
    scratch.write("bar.png", Picture::drawn(3, 1, [](int x, int) {
                                 return Rgba{x == 1 ? 0 : 255, 255, 255, 255};
                             }).png());

    const Picture picture = stage.render_scene({8, 2}, scratch.write("a.scene", R"({"nodes": [
        {"components": {"Camera2D": {}}},
        {"components": {"Sprite": {"tint": "#ff0000"}}},
        {"position": [0, -1], "components": {"Mesh2D": {"positions": [[-9, 1], [9, 1], [0, 9]], "colors": ["#0000ff", "#0000ff", "#0000ff"]}}},
        {"scale": [2, 1], "components": {"Sprite": {"texture": "bar.png", "size": [0.125, 1], "origin": [0.5, 1], "borders": [1, 0, 1, 0]}}},
        {"name": "Torn", "components": {"Mesh2D": {"positions": [0, 0, 1, 0, 0, 1], "indices": [0, 1, 3]}}}]})"));

    CHECK(stage.stats.draw_calls == 1);
    CHECK(difference(picture, Picture::drawn(8, 2, [](int x, int y) {
                         return y == 0 ? Rgba{0, 0, 255, 255}
                                       : Rgba{x < 2 || x >= 6 ? 255 : 0, 255, 255, 255};
                     })) <= 1);
    const Problem problem = stage.take_one();
    CHECK(problem.origin.node == "Torn");
    CHECK(problem.origin.line == 6);
}
