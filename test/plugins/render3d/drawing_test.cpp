#include "space.hpp"
#include "support/allocations.hpp"

#include <catch2/catch.hpp>

#include <chrono>
#include <numbers>
#include <thread>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr const char* blended = R"("alphaMode": "blend", )";
constexpr const char* two_sided = R"("doubleSided": true, )";

/// Cubes and spheres in three materials, in and out of view, some mirrored or overridden.
std::vector<sconce_mesh_instance> crowd(Space& space) {
    static const sconce_named_value tint{sconce_color(0.1F, 0.9F, 0.3F, 0.7F), "BaseColor",
                                         nullptr};
    const std::array shapes = {space.load("builtin:Cube"), space.load("builtin:Sphere")};
    const std::array looks = {&space.material("builtin:Metal"), &space.material("builtin:Plastic"),
                              &space.material("builtin:Glass")};
    space.camera = {.flags = SCONCE_CAMERA_3D, .eye = {1, 2, 3}, .far_plane = 9};
    space.environment = {.flags = SCONCE_ENVIRONMENT_STUDIO | SCONCE_ENVIRONMENT_SKYBOX};

    Random random(3);
    std::vector<sconce_mesh_instance> instances(200);
    for (sconce_mesh_instance& instance : instances) {
        instance =
            placed(shapes[random.below(2)], *looks[random.below(3)],
                   {random.between(-6, 6), random.between(-6, 6), random.between(-8, 1)},
                   {random.between(-2, 2), random.between(0.2F, 2), 1}, random.between(0, 7));
        instance.overrides = &tint;
        instance.override_count = random.below(2);
    }
    return instances;
}

/// The mean of one lane in linear light; or for lane 3, of alpha.
double mean_of(const Picture& picture, int lane) {
    double sum = 0;
    for (int index = 0; index < picture.width * picture.height; ++index) {
        const int byte = picture.at(index % picture.width, index / picture.width)[lane];
        sum += lane == 3 ? byte / 255.0 : decode_srgb(byte);
    }
    return sum / (picture.width * picture.height);
}

void await_swap(const Space& space) {
    for (int tries = 0; space.renderer.reload() == 0; ++tries) {
        REQUIRE(tries < 1000);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

} // namespace

TEST_CASE("sorting, culling and instancing leave the picture as it is, on GL and ES") {
    Space plain(SCONCE_API_GL, SCONCE_DEVICE_PLAIN);
    const Picture expected = plain.shot(crowd(plain), 96);
    REQUIRE(plain.stats.draw_calls == 201);

    Space space(GENERATE(from_range(apis)));
    CHECK(difference(space.shot(crowd(space), 96), expected) <= 2);
    CHECK(space.stats.culled > 100);
    CHECK(space.stats.meshes + space.stats.culled == 200);
    CHECK(space.stats.draw_calls < space.stats.meshes);
}

TEST_CASE("ten thousand copies with values of their own are one draw") {
    Space space;
    const sconce_mesh square = space.create();
    const sconce_material& look = space.flat("[1, 1, 1]");
    const Picture colors = Picture::drawn(100, 100, [](int x, int y) {
        return Rgba{2 * x, 2 * y, 255 - x, 255};
    });

    std::vector<sconce_named_value> values(10000);
    std::vector<sconce_mesh_instance> instances(values.size());
    for (int index = 0; index < 10000; ++index) {
        const int x = index % 100;
        const int y = index / 100;
        const auto lane = [&](int which) { return static_cast<float>(colors.linear(x, y, which)); };
        values[index] = {sconce_color(lane(0), lane(1), lane(2), 1), "BaseColor", nullptr};
        instances[index] =
            placed(square, look,
                   {static_cast<float>(x) / 50 - 0.99F, 0.99F - static_cast<float>(y) / 50, 0},
                   {0.01F, 0.01F, 1});
        instances[index].overrides = &values[index];
        instances[index].override_count = 1;
    }

    CHECK(difference(space.shot(instances, 100), colors) <= 1);
    CHECK(space.stats.draw_calls == 1);
    CHECK(space.stats.triangles == 20000);
}

TEST_CASE("5,000 submeshes in 100 materials are 100 draws") {
    Space space;
    std::string library;
    std::string model = "mtllib many.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (int index = 0; index < 5000; ++index) {
        const std::string material = "m" + std::to_string(index % 100);
        library += index < 100 ? "newmtl " + material + "\nKd 1 0 0\n" : "";
        model += "o part" + std::to_string(index) + "\nusemtl " + material + "\nf 1 2 3\n";
    }
    space.files.write("many.mtl", library);

    space.shot({{.mesh = space.load(space.files.write("many.obj", model))}});

    CHECK(space.stats.triangles == 5000);
    CHECK(space.stats.draw_calls == 100);
}

