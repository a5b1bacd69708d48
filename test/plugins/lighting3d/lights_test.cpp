#include "../render3d/space.hpp"
#include "clusters.hpp"
#include "support/allocations.hpp"

#include <sconce/lights3d.h>

#include <catch2/catch.hpp>

#include <bit>
#include <numbers>

namespace sconce::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr int side = 64;
constexpr const char* chalk = R"("Metallic": 0, "Roughness": 1)";

/// A floor at y = 0 in the dark, seen from above: 8 units across, with +X right and +Z down.
class Room : public Space {
public:
    explicit Room(uint32_t api = SCONCE_API_GL, uint32_t flags = 0) : Space(api, flags) {
        environment = {};
        camera = {.flags = SCONCE_CAMERA_3D | SCONCE_CAMERA_ALIASED,
                  .eye = {0, 20, 0},
                  .forward = {0, -1, 0},
                  .orthographic_height = 8};
    }

    sconce_status try_draw() {
        view.begin(camera);
        submit(view, things);
        check(table.configure(table.self, view, &lighting));
        const sconce_status status =
            table.submit(table.self, view, lights.data(), lights.size(), sizeof lights[0]);
        view.end();
        stats = view.stats();
        return status;
    }

    Picture draw() {
        check(try_draw());
        return picture_of(view);
    }

    /// A caster that faces +Y.
    sconce_mesh_instance& add_roof(sconce_mesh mesh, const sconce_material& look, float height) {
        return things.emplace_back(
            sconce_mesh_instance{.mesh = mesh,
                                 .world = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, height, 0, 1},
                                 .material_count = 1,
                                 .materials = &look});
    }

    const sconce_lights3d& table = service<sconce_lights3d>();
    const sconce_material& matte = pbr(chalk);
    const sconce_mesh cube = load("builtin:Cube");
    const sconce_mesh plane = load("builtin:Plane");
    const View view = renderer.create_view({side, side});
    std::vector<sconce_mesh_instance> things{placed(plane, matte, {}, {40, 1, 40})};
    std::vector<sconce_light3d> lights;
    sconce_lighting3d lighting;
};

double floor_at(const Picture& picture, float x, float z) {
    return picture.linear(static_cast<int>((x + 4) * side / 8),
                          static_cast<int>((z + 4) * side / 8));
}

int brightest(const Picture& picture, int first_column = 0) {
    int most = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = first_column; x < picture.width; ++x) {
            most = std::max(most, picture.at(x, y)[0]);
        }
    }
    return most;
}

sconce_light3d point_at(Vec3 place) {
    return {.flags = SCONCE_LIGHT3D_SHADOWS, .position = {place[0], place[1], place[2]}};
}

sconce_light3d spot_at(Vec3 place, Vec3 direction, float degrees) {
    sconce_light3d light = point_at(place);
    light.kind = SCONCE_LIGHT3D_SPOT;
    std::copy(direction.begin(), direction.end(), light.direction);
    light.inner_degrees = 0.9F * degrees;
    light.outer_degrees = degrees;
    return light;
}

sconce_light3d sun_toward(Vec3 direction) {
    sconce_light3d light = spot_at({}, direction, 25);
    light.kind = SCONCE_LIGHT3D_SUN;
    return light;
}

Vec3 anywhere(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach),
            random.between(-reach, reach)};
}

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
    room.lighting.shadow_faces = 8;
    CHECK(difference(room.draw(), kept) == 0);
    CHECK(room.stats.shadows_rebuilt == 7);

    room.lights.push_back(sun_toward({1, -1, 0}));
    room.draw();
    CHECK(rebuilt() == 0);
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
