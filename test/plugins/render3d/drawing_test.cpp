// Sorting, culling, instancing and blending, and drawing on after a change.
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

TEST_CASE("a map stops repeating once its settings are changed to clamp") {
    Space space;
    space.files.write("map.png",
                      Picture::drawn(2, 2, [](int x, int) { return x == 0 ? red : green; }).png());
    space.files.write("map.png.meta", R"({"settings": {"filter": "nearest"}})");
    const std::vector twice = {placed(
        space.create(),
        space.pbr(R"("Unlit": true, "BaseColorMap": {"texture": "map.png", "scale": [2, 1]})"))};
    REQUIRE(space.shot(twice, 4).at(2, 0) == red);

    space.files.write("map.png.meta", R"({"settings": {"filter": "nearest", "wrap": "clamp"}})");
    await_swap(space);
    CHECK(space.shot(twice, 4).at(2, 0) == green);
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