TEST_CASE("a mesh follows its file, and outlasts a broken one") {
    Space space;
    const sconce_mesh mesh =
        space.load(space.files.write("m.obj", "v 0 -1 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n"));
    const std::vector instances = {placed(mesh, space.flat("[1, 0, 0]"))};
    REQUIRE(space.shot(instances).at(10, 8) == red);

    space.files.write("m.obj", "v 0 1 0\nv -2 0 0\nv 0 -1 0\nf 1 2 3\n");
    await_swap(space);
    const Picture moved = space.shot(instances);
    CHECK(moved.at(10, 8) == black);
    CHECK(moved.at(5, 8) == red);

    space.files.write("m.obj", "v 0 1 0\nf 1 2 3\n");
    for (int tries = 0; space.take().empty(); ++tries) {
        REQUIRE((tries < 1000 && space.renderer.reload() == 0));
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    CHECK(difference(space.shot(instances), moved) == 0);
}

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

TEST_CASE("backs are hidden unless the material has two sides, and a mirror keeps the front") {
    Space space(GENERATE(from_range(apis)));
    const sconce_mesh square = space.create();
    const sconce_material& one = space.flat("[1, 0, 0]");
    const sconce_material& both = space.flat("[1, 0, 0]", two_sided);

    CHECK(space.shot({placed(square, one)}).at(8, 8) == red);
    CHECK(space.shot({placed(square, one, {}, {-1, 1, 1})}).at(8, 8) == red);
    CHECK(space.shot({placed(square, one, {}, {1, 1, 1}, pi)}).at(8, 8) == black);
    CHECK(space.shot({placed(square, one, {}, {1, 1, -1})}).at(8, 8) == black);
    CHECK(space.shot({placed(square, both, {}, {1, 1, 1}, pi)}).at(8, 8) == red);
}

TEST_CASE("what is blended is drawn from the back, and behind nothing opaque") {
    Space space;
    const sconce_mesh square = space.create();
    std::vector instances = {placed(square, space.flat("[1, 0, 0, 0.5]", blended), {0, 0, 2}),
                             placed(square, space.flat("[0, 1, 0, 0.5]", blended), {0, 0, 1}),
                             placed(square, space.flat("[0, 0, 1, 0.1]")),
                             placed(square, space.flat("[1, 1, 1, 0.9]", blended), {0, 0, -1})};
    std::rotate(instances.begin(), instances.begin() + GENERATE(0, 1, 3), instances.end());

    CHECK(difference(space.shot(instances).at(8, 8),
                     {encode_srgb(0.5), encode_srgb(0.25), encode_srgb(0.25), 255}) <= 1);
}

TEST_CASE("a blended shape with two sides shows its far side behind its near one") {
    Space space;
    space.files.write("sides.glsl", R"(#pragma domain mesh3d
        void fragment() { sconce_out = gl_FrontFacing ? vec4(0.5, 0, 0, 0.5) : vec4(0, 0.5, 0, 0.5); })");
    const sconce_material& glass = space.material(space.files.write(
        "sides.material",
        R"({"shader": "sides.glsl", "alphaMode": "blend", "doubleSided": true})"));

    const Picture picture =
        space.shot({placed(space.load("builtin:Cube"), glass, {}, {1, 1, 1}, GENERATE(0.0F, pi))});

    CHECK(difference(picture.at(8, 8), {encode_srgb(0.5), encode_srgb(0.25), 0, 255}) <= 1);
}

TEST_CASE("an edge is as bright as it is covered, however bright the surface") {
    Space space(GENERATE(from_range(apis)));
    const Material effect = space.shader("#pragma domain post\n#pragma needs hdr\n"
                                         "void fragment() { sconce_out = sconce_sample(); }");
    const sconce_mesh square = space.create();
    const sconce_material& glowing = space.flat("[100, 100, 100]");
    const int path = GENERATE(0, 1, 2);
    const bool clear = GENERATE(false, true);
    space.camera.clear[3] = clear ? 0 : 1;

    // Its right edge halves column 8.
    const Picture picture = space.render({16, 16}, space.camera, [&](const View& view) {
        view.set_output({.tone_map = SCONCE_TONE_MAP_NEUTRAL,
                         .mode = path == 1 ? uint32_t{SCONCE_MODE_HDR} : SCONCE_MODE_AUTO});
        if (path == 2) {
            view.add_effect(effect);
        }
        space.submit(view, {placed(square, glowing, {0.0625F - 1, 0, 0})});
    });

    CHECK(space.stats.hdr_cameras == (path > 0 ? 1 : 0));
    CHECK(picture.at(7, 8) == white);
    CHECK(difference(picture.at(8, 8),
                     clear ? Rgba{255, 255, 255, 128} : Rgba{188, 188, 188, 255}) <= 2);
    CHECK(picture.at(9, 8) == (clear ? Rgba{} : black));
}

TEST_CASE("cameras share a picture: 3D in a viewport, 3D over that, and 2D over all") {
    Space space;
    space.output.mode = GENERATE(SCONCE_MODE_AUTO, SCONCE_MODE_HDR);
    const sconce_mesh square = space.create();
    const View view = space.renderer.create_view({32, 16});
    const auto draw = [&](sconce_camera camera, const char* color, float scale) {
        camera.flags |= GENERATE(0U, SCONCE_CAMERA_ALIASED);
        view.begin(camera);
        view.set_output(space.output);
        view.draw({.width = 2, .height = 2, .tint = {1, 1, 0, 1}});
        space.submit(view, {placed(square, space.flat(color), {}, {scale, scale, 1})});
        view.end();
    };

    sconce_camera right = square_camera;
    right.viewport[0] = right.viewport[2] = 0.5F;
    right.clear[2] = 1;
    draw(right, "[1, 0, 0]", 0.75F);
    right.flags |= SCONCE_CAMERA_SAME_FRAME | SCONCE_CAMERA_NO_CLEAR;
    draw(right, "[0, 1, 0]", 0.25F);
    draw({.flags = SCONCE_CAMERA_SAME_FRAME | SCONCE_CAMERA_NO_CLEAR, .zoom = 1}, "[1, 1, 1]", 9);

    const Picture picture = picture_of(view);
    CHECK(picture.at(4, 8) == Rgba{});
    CHECK(picture.at(16, 8) == yellow);
    CHECK(picture.at(17, 8) == blue);
    CHECK(picture.at(19, 8) == red);
    CHECK(picture.at(24, 8) == green);
}

TEST_CASE("a point is drawn where it is projected, and the ray through there meets it") {
    Space space;
    const sconce_views& views = space.service<sconce_views>();
    const Vec3 point{1000.4F, 0.3F, -0.2F};
    const sconce_camera camera{.flags = SCONCE_CAMERA_3D,
                               .viewport = {0.25F, 0, 0.75F, 1},
                               .eye = {1002, 1, 3},
                               .forward = {-2, -1, -3},
                               .orthographic_height = GENERATE(0.0F, 3.0F)};
    const View view = space.renderer.create_view({64, 48});
    view.begin(camera);
    space.submit(view, {placed(space.load("builtin:Sphere"), space.flat("[1, 0, 0]"), point,
                               {0.25F, 0.25F, 0.25F})});
    view.end();

    Vec3 screen = point;
    Vec3 origin{};
    Vec3 direction{};
    check(views.project(views.self, view, screen.data()));
    check(views.to_ray(views.self, view, screen.data(), origin.data(), direction.data()));

    CHECK(picture_of(view).at(static_cast<int>(screen[0]), static_cast<int>(screen[1])) == red);
    CHECK(screen[2] == Approx((3.2 + 0.7 + 9.6) / std::sqrt(14)).margin(1e-3));
    const float distance =
        std::hypot(point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]);
    for (size_t axis = 0; axis < 3; ++axis) {
        CHECK(origin[axis] + distance * direction[axis] ==
              Approx(point[axis]).epsilon(0).margin(1e-3));
    }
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

TEST_CASE("an instance at fault is left out, and the others are drawn") {
    Space space;
    const sconce_mesh square = space.create();
    const sconce_named_value endless{sconce_float(NAN), "Metallic", nullptr};
    const sconce_material& wrong = space.flat("[1, 0, 0]");
    std::array instances = {placed(square, wrong, {0, 0, 1}), placed(square, wrong, {0, 0, 1}),
                            placed(square, space.material("builtin:Flash"), {0, 0, 1}),
                            placed(square, wrong, {NAN, 0, 1}),
                            placed(square, space.flat("[0, 1, 0]"))};
    instances[0].overrides = &endless;
    instances[0].override_count = 1;
    instances[1].mesh = {};

    const Picture picture = space.render({16, 16}, square_camera, [&](const View& view) {
        CHECK(space.meshes.draw(space.meshes.self, view, instances.data(), instances.size(),
                                sizeof instances[0]) == SCONCE_INVALID);
        check(space.meshes.release(space.meshes.self, square));
    });

    CHECK(picture.at(8, 8) == green);
    CHECK(space.take_codes() == "SHD023 MDL022");
}

TEST_CASE("a camera that can see nothing is refused") {
    Space space;
    const View view = space.renderer.create_view({4, 4});
    sconce_camera camera =
        GENERATE(sconce_camera{.forward = {0, 0, 0}}, sconce_camera{.fov = 4},
                 sconce_camera{.near_plane = 0}, sconce_camera{.far_plane = 0.01F});
    camera.flags = SCONCE_CAMERA_3D;

    CHECK_THROWS(view.begin(camera));
    CHECK(space.take_codes() == "GPU021");
}

TEST_CASE("all is rebuilt on another device") {
    Space space;
    const std::vector<sconce_mesh_instance> instances = crowd(space);
    const Picture before = space.shot(instances, 48);

    const auto& device = space.service<sconce_device>();
    check(device.abandon(device.self));
    space.renderer.open_device({.api = SCONCE_API_GLES});

    CHECK(difference(space.shot(instances, 48), before) <= 1);
}

TEST_CASE("a steady 3D frame allocates nothing") {
    Space space;
    std::vector<sconce_mesh_instance> instances = crowd(space);
    const View view = space.renderer.create_view({32, 32});
    const auto count = [&](int frames) {
        const size_t before = allocations();
        for (int frame = 0; frame < frames; ++frame) {
            view.begin(space.camera);
            space.submit(view, instances);
            view.end();
            space.renderer.finish();
        }
        return allocations() - before;
    };

    REQUIRE(count(3) > 0);
    CHECK(count(5) == 0);
}

TEST_CASE("a material, its map and the environment's map follow their files") {
    Space space;
    space.files.write("map.png", Picture::filled(2, 2, red).png());
    const std::string sky = space.files.write("sky.png", Picture::filled(4, 2, white).png());
    const auto write_material = [&](const std::string& fields) {
        return space.files.write("m.material",
                                 R"({"shader": "builtin:PBR", )" + fields +
                                     R"("parameters": {"BaseColorMap": {"texture": "map.png"}}})");
    };
    const Texture map = space.renderer.load_texture(sky.c_str());
    space.environment = {.map = map};
    const std::vector turned = {
        placed(space.create(), space.material(write_material("")), {}, {1, 1, -1})};
    REQUIRE(space.shot(turned).at(8, 8) == black);

    write_material(two_sided);
    await_swap(space);
    CHECK(difference(space.shot(turned).at(8, 8), red) <= 2);

    space.files.write("map.png", Picture::filled(2, 2, yellow).png());
    await_swap(space);
    CHECK(difference(space.shot(turned).at(8, 8), yellow) <= 2);

    space.files.write("sky.png", Picture::filled(4, 2, green).png());
    await_swap(space);
    CHECK(difference(space.shot(turned).at(8, 8), green) <= 2);
}
