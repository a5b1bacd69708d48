// What casts a shadow and where, the budget of faces, and when one is drawn again.
#include "room.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {

TEST_CASE("no light passes a wall, and none is lost before it") {
    Room room(GENERATE(from_range(apis)));
    Random random(11);

    // A wall at x = 0 with no thickness, and seen edge on.
    room.things.push_back(placed(room.create(), room.matte, {}, {40, 40, 1}, pi / 2));
    for (int round = 0; round < 36; ++round) {
        const Vec3 place{random.between(-3, -0.1F), random.between(0.3F, 3), random.between(-2, 2)};
        const Vec3 foot{-place[0], -place[1], random.between(-1, 1)};
        const float degrees = round < 6 ? 85 : random.between(10, 85);
        room.lights = {std::array{point_at(place), spot_at(place, foot, degrees),
                                  sun_toward(foot)}[round % 3]};
        room.lighting.shadow_resolution = 128U << round % 4;

        const Picture picture = room.draw();
        CAPTURE(round);
        CHECK(brightest(picture) > 30);
        CHECK(brightest(picture, side / 2) == 0);
    }
}

TEST_CASE("a point light in a closed box lights nothing, across every seam") {
    Room room;
    Random random(5);
    room.things = {placed(room.cube, room.pbr(chalk, R"("doubleSided": true, )"), {}, {9, 9, 9}),
                   {}};
    for (int round = 0; round < 12; ++round) {
        room.camera = {.flags = SCONCE_CAMERA_3D, .eye = {1, 2, 0}, .fov = 2.4F};
        std::copy_n(anywhere(random, 1).begin(), 3, room.camera.forward);
        room.lights = {point_at(anywhere(random, 0.1F))};
        room.lights[0].intensity = 100;
        room.things[1] =
            placed(room.cube, room.flat("[0, 0, 0]"), {}, {0.5F, 0.5F, 0.5F}, random.between(0, 2));
        CHECK(brightest(room.draw()) == 0);

        room.things[1].flags = SCONCE_MESH_CASTS_NO_SHADOW;
        CHECK(brightest(room.draw()) == 255);
    }
}

TEST_CASE("a box blocks a spot of 0.5, 45 or 85 degrees") {
    Room room;
    const float degrees = GENERATE(0.5F, 45.0F, 85.0F);
    room.camera = {.flags = SCONCE_CAMERA_3D,
                   .eye = {0, 1, 0},
                   .forward = {0, -1, 0},
                   .orthographic_height = 0.5F};
    room.lights = {spot_at({0, 5, 0}, {0, -1, 0}, degrees)};
    CHECK(brightest(room.draw()) > 150);

    room.things.push_back(placed(room.cube, room.matte, {0, 2, 0}));
    CHECK(brightest(room.draw()) == 0);
}

TEST_CASE("the shadows display shows the mean visibility of the lights with shadows") {
    Room room(GENERATE(from_range(apis)));
    room.view.set_debug("shadows");
    room.things.push_back(placed(room.cube, room.matte, {0, 2, 0}));
    room.lights = {sun_toward({1, -1, 0}), {.position = {2, 1, 0}}};
    const Picture one = room.draw();
    CHECK(one.at(48, 32)[0] == 0);
    CHECK(one.at(16, 32)[0] == 255);

    room.lights.push_back(spot_at({2, 1, 0}, {0, -1, 0}, 30));
    CHECK(room.draw().at(48, 32)[0] == Approx(127.5).margin(1));
}

TEST_CASE("a bare floor looks the same with shadows as without") {
    Room room(GENERATE(from_range(apis)));
    Random random(13);
    for (int round = 0; round < 48; ++round) {
        const Vec3 place{random.between(-4, 4), std::exp(random.between(-3, 2)),
                         random.between(-4, 4)};
        const Vec3 aim{-place[0], -place[1], -place[2]};
        const float degrees = std::array{0.5F, 85.0F, random.between(1, 85), 25.0F}[round / 3 % 4];
        room.lights = {
            std::array{point_at(place), spot_at(place, aim, degrees), sun_toward(aim)}[round % 3]};
        room.lights[0].intensity = 4 / place[1];
        room.lights[0].range = round % 5 == 0 ? 10000 : 15;
        room.lighting.shadow_resolution = round % 2 == 0 ? 128 : 512;
        room.camera = {.flags = SCONCE_CAMERA_3D | SCONCE_CAMERA_ALIASED,
                       .eye = {0, 3, 5},
                       .forward = {0, -3, -5},
                       .fov = degrees < 1 && round % 3 == 1 ? 0.05F : 1.2F};

        const Picture shadowed = room.draw();
        room.lights[0].flags = 0;
        CAPTURE(round);
        CHECK(brightest(shadowed) > 30);
        CHECK(difference(shadowed, room.draw()) <= 1);
    }
}

