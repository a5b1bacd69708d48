// Built-in meshes, and those that a host makes from arrays.
#include "space.hpp"

#include <catch2/catch.hpp>

#include <numbers>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// The mean of one lane in linear light; or for lane 3, of alpha.
double mean_of(const Picture& picture, int lane) {
    double sum = 0;
    for (int index = 0; index < picture.width * picture.height; ++index) {
        const int byte = picture.at(index % picture.width, index / picture.width)[lane];
        sum += lane == 3 ? byte / 255.0 : decode_srgb(byte);
    }
    return sum / (picture.width * picture.height);
}

} // namespace

TEST_CASE("each slot has its own material, or the default") {
    Space space;
    const std::array<sconce_mesh_part, 2> parts = {{{0, 3}, {3, 3}}};
    sconce_mesh_desc desc = square_desc;
    desc.part_count = 2;
    desc.parts = parts.data();
    const sconce_mesh mesh = space.create(desc);
    const std::array<sconce_material, 2> looks = {
        GENERATE(true, false) ? space.material("builtin:Default") : sconce_material{},
        space.flat("[1, 0, 0]")};

    const Picture picture =
        space.shot({{.mesh = mesh, .material_count = 2, .materials = looks.data()}});

    CHECK(picture.linear(2, 2) == Approx(0.5).margin(0.01));
    CHECK(picture.at(13, 13) == red);
    sconce_mesh_slot slot;
    REQUIRE(space.meshes.slot(space.meshes.self, mesh, 1, &slot) == SCONCE_OK);
    CHECK(slot.number == 2);
    CHECK(space.meshes.slot(space.meshes.self, mesh, 2, &slot) == SCONCE_NOT_FOUND);
}

TEST_CASE("the built-in shapes are one unit across, and face outward") {
    Space space;
    const auto [name, area] = GENERATE(table<std::string, double>(
        {{"builtin:Cube", 1}, {"builtin:Sphere", pi / 4}, {"builtin:Plane", 1}}));
    space.camera = {.flags = SCONCE_CAMERA_3D,
                    .eye = {0, 5, 0},
                    .forward = {0, -1, 0},
                    .orthographic_height = 2};
    const sconce_material& height =
        space.custom("void fragment() { sconce_out = vec4(step(0.0, sconce_world.y + 1e-3)); }");

    CHECK(mean_of(space.shot({placed(space.load(name), height)}, 64), 0) ==
          Approx(area / 4).margin(0.004));
}

TEST_CASE("a vertex is morphed, then skinned, then displaced, and is culled where it ends") {
    Space space(GENERATE(from_range(apis)));
    space.files.write("white.png", Picture::filled(1, 1, white).png());
    const sconce_material& look = space.pbr(R"("Unlit": true, "DisplacementMap": "white.png",
                                               "DisplacementScale": -20)");
    std::array<float, 24> offsets{};
    std::array<float, 12> sideways{};
    std::array<uint16_t, 16> joints{};
    std::array<float, 16> shares{};
    for (size_t vertex = 0; vertex < 4; ++vertex) {
        offsets[3 * vertex + 1] = 99;
        offsets[12 + 3 * vertex] = 40;
        sideways[3 * vertex] = 1;
        joints[4 * vertex + 1] = 1;
        shares[4 * vertex] = shares[4 * vertex + 1] = 0.5F;
    }
    sconce_mesh_desc desc = square_desc;
    desc.morph_count = 2;
    desc.normals = sideways.data();
    desc.joints = joints.data();
    desc.weights = shares.data();
    desc.morph_positions = offsets.data();

    // x is moved by 20, halved, moved by 7, doubled, and pushed back by 10 to be about 24.
    const std::array<float, 2> weights = {0, 0.5F};
    const std::array<float, 32> pose = {0.5F, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4,  0, 0, 1,
                                        0.5F, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1};
    sconce_mesh_instance instance = placed(space.create(desc), look, {}, {2, 1, 1});
    instance.joint_count = instance.weight_count = 2;
    instance.joints = pose.data();
    instance.weights = weights.data();
    space.camera.eye[0] = 25;

    const Picture picture = space.shot({instance});
    CHECK(picture.at(7, 8) == white);
    CHECK(picture.at(8, 8) == black);

    space.camera.eye[0] = -20;
    space.shot({instance});
    CHECK(space.stats.culled == 1);
}

TEST_CASE("points and lines without normals show their colour") {
    Space space(GENERATE(from_range(apis)));
    space.camera.flags |= SCONCE_CAMERA_ALIASED;
    const std::array<float, 6> ends = {-0.4375F, 0.0625F, 0, 0.5625F, 0.0625F, 0};
    const std::array<float, 8> colors = {1, 0, 0, 1, 1, 0, 0, 1};
    const uint32_t primitive = GENERATE(SCONCE_PRIMITIVE_LINES, SCONCE_PRIMITIVE_POINTS);

    const Picture picture = space.shot({{.mesh = space.create({.primitive = primitive,
                                                               .vertex_count = 2,
                                                               .positions = ends.data(),
                                                               .colors = colors.data()})}});

    CHECK(picture.at(4, 7) == red);
    CHECK(picture.at(8, 7) == (primitive == SCONCE_PRIMITIVE_LINES ? red : black));
}

TEST_CASE("arrays that make no mesh are refused") {
    Space space;
    const std::array<uint32_t, 6> past = {0, 1, 2, 2, 1, 4};
    const std::array<float, 12> endless = {INFINITY};
    const sconce_mesh_part beyond{3, 6};
    std::array<sconce_mesh_desc, 6> descs;
    descs.fill(square_desc);
    descs[0].indices = past.data();
    descs[1].normals = endless.data();
    descs[2].index_count = 5;
    descs[3].positions = nullptr;
    descs[4].morph_count = 1;
    descs[5].parts = &beyond;
    descs[5].part_count = 1;

    for (const sconce_mesh_desc& desc : descs) {
        CHECK_THROWS(space.create(desc));
        CHECK(space.take_codes() == "MDL021");
    }
}
