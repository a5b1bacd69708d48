// What lights add to a picture, and the clusters that find them.
#include "clusters.hpp"
#include "room.hpp"
#include "support/allocations.hpp"

#include <catch2/catch.hpp>

#include <bit>

namespace sconce::test {
namespace {

/// Points and spots of any size, some around or behind the camera.
void scatter(Room& room, Random& random, int count, float longest) {
    room.things.resize(1);
    for (int index = 0; index < 20; ++index) {
        room.things.push_back(
            placed(room.cube, room.matte, anywhere(random, 6), {1, 2, 1}, random.between(0, 3)));
    }
    room.lights.clear();
    for (int index = 0; index < count; ++index) {
        sconce_light3d light =
            spot_at(anywhere(random, 9), anywhere(random, 1), random.between(0.5F, 85));
        light.kind = random.below(2);
        light.flags = random.below(4) == 0 ? SCONCE_LIGHT3D_PHYSICAL : 0;
        light.range = random.between(0.05F, longest);
        light.intensity = 4000 / (static_cast<float>(count) * longest * longest);
        light.color[random.below(3)] = 0;
        room.lights.push_back(light);
    }
}

} // namespace

TEST_CASE("a white floor shows each kind of light by its formula") {
    Room room(GENERATE(from_range(apis)));
    const auto below = [&](const sconce_light3d& light) {
        room.lights = {light};
        return floor_at(room.draw(), 0, 0);
    };
    const auto about = [](double value) { return Approx(value).epsilon(0.05); };
    constexpr uint32_t physical = SCONCE_LIGHT3D_PHYSICAL;

    CHECK(below({.position = {0, 2, 0}, .intensity = 2, .range = 4}) == about(0.5));
    CHECK(below({.position = {0, 2, 0}, .range = 1.9F}) == 0);
    CHECK(below({.layers = 0, .position = {0, 2, 0}}) == 0);
    CHECK(below({.kind = SCONCE_LIGHT3D_SUN, .direction = {0, -3, 0}, .intensity = 0.7F}) ==
          about(0.7));
    CHECK(below({.flags = physical, .position = {0, 2, 0}, .intensity = 8, .range = 0}) ==
          about(8 / pi / 4));
    CHECK(below({.flags = physical, .position = {0, 2, 0}, .intensity = 8, .range = 2.5F}) ==
          about(8 / pi / 4 * (1 - 0.4096)));
    CHECK(below({.kind = SCONCE_LIGHT3D_SUN, .flags = physical, .direction = {0, -1, 0}}) ==
          about(1 / pi));

    CHECK(below({.kind = SCONCE_LIGHT3D_SPOT, .position = {0, 5, 0}, .direction = {0, -1, 0}}) ==
          about(4.0 / 9));
    const Picture cone = room.draw();
    CHECK(floor_at(cone, 2.1F, 0) > 0);
    CHECK(floor_at(cone, 2.4F, 0) == 0);
}

TEST_CASE("a shader of the user's and a clear coat get the same lights") {
    Room room;
    room.lights = {{.position = {0, 2, 0}, .range = 4}};
    room.things[0].materials = &room.custom("void fragment() {\n sconce_out = vec4(0, 0, 0, 1);\n"
                                            " for (int i = 0; i < sconce_light_count(); ++i) "
                                            "sconce_out.rgb += sconce_light_at(i).light;\n}");
    CHECK(floor_at(room.draw(), 0, 0) == Approx(0.25).margin(0.01));

    const std::string dark =
        std::string(chalk) + R"(, "BaseColor": [0, 0, 0], "ClearcoatRoughness": 0.4)";
    room.things[0].materials = &room.pbr(dark);
    const double bare = floor_at(room.draw(), 0, 0);
    room.things[0].materials = &room.pbr(dark + R"(, "Clearcoat": 1)");
    CHECK(floor_at(room.draw(), 0, 0) > bare + 0.05);
}

TEST_CASE("a material with every map is lit and shadowed within the floor's samplers") {
    // With no hints every sampler is live, as it is on hardware.
    Room room(GENERATE(from_range(apis)), SCONCE_DEVICE_PLAIN);
    room.files.write("white.png", Picture::filled(1, 1, white).png());
    room.files.write("flat.png", Picture::filled(1, 1, normal_texel(0, 0)).png());
    room.things[0].materials = &room.pbr(R"("Metallic": 0, "Clearcoat": 1, "ClearcoatRoughness": 1,
        "DisplacementScale": 0.01, "BaseColorMap": "white.png", "MetallicRoughnessMap": "white.png",
        "NormalMap": "flat.png", "OcclusionMap": "white.png", "EmissiveMap": "white.png",
        "ClearcoatMap": "white.png", "ClearcoatRoughnessMap": "white.png",
        "ClearcoatNormalMap": "flat.png", "DisplacementMap": "white.png")");
    room.things.push_back(placed(room.cube, room.matte, {1, 1, 0}));
    room.lights = {point_at({0, 2, 0})};

    const Picture picture = room.draw();
    CHECK(floor_at(picture, -2, 0) > 0.3);
    CHECK(floor_at(picture, 2, 0) == 0);
}

TEST_CASE("clusters give the picture that all lights do") {
    Room room;
    Random random(7);
    int lit_rounds = 0;
    for (int round = 0; round < 14; ++round) {
        // In the last two, thousands of lights are in every cluster.
        const bool packed = round >= 12;
        scatter(room, random, packed ? 4096 : 1 + random.below(300),
                packed ? 40 : random.between(2, 8));
        const Vec3 eye = anywhere(random, 7);
        room.camera = {.flags = SCONCE_CAMERA_3D,
                       .eye = {eye[0], std::abs(eye[1]) + 0.5F, eye[2]},
                       .forward = {-eye[0], -std::abs(eye[1]), -eye[2]},
                       .fov = random.between(0.4F, 2.6F),
                       .orthographic_height = round % 2 == 0 ? 0.0F : 12.0F,
                       .near_plane = round % 4 == 1 ? -5.0F : 0.05F};

        room.lighting.flags = 0;
        const Picture clustered = room.draw();
        room.lighting.flags = SCONCE_LIGHTING3D_UNCLUSTERED;
        CAPTURE(round);
        lit_rounds += brightest(clustered) > 20 ? 1 : 0;
        CHECK(difference(clustered, room.draw()) == 0);
    }
    CHECK(lit_rounds >= 12);
}

TEST_CASE("every point of a sphere is in a cluster that lists it") {
    Random random(3);
    const bool perspective = GENERATE(true, false);
    const float scale = perspective ? 1 : 0.1F;
    const lighting3d::Lens lens{1280, 720, scale, -1.7F * scale, 0.05F, 100, perspective};
    lighting3d::Spheres spheres;
    for (int index = 0; index < 4096; ++index) {
        const Vec3 center = anywhere(random, 12);
        spheres.add(center[0], center[1], center[2] + 11, random.between(0.05F, 1.5F));
    }
    lighting3d::Clusters clusters;
    clusters.build(spheres, lens);
    const lighting3d::Grid& grid = clusters.grid();

    int seen = 0;
    int missed = 0;
    for (int trial = 0; trial < 100000; ++trial) {
        const auto light = static_cast<uint16_t>(trial % 4096);
        const Vec3 way = anywhere(random, 1);
        const float reach = spheres.radius[light] / std::hypot(way[0], way[1], way[2]);
        const float depth = spheres.depth[light] + reach * way[2];
        const float divisor = perspective ? depth : 1;
        const float x = 640 + 640 * lens.scale_x * (spheres.x[light] + reach * way[0]) / divisor;
        const float y = 360 + 360 * lens.scale_y * (spheres.y[light] + reach * way[1]) / divisor;
        if (depth < lens.near_plane || std::abs(x - 640) >= 640 || std::abs(y - 360) >= 360) {
            continue;
        }

        const float key = perspective ? static_cast<float>(std::bit_cast<int32_t>(depth)) : depth;
        const float slice = std::clamp((key - grid.slice_start) * grid.slice_scale, 0.0F,
                                       static_cast<float>(grid.slices - 1));
        const size_t tile = (static_cast<size_t>(y) >> grid.shift) * grid.columns +
                            (static_cast<size_t>(x) >> grid.shift);
        const uint32_t word = clusters.words()[tile * grid.slices + static_cast<size_t>(slice)];
        const auto list = clusters.entries().subspan((word >> 13) - 2 * grid.size(), word & 8191);
        missed += std::binary_search(list.begin(), list.end(), light) ? 0 : 1;
        ++seen;
    }
    CHECK(seen > 10000);
    CHECK(missed == 0);
    CHECK(clusters.entries().size() < grid.size() * 4096 / 50);
}

TEST_CASE("a host's invalid light is left out, and the others shine") {
    Room room;
    room.lights = {{.position = {NAN, 0, 0}}, {.position = {0, 1, 0}}};
    CHECK(room.try_draw() == SCONCE_INVALID);
    CHECK(room.stats.lights == 1);
    CHECK_THAT(room.take_one().message, Catch::Contains("'position' must be three finite"));

    room.lights.erase(room.lights.begin());
    room.draw();
    CHECK(room.take_codes() == "-LGT020");
}

TEST_CASE("a steady frame with moving lights and shadows allocates nothing") {
    Room room;
    Random random(1);
    scatter(room, random, 100, 3);
    room.lights.insert(room.lights.end(), {sun_toward({1, -1, 0}), point_at({0, 2, 0})});
    const auto count = [&](int frames) {
        const size_t before = allocations();
        for (int frame = 0; frame < frames; ++frame) {
            room.lights.back().position[0] = frame % 2 == 0 ? 0 : 0.01F;
            check(room.try_draw());
            room.renderer.finish();
        }
        return allocations() - before;
    };

    REQUIRE(count(4) > 0);
    CHECK(count(4) == 0);
}

} // namespace sconce::test