TEST_CASE("a caster's shadow has the shape that it is drawn with") {
    Room room;
    room.camera.eye[1] = 0.5F;
    room.lights = {GENERATE(sun_toward({0, -1, 0}), spot_at({0, 9, 0}, {0, -1, 0}, 40))};
    const auto shaded = [&] {
        const Picture picture = room.draw();
        std::string marks;
        for (const float x : {-2.0F, -0.5F, 0.5F, 2.0F}) {
            marks += floor_at(picture, x, 0) == 0 ? '#' : '.';
        }
        return marks;
    };
    REQUIRE(shaded() == "....");

    SECTION("skinned and morphed") {
        const std::array<uint16_t, 16> joints{};
        const std::array<float, 16> shares{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
        const std::array<float, 12> leftward{-2, 0, 0, -2, 0, 0};
        sconce_mesh_desc desc = square_desc;
        desc.joints = joints.data();
        desc.weights = shares.data();
        desc.morph_count = 1;
        desc.morph_positions = leftward.data();
        sconce_mesh_instance& roof = room.add_roof(room.create(desc), room.matte, 1);

        std::array<float, 16> pose{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        float weight = 0;
        roof.joints = pose.data();
        roof.weights = &weight;
        roof.joint_count = roof.weight_count = 1;
        CHECK(shaded() == ".##.");
        pose[12] = 2;
        CHECK(shaded() == "...#");
        weight = 1;
        CHECK(shaded() == ".###");
    }
    SECTION("masked, and not at all if it is blended") {
        room.files.write("half.png", Picture::drawn(16, 1, [](int x, int) {
                                         return Rgba{255, 255, 255, x < 8 ? 255 : 100};
                                     }).png());
        const sconce_material& look =
            room.pbr(R"("BaseColorMap": "half.png")", R"("alphaMode": "mask", )");
        room.add_roof(room.create(), look, 1);
        CHECK(shaded() == ".#..");

        const Value cutoff(0.1F);
        check(room.materials.set(room.materials.self, look, "AlphaCutoff", &cutoff));
        CHECK(shaded() == ".##.");
        room.things[1].materials = &room.material("builtin:Glass");
        CHECK(shaded() == "....");
    }
    SECTION("displaced from under the floor") {
        room.files.write("high.png", Picture::filled(1, 1, white).png());
        room.add_roof(room.create(),
                      room.pbr(R"("DisplacementMap": "high.png", "DisplacementScale": 4)"), -1);
        CHECK(shaded() == ".##.");
    }
    SECTION("opaque, and moved by an override") {
        const sconce_material& sliding = room.custom(R"(#pragma material
            uniform float Shift; // @instance
            #pragma end
            void vertex() { sconce_position.x += Shift; }
            void fragment() {})");
        sconce_mesh_instance& shifted = room.add_roof(room.create(), sliding, 1);
        CHECK(shaded() == ".##.");

        const sconce_named_value shift{sconce_float(2), "Shift", nullptr};
        shifted.overrides = &shift;
        shifted.override_count = 1;
        CHECK(shaded() == "...#");
    }
    SECTION("moved by its shader as time goes") {
        room.add_roof(
            room.create(),
            room.custom("void vertex() { sconce_position.x += sconce_time; }\nvoid fragment() {}"),
            1);
        CHECK(shaded() == ".##.");
        room.camera.time = 2;
        CHECK(shaded() == "...#");
    }
}

TEST_CASE("a light that misses the budget adds nothing, and is reported") {
    Room room;
    room.lighting.shadow_faces = 7;
    room.lights = {point_at({-2, 1, 0}), spot_at({0, 3, 0}, {0, -1, 0}, 30)};
    room.lights[1].intensity = 0.2F;
    const Picture fitting = room.draw();

    // It outranks the spot, which still gets the face that is left.
    room.lights.insert(room.lights.begin(), point_at({2, 1, 0}))->intensity = 0.5F;
    CHECK(difference(room.draw(), fitting) == 0);
    CHECK(std::array{room.stats.lights, room.stats.shadow_faces, room.stats.shadows_omitted} ==
          std::array{2U, 7U, 1U});
    room.draw();
    CHECK(room.take_codes() == "LGT022");

    room.lighting.shadow_faces = 13;
    CHECK(floor_at(room.draw(), 2, 0) > floor_at(fitting, 2, 0) + 0.2);
    CHECK(room.take_codes() == "-LGT022");

    room.lighting.shadow_faces = 0;
    CHECK(brightest(room.draw()) == 0);
    room.lights = {sun_toward({0, -1, 0}), sun_toward({1, -1, 0})};
    CHECK(brightest(room.draw()) > 240);
    CHECK(std::array{room.stats.shadow_faces, room.stats.shadows_omitted} == std::array{4U, 1U});

    room.lights.assign(4100, {.position = {0, 0.5F, 0}, .range = 0.1F});
    room.draw();
    CHECK(std::array{room.stats.lights, room.stats.lights_excluded} == std::array{4096U, 4U});
    room.lights.clear();
    room.draw();
    CHECK(room.take_codes() == "LGT022 LGT022 -LGT022 LGT022 -LGT022 -LGT022");
}

TEST_CASE("a face is drawn again only when it or its casters change") {
    Room room;
    room.lights = {point_at({-2, 2, 0}), spot_at({2, 3, 0}, {0, -1, 0}, 20)};
    room.things.push_back(placed(room.cube, room.matte, {2, 1, 0}, {0.3F, 0.3F, 0.3F}));
    room.lights[0].range = 3;
    const auto rebuilt = [&] {
        room.draw();
        return room.stats.shadows_rebuilt;
    };

    CHECK(rebuilt() == 7);
    CHECK(room.stats.caster_draws > 0);
    CHECK(rebuilt() == 0);
    CHECK(room.stats.caster_draws == 0);

    room.camera.eye[0] = 0.37F;
    room.lights[0].intensity = 2;
    std::swap(room.lights[0], room.lights[1]);
    CHECK(rebuilt() == 0);
    room.lights[0].position[2] = 0.1F;
    CHECK(rebuilt() == 1);
    room.lights[1].position[2] = 0.1F;
    CHECK(rebuilt() == 6);
    room.things[1].world[14] = 0.2F;
    CHECK(rebuilt() == 1);

    const Picture kept = room.draw();
    room.lighting.shadow_faces = 7;
    CHECK(difference(room.draw(), kept) == 0);
    CHECK(room.stats.shadows_rebuilt == 7);

    room.lights.push_back(sun_toward({1, -1, 0}));
    room.draw();
    CHECK(rebuilt() == 0);
}

TEST_CASE("an atlas that grows as lights arrive gives the picture of a new view") {
    const auto furnish = [](Room& room) {
        room.things.push_back(placed(room.cube, room.matte, {1, 1, 0}, {0.5F, 0.5F, 0.5F}));
    };
    Room room;
    furnish(room);
    room.lights = {spot_at({2, 3, 0}, {0, -1, 0}, 60)};
    room.draw();

    for (const sconce_light3d& light : {spot_at({0, 3, 1}, {0, -1, 0}, 60), point_at({-1, 2, 0})}) {
        room.lights.push_back(light);
        Room fresh;
        furnish(fresh);
        fresh.lights = room.lights;

        CHECK(difference(room.draw(), fresh.draw()) == 0);
        CHECK(room.stats.shadows_rebuilt == room.stats.shadow_faces);
    }
    CHECK(room.stats.shadow_faces == 8);
}

TEST_CASE("a sun's shadow lies in the same place in every cascade") {
    Room room;
    room.lights = {sun_toward({1, -1, 0})};
    room.things.push_back(placed(room.cube, room.matte, {-30, 30, 0}, {2, 0.1F, 2}));
    for (const float height : {3.0F, 10.0F, 25.0F, 80.0F, 150.0F}) {
        room.camera = {.flags = SCONCE_CAMERA_3D,
                       .eye = {0, height, 0},
                       .forward = {0, -1, 0},
                       .fov = 2 * std::atan(4 / height)};
        const Picture picture = room.draw();
        CAPTURE(height);
        CHECK((floor_at(picture, 0.6F, -0.6F) == 0) == (height < 100));
        CHECK(floor_at(picture, 1.4F, 0) > 0.6);
        CHECK(floor_at(picture, 0, -1.4F) > 0.6);
    }
}

} // namespace sconce::test
