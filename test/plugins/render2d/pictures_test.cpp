#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cmath>
#include <numbers>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

/// Red and green above, blue and white below.
Picture quadrants() {
    return Picture::drawn(2, 2, [](int x, int y) {
        return std::array{red, green, blue, white}[y * 2 + x];
    });
}

} // namespace

TEST_CASE("all 256 greys come back within 1, and the darkest stay distinct") {
    Stage stage(GENERATE(from_range(apis)));
    const Material material =
        stage.renderer.load_material(GENERATE("builtin:Unlit", "builtin:Lit"));
    const Picture greys = Picture::drawn(256, 1, [](int x, int) { return Rgba{x, x, x, 255}; });
    const Texture texture = stage.texture(greys);

    const Picture picture = stage.render({256, 1}, {}, [&](const View& view) {
        view.draw({.texture = texture}, {.material = material});
    });

    CHECK(difference(picture, greys) <= 1);
    for (int grey = 1; grey <= 12; ++grey) {
        CHECK(picture.at(grey, 0)[0] > picture.at(grey - 1, 0)[0]);
    }
}

TEST_CASE("a wide picture of harsh contrasts is exact when drawn texel for pixel") {
    Stage stage(GENERATE(from_range(apis)));
    const int width = GENERATE(1001, 3900, 5001);
    Random random(1);
    const Picture harsh = Picture::drawn(width, 9, [&](int, int) {
        return Rgba{255 * random.below(2), random.below(256), 255 * random.below(2), 255};
    });
    const Texture texture = stage.texture(harsh);

    const Picture picture =
        stage.render({static_cast<uint32_t>(width), 9}, {},
                     [&](const View& view) { view.draw({.texture = texture}); });

    CHECK(difference(picture, harsh) <= 1);
}

TEST_CASE("white at half opacity over black is sRGB 188") {
    Stage stage(GENERATE(from_range(apis)));

    const Picture picture = stage.render({4, 4}, {}, [](const View& view) {
        view.draw({.tint = {1, 1, 1, 0.5F}});
    });

    CHECK(difference(picture.at(1, 1), {188, 188, 188, 255}) <= 1);
}

TEST_CASE("a translucent picture is read with straight alpha") {
    Stage stage(GENERATE(from_range(apis)));
    const Texture texture = stage.texture(Picture::filled(4, 4, {200, 100, 50, 128}));

    const Picture picture = stage.render({8, 4}, {.clear = {1, 1, 1, 0}}, [&](const View& view) {
        view.draw({.texture = texture});
    });

    CHECK(difference(picture.at(4, 2), {200, 100, 50, 128}) <= 1);
    CHECK(picture.at(0, 0) == Rgba{0, 0, 0, 0});
}

TEST_CASE("a white disc on transparent black leaves white white") {
    Stage stage(GENERATE(from_range(apis)));
    const float scale = GENERATE(4.0F, 0.25F);
    const Texture disc = stage.texture(Picture::drawn(32, 32, [](int x, int y) {
        return std::hypot(x - 15.5, y - 15.5) < 14 ? white : Rgba{0, 0, 0, 0};
    }));
    const auto draw = [&](const View& view) {
        view.draw({.texture = disc, .width = scale, .height = scale, .rotation = quarter_turn / 3});
    };

    CHECK(difference(stage.render({160, 160}, {.clear = {1, 1, 1, 1}}, draw),
                     Picture::filled(160, 160, white)) <= 1);
    CHECK(stage.render({160, 160}, {}, draw).at(80, 80)[0] > 250);
}

TEST_CASE("over black, a blended row and an additive row match") {
    Stage stage(GENERATE(from_range(apis)));
    const Material additive =
        stage.renderer.create_material(R"({"shader": "builtin:Unlit", "blend": "additive"})");

    const Picture picture =
        stage.render({11, 2}, {.x = 5, .y = 0.5F, .zoom = 1}, [&](const View& view) {
            for (int step = 0; step <= 10; ++step) {
                const auto x = static_cast<float>(step);
                view.draw({.x = x, .y = 1, .tint = {1, 1, 1, x / 10}});
                view.draw({.x = x, .y = 0, .tint = {1, 1, 1, x / 10}}, {.material = additive});
            }
        });

    for (int step = 0; step <= 10; ++step) {
        CHECK(picture.at(step, 0) == picture.at(step, 1));
        CHECK(std::abs(picture.at(step, 0)[0] - encode_srgb(step / 10.0)) <= 1);
    }
}

TEST_CASE("additive blending leaves the destination's alpha as it is") {
    Stage stage(GENERATE(from_range(apis)));
    const Material additive =
        stage.renderer.create_material(R"({"shader": "builtin:Unlit", "blend": "additive"})");

    const Picture picture = stage.render({2, 2}, {.clear = {0, 0, 0, 0.5F}}, [&](const View& view) {
        view.draw({.tint = {0.25F, 0.25F, 0.25F, 1}}, {.material = additive});
    });

    CHECK(difference(picture.at(0, 0), {188, 188, 188, 128}) <= 1);
}

