#include "reference.hpp"
#include "walls.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

/// The widest that a bin is, at the default resolution, with a little to spare.
constexpr double one_bin = 8.2 / 1024;

/// The most that a byte is above `brightest`, and below `darkest`.
std::pair<int, int> excess(const Picture& picture, const Picture& brightest,
                           const Picture& darkest) {
    std::pair<int, int> most;
    for (size_t at = 0; at < picture.pixels.size(); ++at) {
        most.first = std::max(most.first, picture.pixels[at] - brightest.pixels[at]);
        most.second = std::max(most.second, darkest.pixels[at] - picture.pixels[at]);
    }
    return most;
}

/// The pixels, at places that are chosen, that have any light.
int lit_pixels(const Room& room, const Picture& picture, const std::function<bool(Place)>& chosen) {
    int count = 0;
    for (int at = 0; at < picture.width * picture.height; ++at) {
        const auto [row, column] = std::div(at, picture.width);
        count += chosen(room.place_of(column, row)) && picture.at(column, row) != black ? 1 : 0;
    }
    return count;
}

bool within(Place place, double reach) {
    return std::abs(place.real()) < reach && std::abs(place.imag()) < reach;
}

} // namespace

TEST_CASE("random scenes with shadows match the plain sum, and err only toward dark at an edge") {
    const auto [api, flags] = GENERATE(table<uint32_t, uint32_t>(
        {{SCONCE_API_GL, 0}, {SCONCE_API_GLES, 0}, {SCONCE_API_GL, SCONCE_DEVICE_PLAIN}}));
    Stage stage(api, flags);
    Random random(1 + api + flags);
    const Picture color = Picture::filled(128, 128, {250, 230, 210, 255});
    const Picture normals = dome_normals(128);
    const Texture floor = stage.surface(color, normals);

    for (int scene = 0; scene < 3; ++scene) {
        Room room(stage);
        room.floor = floor;
        furnish(room, random, 5, 14);
        const auto plainly = [&](double band) {
            return lit_plainly(color, normals, 0, room.lights,
                               [&](auto& light, double x, double y) {
                                   return visibility(room.walls, light, {x, y}, band);
                               });
        };

        const Picture picture = room.draw();
        const auto [too_bright, too_dark] = excess(picture, plainly(0), plainly(one_bin));

        CAPTURE(scene);
        CHECK(too_bright <= 2);
        CHECK(too_dark <= 2);
        CHECK(difference(picture, lit_plainly(color, normals, 0, room.lights)) > 30);
    }
}

TEST_CASE("no light passes ten touching squares, along a seam or across a corner") {
    Stage stage(GENERATE(from_range(apis)));
    Room room(stage);
    room.environment.shadow_resolution = GENERATE(64U, 2048U);
    for (int index = 0; index < 10; ++index) {
        room.walls.push_back(Wall::box(0, -79.5F + 16.0F * static_cast<float>(index), 16, 16));
    }

    for (const sconce_light2d& light :
         {flood(-20, 0.5F), flood(-20, 20.5F), flood(-0.01F, 16.5F)}) {
        room.lights = {light};
        const Picture picture = room.draw();

        CHECK(lit_pixels(room, picture, [](Place place) { return place.real() > 0; }) == 0);
        CHECK(lit_pixels(room, picture, [](Place place) { return place.real() < 0; }) > 60 * 128);
    }
}

TEST_CASE("no light passes where squares meet only at their corners, or a wall has no thickness") {
    Stage stage;
    Room room(stage);
    room.lights = {flood(20.5F, -20.5F)};
    for (int step = -10; step < 10; ++step) {
        const float at = 8.0F * static_cast<float>(step);
        room.walls.push_back(Wall::box(at, at, 8, 8));
    }
    if (GENERATE(false, true)) {
        room.walls = {{{{-300, -300}, {0, 0}, {3, 3}, {300, 300}}, SCONCE_OCCLUDER2D_CHAIN}};
    }

    const Picture picture = room.draw();

    CHECK(lit_pixels(room, picture, [](Place at) { return at.imag() >= at.real(); }) == 0);
    CHECK(picture.at(100, 100) == white);
}

