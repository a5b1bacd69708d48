#include "support/stage.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

/// A small square of that brightness in the middle of a black picture.
Picture with_bloom(Stage& stage, float brightness,
                   const std::vector<sconce_named_value>& values = {},
                   const sconce_output& output = {}, Size size = {201, 191}) {
    const Material bloom = stage.renderer.load_material("builtin:Bloom");
    return stage.render(size, pixel_camera, [&](const View& view) {
        view.set_output(output);
        view.add_effect(bloom, values);
        view.draw({.width = 7, .height = 7, .tint = {brightness, brightness / 2, 0, 1}});
    });
}

/// The light outside the square: how much, and its mean place and distance from the middle.
struct Glow {
    double energy = 0;
    double x = 0;
    double y = 0;
    double reach = 0;

    explicit Glow(const Picture& picture) {
        for (int at = 0; at < picture.width * picture.height; ++at) {
            const auto [row, column] = std::div(at, picture.width);
            const int across = column - picture.width / 2;
            const int down = row - picture.height / 2;
            const double light =
                std::max(std::abs(across), std::abs(down)) > 3 ? picture.linear(column, row) : 0;
            energy += light;
            x += light * across;
            y += light * down;
            reach += light * std::hypot(across, down);
        }
        for (double* mean : {&x, &y, &reach}) {
            *mean /= std::max(energy, 1e-9);
        }
    }
};

} // namespace

TEST_CASE("light at or below the threshold does not glow") {
    Stage stage(GENERATE(from_range(apis)));

    CHECK(Glow(with_bloom(stage, 1)).energy == 0);
    CHECK(Glow(with_bloom(stage, 3, {{Value(3.0), "Threshold"}})).energy == 0);
    CHECK(stage.stats.hdr_cameras == 1);
    CHECK(Glow(with_bloom(stage, 3, {}, {.mode = SCONCE_MODE_LDR})).energy == 0);
}

TEST_CASE(
    "the glow is centred, keeps its hue, and holds Intensity times the light above the threshold") {
    Stage stage(GENERATE(from_range(apis)));

    const Picture picture = with_bloom(
        stage, 9, {{Value(0.25), "Intensity"}, {Value(2.0), "Radius"}}, {.exposure = 0.09F});

    double energy = 0;
    for (int at = 0; at < picture.width * picture.height; ++at) {
        energy += picture.linear(at % picture.width, at / picture.width) / 0.09;
    }
    CHECK(energy - 49 * 9 == Approx(0.25 * 49 * (9 - 1)).epsilon(0.2));
    CHECK(std::hypot(Glow(picture).x, Glow(picture).y) < 1);
    CHECK(picture.linear(105, 95, 1) == Approx(picture.linear(105, 95) / 2).epsilon(0.1));
    CHECK(picture.at(105, 95)[2] == 0);
}

TEST_CASE("the glow widens with Radius and with the picture") {
    Stage stage;
    double reach = 0;
    for (const double radius : {0.2, 0.5, 1.0, 1.3, 2.0, 4.0}) {
        const double wider = Glow(with_bloom(stage, 4, {{Value(radius), "Radius"}})).reach;
        CHECK(wider > std::exchange(reach, wider));
    }

    CHECK(Glow(with_bloom(stage, 4, {}, {}, {201, 383})).reach ==
          Approx(Glow(with_bloom(stage, 4, {{Value(2.0), "Radius"}})).reach).epsilon(0.1));
}

TEST_CASE("bloom takes any size, radius and brightness") {
    Stage stage(GENERATE(from_range(apis)));

    CHECK(with_bloom(stage, 1e30F, {{Value(1e30), "Radius"}}, {}, {1, 1}).at(0, 0) == yellow);
    CHECK(with_bloom(stage, 1e30F, {{Value(-1.0), "Radius"}}).at(0, 0) == black);
    CHECK(stage.take_codes().empty());
}

TEST_CASE("an effect whose pass is absent is refused by name") {
    Stage stage(SCONCE_API_GL, 0, {.without = {"bloom"}});
    const Material effect =
        stage.shader("#pragma domain post\n#pragma needs bloom\nvoid fragment() {}");

    stage.render({1, 1}, {}, [&](const View& view) { CHECK_THROWS(view.add_effect(effect)); });

    CHECK_THAT(stage.take_one().message, Catch::Contains("'bloom'"));
}