TEST_CASE("tiles of a green frame between red ones show no red and no gaps") {
    Stage stage(GENERATE(from_range(apis)));
    const uint32_t filter = GENERATE(SCONCE_SPRITE_LINEAR, SCONCE_SPRITE_NEAREST);
    const float zoom = GENERATE(1.37F, 0.37F, 0.11F);
    const Texture sheet =
        stage.texture(Picture::drawn(48, 16, [](int x, int) { return x / 16 == 1 ? green : red; }));
    const Texture frame = sheet.frame({16, 0, 16, 16});
    const Texture neighbour = sheet.frame({0, 0, 16, 16});

    std::vector<sconce_sprite> tiles{{.texture = neighbour, .x = 1000}};
    for (int tile = 0; tile < 64; ++tile) {
        const auto [row, column] = std::div(tile, 8);
        tiles.push_back({.flags = filter,
                         .texture = frame,
                         .x = static_cast<float>(column) / 2 - 1.75F,
                         .y = static_cast<float>(row) / 2 - 1.75F});
    }

    const int side = static_cast<int>(80 * zoom);
    Random random(7);
    for (int pan = 0; pan < 12; ++pan) {
        const sconce_camera camera{.x = random.between(0, 1) / 32,
                                   .y = static_cast<float>(pan) / 8 / 32,
                                   .rotation = pan % 3 == 2 ? random.between(0, 7) : 0,
                                   .zoom = 32 * zoom};
        const Picture picture =
            stage.render({static_cast<uint32_t>(side), static_cast<uint32_t>(side)}, camera,
                         [&](const View& view) { view.draw(tiles); });
        REQUIRE(difference(picture, Picture::filled(side, side, green)) == 0);
    }
}

TEST_CASE("a shrunk checker is the mean of its light") {
    Stage stage(GENERATE(from_range(apis)));
    const int side = GENERATE(64, 2600);
    const Texture checker = stage.texture(
        Picture::drawn(side, side, [](int x, int y) { return (x + y) % 2 == 0 ? white : black; }));

    const Picture picture =
        stage.render({8, 8}, {.x = 0.003F, .zoom = 32 / 3.0F},
                     [&](const View& view) { view.draw({.texture = checker}); });

    CHECK(difference(picture, Picture::filled(8, 8, {188, 188, 188, 255})) <= 1);
}

TEST_CASE("flips, negative sizes and rotation move the picture as they say") {
    Stage stage(GENERATE(from_range(apis)));
    const Texture texture = stage.texture(quadrants(), {.filter = SCONCE_FILTER_NEAREST});
    const auto top_row = [&](sconce_sprite sprite) {
        sprite.texture = texture;
        const Picture picture =
            stage.render({4, 4}, {.zoom = 64}, [&](const View& view) { view.draw(sprite); });
        return std::array{picture.at(1, 1), picture.at(2, 1)};
    };

    CHECK(top_row({}) == std::array{red, green});
    CHECK(top_row({.flags = SCONCE_SPRITE_FLIP_X}) == std::array{green, red});
    CHECK(top_row({.flags = SCONCE_SPRITE_FLIP_Y}) == std::array{blue, white});
    CHECK(top_row({.width = -1}) == std::array{green, red});
    CHECK(top_row({.rotation = quarter_turn}) == std::array{green, white});
    CHECK(top_row({.origin = {0, 0}}) == std::array{black, blue});
    CHECK(top_row({.flags = SCONCE_SPRITE_FLIP_X, .origin = {0, 0}}) == std::array{black, white});
}

TEST_CASE("a sprite's filter wins over its texture's") {
    Stage stage(GENERATE(from_range(apis)));
    const uint32_t own = GENERATE(0U, 1U);
    const Texture texture = stage.texture(
        Picture::drawn(2, 1, [](int x, int) { return x == 0 ? black : white; }), {.filter = own});
    const auto left_of_middle = [&](uint32_t flags) {
        return stage
            .render({8, 1}, {.zoom = 128},
                    [&](const View& view) { view.draw({.flags = flags, .texture = texture}); })
            .linear(3, 0);
    };

    CHECK(left_of_middle(SCONCE_SPRITE_NEAREST) == 0);
    CHECK(left_of_middle(SCONCE_SPRITE_LINEAR) == Approx(0.375).margin(0.01));
    CHECK(left_of_middle(0) == Approx(own == SCONCE_FILTER_NEAREST ? 0 : 0.375).margin(0.01));
}

TEST_CASE("a nearest sprite of odd size keeps every texel, though its edges cross pixel centres") {
    Stage stage(GENERATE(from_range(apis)));
    Random random(3);
    for (int side = 15; side <= 33; side += 2) {
        const Picture art = Picture::drawn(side, side, [&](int, int) {
            return Rgba{255 * random.below(2), 255 * random.below(2), 255, 255};
        });
        const Texture texture = stage.texture(art, {.filter = SCONCE_FILTER_NEAREST});
        const int place = random.below(11) - 5;

        const Picture picture = stage.render({640, 400}, {}, [&](const View& view) {
            view.draw({.texture = texture,
                       .x = static_cast<float>(place),
                       .y = static_cast<float>(place)});
        });

        const int left = 320 + 32 * place - (side + 1) / 2;
        const int top = 200 - 32 * place - (side + 1) / 2;
        CAPTURE(side, place);
        CHECK(
            difference(Picture::drawn(side, side,
                                      [&](int x, int y) { return picture.at(left + x, top + y); }),
                       art) == 0);
    }
}

TEST_CASE("order, layers and the clip rectangle choose what shows") {
    Stage stage(GENERATE(from_range(apis)));

    const Picture picture = stage.render({4, 4}, {.layers = 0b011}, [](const View& view) {
        view.draw({.tint = {0, 1, 0, 1}},
                  {.order = 1, .layers = 0b010, .clipped = 1, .clip = {0, 0, 2, 1}});
        view.draw({.tint = {1, 0, 0, 1}}, {.order = -1});
        view.draw({.tint = {0, 0, 1, 1}}, {.order = -1});
        view.draw(sconce_sprite{}, {.order = 2, .layers = 0b100});
    });

    CHECK(difference(picture, Picture::drawn(4, 4, [](int x, int y) {
                         return x < 2 && y < 1 ? green : blue;
                     })) == 0);
    CHECK(stage.stats.clip_breaks == 1);
}