TEST_CASE("selfShadow decides only a polygon's inside, whichever way it winds") {
    Stage stage(GENERATE(from_range(apis)));
    Room room(stage);
    room.lights = {flood(-50, 3)};
    const Wall cup{
        {{-20, -20}, {20, -20}, {20, 20}, {10, 20}, {10, -10}, {-10, -10}, {-10, 20}, {-20, 20}}};
    room.walls = {GENERATE_COPY(Wall::box(-20, -20, 40, 40), cup)};
    if (GENERATE(false, true)) {
        std::reverse(room.walls[0].points.begin(), room.walls[0].points.end());
    }
    const Picture dark_inside = room.draw();
    room.walls[0].flags = SCONCE_OCCLUDER2D_NO_SELF_SHADOW;
    const Picture lit_inside = room.draw();

    const auto inside = [&](Place place) { return room.walls[0].spares(place, 0); };
    const auto behind = [&](Place place) {
        return !inside(place) && visibility(room.walls, room.lights[0], place) == 0;
    };
    CHECK(lit_pixels(room, dark_inside, inside) == 0);
    CHECK(lit_pixels(room, lit_inside, inside) >=
          lit_pixels(room, Picture::filled(128, 128, white), inside) - 2);
    CHECK(lit_pixels(room, dark_inside, behind) == 0);
    CHECK(lit_pixels(room, lit_inside, behind) == 0);

    room.walls.push_back(Wall::box(-40, -60, 2, 120));
    CHECK(lit_pixels(room, room.draw(), inside) == 0);
}

TEST_CASE("a light that moves onto an edge, a corner and the centre of a square stays sane") {
    Stage stage(GENERATE(from_range(apis)));
    Room room(stage);
    room.walls = {Wall::box(-20.5F, -20.5F, 41, 41)};
    room.environment = {.ambient_intensity = 0.2F, .mode = SCONCE_MODE_HDR};
    const float softness = GENERATE(0.0F, 0.25F);
    const auto with_light_at = [&](float x, float y) {
        room.lights = {flood(x, y)};
        room.lights[0].softness = softness;
        return room.draw();
    };

    // What is not a number would show as black, or as full light where there is none.
    const Picture ambient = Picture::filled(128, 128, {124, 124, 124, 255});
    for (const Picture& picture : {with_light_at(-40, 0.5F), with_light_at(-20.5F, 0.5F),
                                   with_light_at(-20.5F, -20.5F), with_light_at(0.5F, 0.5F)}) {
        CHECK(excess(picture, picture, ambient).second <= 1);
        CHECK(difference(picture.at(110, 50), ambient.at(0, 0)) <= 1);
    }

    room.environment = {.ambient_intensity = 0};
    const Picture shut_in = with_light_at(0.5F, 0.5F);
    CHECK(lit_pixels(room, shut_in, [](Place place) { return !within(place, 21); }) == 0);
    CHECK(lit_pixels(room, shut_in, [](Place place) { return within(place, 20); }) == 40 * 40);
}

TEST_CASE("a cull mode names edges by how they run around the light in the world") {
    Stage stage;
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const std::array<float, 4> upward{1, -1, 1, 1};
    const auto is_lit = [&](uint32_t cull_mode, float y_scale) {
        return stage
                   .render({1, 1}, {.x = 2},
                           [&](const View& view) {
                               view.set_environment({.ambient_intensity = 0});
                               view.light(flood(0, 0));
                               view.occlude({.flags = SCONCE_OCCLUDER2D_CHAIN,
                                             .transform = {1, 0, 0, y_scale, 0, 0},
                                             .cull_mode = cull_mode,
                                             .points = upward.data(),
                                             .point_count = 2});
                               view.draw({.x = 2}, {.material = lit});
                           })
                   .at(0, 0) == white;
    };

    CHECK(is_lit(SCONCE_CULL_COUNTER_CLOCKWISE, 1));
    CHECK(!is_lit(SCONCE_CULL_CLOCKWISE, 1));
    CHECK(is_lit(SCONCE_CULL_CLOCKWISE, -1));
    CHECK(!is_lit(SCONCE_CULL_NONE, -1));
}

TEST_CASE("softness blurs a shadow smoothly, and by no more than its radius") {
    Stage stage(GENERATE(from_range(apis)));
    Room room(stage);
    const float radius = GENERATE(3.0F, 12.0F);
    room.lights = {flood(-60, 0)};
    room.lights[0].softness = radius;
    room.environment.shadow_resolution = 2048;
    room.walls = {Wall::box(-30, -500, 600, 500)};

    // The shadow is the quarter of the plane below and to the right of (-30, 0).
    const Picture picture = room.draw();
    int steepest = 0;
    for (int at = 128; at < 128 * 128; ++at) {
        const auto [row, column] = std::div(at, 128);
        const Place place = room.place_of(column, row);
        const double depth = std::min(place.real() + 30, -place.imag());
        if (std::abs(depth) > radius + 1) {
            REQUIRE(picture.at(column, row) == (depth > 0 ? black : white));
        }
        const double step = picture.linear(column, row - 1) - picture.linear(column, row);
        steepest = std::max(steepest, static_cast<int>(std::abs(step) * 100));
    }
    CHECK(steepest < 130.0 / radius);
    CHECK((picture.linear(100, 63) + picture.linear(100, 64)) / 2 == Approx(0.5).margin(0.15));
}

