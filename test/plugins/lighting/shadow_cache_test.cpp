#include "support/allocations.hpp"
#include "walls.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

void edit(Room& room, Random& random) {
    sconce_light2d& light = room.lights[random.below(static_cast<int>(room.lights.size()))];
    Wall& wall = room.walls[random.below(static_cast<int>(room.walls.size()))];
    const std::array<std::function<void()>, 15> edits{
        [&] { light.x += random.between(-9, 9); },
        [&] { light.range = random.between(20, 140); },
        [&] { light.softness = light.softness > 0 ? 0 : 2; },
        [&] { light.flags ^= SCONCE_LIGHT2D_SHADOWS; },
        [&] { light.caster_layers ^= 1U << random.below(2); },
        [&] { room.lights.push_back(random_light(random, 80)); },
        [&] { std::swap(light, room.lights.front()); },
        [&] { wall = Wall::random(random, 80, 14); },
        [&] { wall.cull_mode = random.below(3); },
        [&] { wall.flags ^= SCONCE_OCCLUDER2D_NO_SELF_SHADOW; },
        [&] { wall.layers ^= 3; },
        [&] { std::reverse(wall.points.begin(), wall.points.end()); },
        [&] { room.walls.erase(room.walls.begin(), room.walls.begin() + (room.walls.size() > 4)); },
        [&] { room.environment.shadow_resolution = 256U << random.below(3); },
        [&] { room.camera.x = std::floor(random.between(-150, 150)); }};
    edits[random.below(edits.size())]();
}

} // namespace

TEST_CASE("cached shadows equal rebuilt ones after any sequence of edits") {
    Stage stage;
    Random random(GENERATE(1U, 2U));
    Room room(stage, 96);
    furnish(room, random, 6, 20);

    for (int step = 0; step < 80; ++step) {
        edit(room, random);
        Room fresh(stage, 96);
        fresh.camera = room.camera;
        fresh.environment = room.environment;
        fresh.lights = room.lights;
        fresh.walls = room.walls;

        CAPTURE(step);
        REQUIRE(difference(room.draw(), fresh.draw()) == 0);
    }
}

TEST_CASE("a shadow is rebuilt when its light, a caster in its range or a setting changes") {
    Stage stage;
    Room room(stage, 16);
    room.lights = {flood(0, 0), flood(1000, 0), flood(2000, 0)};
    room.walls = {Wall::box(10, 0, 5, 5), Wall::box(1010, 0, 5, 5), Wall::box(300, 300, 5, 5)};
    const auto rebuilt = [&] {
        room.draw();
        return room.stats.shadows_rebuilt;
    };

    CHECK(rebuilt() == 3);
    CHECK(room.stats.shadow_lights == 1);
    CHECK(room.stats.caster_draws == 2);

    room.camera = {.x = 1000, .rotation = 1, .zoom = 3};
    CHECK(rebuilt() == 0);
    room.lights[0].intensity = 2;
    std::swap(room.lights[0], room.lights[2]);
    std::swap(room.walls[0], room.walls[1]);
    room.walls[2] = Wall::box(290, 290, 5, 5);
    CHECK(rebuilt() == 0);

    room.walls[2] = Wall::box(280, 280, 5, 5);
    CHECK(rebuilt() == 1);
    room.lights[1].y = 1;
    CHECK(rebuilt() == 1);
    room.environment.shadow_resolution = 512;
    CHECK(rebuilt() == 3);
    CHECK(rebuilt() == 0);
}

TEST_CASE("shadows come back after the device is lost") {
    Stage stage;
    Room room(stage);
    room.lights = {flood(-60, 0)};
    room.walls = {Wall::box(0, -10, 5, 20)};
    const Picture before = room.draw();

    const auto& device = stage.service<sconce_device>();
    REQUIRE(device.close(device.self) == SCONCE_OK);

    CHECK(difference(room.draw(), before) == 0);
}

TEST_CASE("of more lights than there are rows, those in view keep right shadows") {
    Stage stage;
    Room room(stage, 32);
    room.environment.shadow_resolution = 2048;
    for (uint64_t id = 0; id < 600; ++id) {
        const float x = 1000 * static_cast<float>(id);
        room.lights.push_back(flood(x, 0));
        room.lights.back().id = id;
        room.walls.push_back(Wall::box(x + (id % 2 == 0 ? 4.0F : -6.0F), -50, 2, 100));
    }

    for (int visit = 0; visit < 610; ++visit) {
        room.camera.x = 1000 * static_cast<float>(visit % 600);
        const Picture picture = room.draw();

        REQUIRE(picture.at(visit % 2 == 0 ? 30 : 1, 16) == black);
        REQUIRE(picture.at(visit % 2 == 0 ? 1 : 30, 16) == white);
        REQUIRE(room.stats.shadows_rebuilt == 1);
    }
    room.camera.x = 1000 * 200;
    room.draw();
    CHECK(room.stats.shadows_rebuilt == 0);
}

TEST_CASE("a steady frame with moving shadows allocates nothing") {
    Stage stage;
    Random random(3);
    Room room(stage, 32);
    furnish(room, random, 40, 60);
    std::vector<sconce_occluder2d> occluders(room.walls.size());
    std::transform(room.walls.begin(), room.walls.end(), occluders.begin(),
                   std::mem_fn(&Wall::occluder));
    const auto frame = [&](float shift) {
        for (sconce_light2d& light : room.lights) {
            light.x += shift;
        }
        room.view.begin(pixel_camera);
        room.view.light(room.lights);
        room.view.occlude(occluders);
        room.view.end();
    };
    for (const float shift : {1.0F, -1.0F, 1.0F, -1.0F}) {
        frame(shift);
    }

    const size_t before = allocations();
    frame(1);
    frame(-1);

    CHECK(allocations() == before);
    CHECK(room.view.stats().shadows_rebuilt > 20);
}