TEST_CASE("under a soft light too, selfShadow decides only a polygon's inside") {
    Stage stage;
    Room room(stage);
    room.lights = {flood(-60, 7)};
    room.lights[0].softness = 6;
    room.walls = {Wall::box(-20, -20, 40, 40)};
    const Picture shaded = room.draw();
    room.walls[0].flags = SCONCE_OCCLUDER2D_NO_SELF_SHADOW;

    const Picture expected = Picture::drawn(128, 128, [&](int column, int row) {
        return within(room.place_of(column, row), 20) ? white : shaded.at(column, row);
    });

    CHECK(difference(room.draw(), expected) == 0);
    CHECK(shaded.at(64, 64) == black);
}

TEST_CASE("where polygons that are out of their own shadows overlap, the near parts are lit") {
    Stage stage;
    Room room(stage);
    room.lights = {flood(-60, 0)};
    room.lights[0].softness = GENERATE(0.0F, 2.0F);
    for (const float x : {-30.0F, -20.0F, -10.0F}) {
        room.walls.push_back({{{x, -30}, {x + 40, -30}, {x + 35, 0}, {x + 40, 30}, {x, 30}},
                              SCONCE_OCCLUDER2D_NO_SELF_SHADOW});
    }
    std::rotate(room.walls.begin(), room.walls.begin() + GENERATE(0, 1, 2), room.walls.end());

    const Picture picture = room.draw();

    CHECK(picture.at(64, 64) == white);
    CHECK(picture.at(74, 64) == black);
}

TEST_CASE("a soft shadow is smooth where one bin is wider than its radius") {
    Stage stage;
    Room room(stage);
    room.lights = {flood(-3000, 0)};
    room.lights[0].range = 4000;
    room.lights[0].softness = 6;
    room.walls = {Wall::box(0, -500, 600, 1000)};

    const Picture picture = room.draw();

    for (int row = 0; row < 128; ++row) {
        REQUIRE(picture.linear(66, row) == Approx(picture.linear(66, 0)).margin(0.01));
    }
    CHECK(picture.linear(66, 0) == Approx(0.23).margin(0.05));
}

TEST_CASE("lights share outlines, and polygons past that budget only err toward dark") {
    Stage stage;
    Room room(stage);
    const size_t count = GENERATE(4096U, 4097U);
    room.lights = {flood(-50, 3), flood(-50, 4)};
    const Wall cup{{{-9, -9}, {9, -9}, {9, 9}, {5, 9}, {5, -5}, {-5, -5}, {-5, 9}, {-9, 9}},
                   SCONCE_OCCLUDER2D_NO_SELF_SHADOW};
    room.walls.assign(count, cup);
    for (size_t index = 0; index + 1 < count; ++index) {
        for (Vec2& point : room.walls[index].points) {
            point[0] -= 200 + static_cast<float>(index) / 64;
        }
    }

    const Picture picture = room.draw();

    CHECK(picture.at(57, 60) == white);
    CHECK(picture.at(71, 60) == (count == 4096 ? white : black));
    CHECK(stage.take_codes() == (count == 4096 ? "" : "LGT008"));
}

TEST_CASE("ReceiveShadows and the shadows display follow visibility") {
    Stage stage;
    Room room(stage);
    room.lights = {flood(-60, 0)};
    room.walls = {Wall::box(0, -10, 5, 20)};
    const Picture shaded = room.draw();

    room.lights[0].intensity = 0.1F;
    room.environment.exposure = 0.5F;
    room.view.set_debug("shadows");
    CHECK(difference(room.draw(), shaded) == 0);
    CHECK(shaded.at(100, 64) == black);

    room.lit = stage.renderer.create_material(
        R"({"shader": "builtin:Lit", "parameters": {"ReceiveShadows": false}})");
    CHECK(difference(room.draw(), Picture::filled(128, 128, white)) == 0);
}

TEST_CASE("a light whose shadow does not fit is left out, and never shines through a wall") {
    Stage stage;
    Room room(stage);
    room.walls = {Wall::box(0, -500, 5, 1000)};
    room.lights = {flood(-30, 0), flood(30, 0)};
    room.lights[0].priority = 1;
    std::string limit = "shadowBudget is 1";
    if (GENERATE(false, true)) {
        room.environment.shadow_budget = 1;
    } else {
        room.lights[1].x = 100;
        room.walls.resize(SCONCE_MAX_OCCLUDERS2D, Wall::box(-9000, 0, 1, 1));
        room.walls.push_back(Wall::box(450, 0, 1, 1));
        limit = "65536";
    }

    const Picture picture = room.draw();

    CHECK(picture.at(10, 64) == white);
    CHECK(picture.at(120, 64) == black);
    CHECK(room.stats.shadows_omitted == 1);
    CHECK(room.stats.lights == 1);
    const Problem problem = stage.take_one();
    CHECK(problem.code == "LGT008");
    CHECK_THAT(problem.message, Catch::Contains(limit));
}

TEST_CASE("a host's invalid occluder is left out, reported once, and cleared when it is mended") {
    Stage stage;
    const View view = stage.renderer.create_view({1, 1});
    const auto& lights = stage.service<sconce_lights2d>();
    const Wall square = Wall::box(0, 0, 1, 1);
    const auto submit = [&](const sconce_occluder2d& occluder) {
        view.begin();
        const auto status =
            lights.submit_occluders(lights.self, view, &occluder, 1, sizeof occluder);
        view.end();
        return status;
    };
    const auto [faulty, code] = GENERATE_REF(table<sconce_occluder2d, std::string>({
        {{.point_count = 4}, "LGT004"},
        {{.cull_mode = 3}, "LGT004"},
        {{.transform = {0, 0, 0, 1, 0, 0}}, "LGT007"},
        {{.transform = {1, 0, 0, 1, NAN, 0}}, "LGT007"},
    }));
    sconce_occluder2d occluder = faulty;
    if (occluder.point_count == 0) {
        occluder.points = square.points[0].data();
        occluder.point_count = 4;
    }

    CHECK(submit(occluder) == SCONCE_INVALID);
    CHECK(submit(occluder) == SCONCE_INVALID);
    CHECK(submit(square.occluder()) == SCONCE_OK);
    CHECK(stage.take_codes() == code + " -" + code);
}

TEST_CASE("4,096 lights, 256 of them with shadows among 10,000 occluders, match the plain sum") {
    Stage stage;
    Random random(7);
    Room room(stage, 256);
    room.environment = {.ambient_intensity = 0, .shadow_budget = 256, .max_lights = 4096};
    for (uint64_t id = 0; id < 4096; ++id) {
        const bool shadowed = id % 16 == 0;
        room.lights.push_back({.id = id,
                               .x = random.between(-128, 128),
                               .y = random.between(-128, 128),
                               .height = 4,
                               .intensity = shadowed ? 1 : 0.1F,
                               .range = shadowed ? 12.0F : 5.0F,
                               .flags = shadowed ? SCONCE_LIGHT2D_SHADOWS : 0});
    }
    for (int count = 0; count < 10000; ++count) {
        room.walls.push_back(Wall::box(random.between(-200, 200), random.between(-200, 200), 1, 1));
    }

    std::vector<std::vector<Wall>> near(room.lights.size());
    for (size_t id = 0; id < near.size(); id += 16) {
        const Place light{room.lights[id].x, room.lights[id].y};
        std::copy_if(room.walls.begin(), room.walls.end(), std::back_inserter(near[id]),
                     [&](const Wall& wall) { return std::norm(wall.at(0) - light) < 14 * 14; });
    }
    const auto plainly = [&](double band) {
        return lit_plainly(Picture::filled(256, 256, white),
                           Picture::filled(256, 256, {128, 128, 255}), 0, room.lights,
                           [&](auto& light, double x, double y) {
                               return visibility(near[light.id], light, {x, y}, band);
                           });
    };

    const auto [too_bright, too_dark] = excess(room.draw(), plainly(0), plainly(one_bin));

    CHECK(too_bright <= 2);
    CHECK(too_dark <= 2);
    CHECK(room.stats.lights == 4096);
    CHECK(room.stats.shadows_rebuilt == 256);
    CHECK(stage.take_codes().empty());
}
