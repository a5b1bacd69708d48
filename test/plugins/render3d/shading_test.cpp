#include "space.hpp"

#include <sconce/cpp/drawing.hpp>

#include <sconce/lights3d.h>

#include <catch2/catch.hpp>

#include <numbers>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr double pi = std::numbers::pi;
using Direction = std::array<double, 3>;

/// The direction that a texel of an equirectangular picture shows.
Direction direction_at(int x, int y, int width) {
    const double around = ((x + 0.5) / width - 0.5) * 2 * pi;
    const double down = (y + 0.5) / width * 2 * pi;
    return {std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)};
}

/// Each lane is brighter toward its own axis.
Picture gradient_sky() {
    return Picture::drawn(128, 64, [](int x, int y) {
        const auto [right, up, back] = direction_at(x, y, 128);
        return Rgba{encode_srgb(0.5 + 0.4 * right), encode_srgb(0.5 + 0.4 * up),
                    encode_srgb(0.5 + 0.4 * back), 255};
    });
}

double ggx(double aligned, double roughness) {
    const double alpha2 = std::pow(roughness, 4);
    return alpha2 / (pi * std::pow(aligned * aligned * (alpha2 - 1) + 1, 2));
}

std::string number(const char* name, double value) {
    return std::string("\"") + name + "\": " + std::to_string(value);
}

/// Red, green, blue and white, row after row.
Picture quarters() {
    return Picture::drawn(2, 2, [](int x, int y) {
        return std::array{red, green, blue, white}[2 * y + x];
    });
}

} // namespace

TEST_CASE("a white surface neither loses nor gains light in a furnace") {
    Space space(GENERATE(from_range(apis)));
    const Texture grey = space.texture(Picture::filled(1, 1, {188, 188, 188, 255}));
    space.environment = GENERATE(true, false) ? furnace : sconce_environment3d{.map = grey};
    std::fill_n(space.camera.clear, 3, 0.5F);
    const sconce_mesh sphere = space.load("builtin:Sphere");

    for (const char* layers : {R"("Metallic": 0)", R"("Metallic": 1)", R"("Clearcoat": 1)"}) {
        for (const double roughness : {0.0, 0.3, 0.7, 1.0}) {
            CAPTURE(layers, roughness);
            const sconce_material& look = space.pbr(number("Roughness", roughness) + ", " + layers);
            CHECK(difference(space.shot({placed(sphere, look, {}, {2, 2, 2})}, 32),
                             Picture::filled(32, 32, {188, 188, 188, 255})) <= 1);
        }
    }
}

TEST_CASE("a smooth black surface reflects 4% head on, and a coat adds its own") {
    Space space;
    space.environment = {.ambient = {10, 10, 10}};
    const auto shown = [&](const std::string& more) {
        const std::string parameters = R"("BaseColor": [0, 0, 0], "Metallic": 0, "Roughness": 0)";
        return space.shot({placed(space.create(), space.pbr(parameters + more))}).linear(8, 8);
    };

    CHECK(shown("") == Approx(0.4).margin(0.01));
    CHECK(shown(R"(, "Clearcoat": 1)") == Approx(0.4 + 0.96 * 0.4).margin(0.01));
    CHECK(shown(R"(, "Emissive": [0.1, 0, 0], "EmissiveStrength": 3)") == Approx(0.7).margin(0.01));
}

TEST_CASE("the sky, a mirror and a matte surface agree on where the map's light comes from") {
    Space space;
    const Texture sky = space.texture(gradient_sky());
    const bool turned = GENERATE(false, true);
    space.environment = {.flags = SCONCE_ENVIRONMENT_SKYBOX,
                         .map = sky,
                         .intensity = 0.5F,
                         .rotation = turned ? static_cast<float>(pi / 2) : 0};
    const sconce_mesh sphere = space.load("builtin:Sphere");
    const auto expect = [&](const Picture& picture, int x, int y, Direction toward, double swing) {
        // A quarter turn brings the map's +X to -Z.
        toward = turned ? Direction{-toward[2], toward[1], toward[0]} : toward;
        for (int lane = 0; lane < 3; ++lane) {
            CHECK(picture.linear(x, y, lane) ==
                  Approx(0.5 * (0.5 + swing * toward[lane])).margin(0.01));
        }
    };
    const auto ball = [&](const sconce_material& look) {
        return space.shot({placed(sphere, look, {}, {2, 2, 2})}, 65);
    };

    // Pixel (48, 16) of the ball has this normal.
    const double lean = 32.0 / 65;
    const double depth = std::sqrt(1 - 2 * lean * lean);
    expect(space.shot({}, 65), 32, 32, {0, 0, -1}, 0.4);
    expect(ball(space.pbr(R"("Roughness": 0)")), 48, 16,
           {2 * depth * lean, 2 * depth * lean, 2 * depth * depth - 1}, 0.4);
    expect(ball(space.custom(
               "void fragment() { sconce_out.rgb = sconce_irradiance(sconce_normal); }")),
           48, 16, {lean, lean, depth}, 0.4 * 2 / 3);
}

TEST_CASE("prefiltered light is the GGX integral of the map") {
    Space space;
    constexpr int width = 1024;
    const Picture spot = Picture::drawn(width, width / 2, [](int x, int y) {
        const Direction direction = direction_at(x, y, width);
        return 0.6 * direction[1] + 0.8 * direction[2] > 0.95 ? white : black;
    });
    const Texture map = space.texture(spot);
    space.environment = {.map = map};
    const sconce_material& probe = space.custom(R"(#pragma material
        uniform float Rough; // @instance
        #pragma end
        void fragment() {
            float angle = 2.0 * sconce_uv.x;
            sconce_out.rgb = sconce_radiance(vec3(0, sin(angle), cos(angle)), Rough);
        })");

    for (const int level : {1, 2, 3, 4, 5}) {
        const double roughness = 1 - std::sqrt(1 - level / 5.0);
        const sconce_named_value value{Value(roughness), "Rough", nullptr};
        sconce_mesh_instance instance = placed(space.create(), probe);
        instance.overrides = &value;
        instance.override_count = 1;
        const Picture picture = space.shot({instance}, 6);

        for (int column = 0; column < 6; ++column) {
            const double angle = (column + 0.5) / 3;
            double lit = 0;
            double all = 0;
            for (int index = 0; index < width * width / 2; index += 7) {
                const Direction from = direction_at(index % width, index / width, width);
                const double cosine = std::sin(angle) * from[1] + std::cos(angle) * from[2];
                const double weight = std::max(cosine, 0.0) * std::sqrt(1 - from[1] * from[1]) *
                                      ggx(std::sqrt(0.5 + 0.5 * cosine), roughness);
                all += weight;
                lit += spot.pixels[size_t{4} * index] > 0 ? weight : 0;
            }
            CAPTURE(level, column);
            CHECK(picture.linear(column, 3) == Approx(lit / all).margin(0.04));
        }
    }
}

TEST_CASE("a light is reflected by glTF's formula") {
    Space space;
    space.environment = {};
    const auto& lights = space.service<sconce_lights3d>();
    const sconce_light3d sun{.kind = SCONCE_LIGHT3D_SUN, .direction = {-0.6F, 0, -0.8F}};
    const std::vector square = {
        placed(space.create(),
               space.pbr(R"("BaseColor": [0.5, 0.5, 0.5], "Metallic": 0, "Roughness": 0.5)"))};

    const Picture picture = space.render({16, 16}, space.camera, [&](const View& view) {
        space.submit(view, square);
        check(lights.submit(lights.self, view, &sun, 1, sizeof sun));
    });

    const double masking = 0.5 / (0.8 + std::sqrt(0.64 * (1 - 0.0625) + 0.0625));
    CHECK(
        picture.linear(8, 8) ==
        Approx(0.8 * (0.96 * 0.5 + 0.04 * pi * ggx(std::sqrt(0.9), 0.5) * masking)).margin(0.004));
}

TEST_CASE("a map lies on the mesh as its settings say") {
    Space space;
    space.files.write("map.png", quarters().png());
    const std::array<float, 8> upturned = {0, 1, 0, 0, 1, 1, 1, 0};
    sconce_mesh_desc desc = square_desc;
    desc.second_uvs = upturned.data();
    const auto top_row = [&](const std::string& settings) {
        const Picture picture = space.shot(
            {placed(
                space.create(desc),
                space.pbr(
                    R"("Unlit": true, "BaseColorMap": {"texture": "map.png", "filter": "nearest")" +
                    settings + "}"))},
            4);
        return std::array{picture.at(0, 0), picture.at(1, 0), picture.at(2, 0), picture.at(3, 0)};
    };

    CHECK(top_row("") == std::array{red, red, green, green});
    CHECK(top_row(R"(, "uvSet": 1)") == std::array{blue, blue, white, white});
    CHECK(top_row(R"(, "scale": [2, 1])") == std::array{red, green, red, green});
    CHECK(top_row(R"(, "scale": [2, 1], "wrap": "repeat")") == std::array{red, green, red, green});
    CHECK(top_row(R"(, "scale": [2, 1], "wrap": "clamp")") == std::array{red, green, green, green});
    CHECK(top_row(R"(, "scale": [2, 1], "offset": [0, 1.5], "wrap": ["mirror", "clamp"])") ==
          std::array{blue, white, white, blue});
    CHECK(top_row(R"(, "rotation": 1.5707963, "offset": [0, 1])") ==
          std::array{blue, blue, red, red});
    CHECK(space.take_codes().empty());

    top_row(R"(, "uvSet": 2, "ofset": [0, 0])");
    CHECK(space.take_codes() == "SHD026 SHD021");
}

TEST_CASE("a map repeats unless its texture's settings choose to clamp") {
    Space space;
    space.files.write("map.png", quarters().png());
    space.files.write("map.png.meta", R"({"settings": {"wrap": "clamp", "filter": "nearest"}})");
    const sconce_material& look =
        space.pbr(R"("Unlit": true, "BaseColorMap": {"texture": "map.png", "scale": [2, 1]})");
    CHECK(space.shot({placed(space.create(), look)}, 4).at(2, 0) == green);
}

TEST_CASE(
    "an opaque surface shows transparent texels, and a blended one gains no fringe from them") {
    Space space;
    space.files.write("map.png", Picture::drawn(2, 1, [](int x, int) {
                                     return x == 0 ? red : Rgba{0, 255, 0, 0};
                                 }).png());
    const auto shown = [&](const std::string& fields) {
        return space.shot(
            {placed(space.create(),
                    space.pbr(R"("Unlit": true, "BaseColorMap": "map.png")", fields))},
            6);
    };

    CHECK(shown("").at(4, 2) == green);
    const sconce_material& far =
        space.pbr(R"("Unlit": true, "BaseColorMap": {"texture": "map.png", "scale": [64, 64]})");
    CHECK(space.shot({placed(space.create(), far)}).linear(8, 8) == Approx(0.5).margin(0.01));
    CHECK(shown(R"("alphaMode": "blend", )").at(3, 2)[1] == 0);
}

TEST_CASE("Emissive is a colour, however that is written") {
    Space space;
    space.environment = {};
    const std::string value = GENERATE(R"("#00ff00")", "[0, 1, 0]", "[0, 1, 0, 1]");
    CHECK(space.shot({placed(space.create(), space.pbr(R"("Emissive": )" + value))}).at(8, 8) ==
          green);
}

TEST_CASE("alpha is ignored, cut or blended") {
    Space space;
    space.files.write("map.png", Picture::filled(1, 1, {255, 255, 255, 102}).png());
    const auto shown = [&](const std::string& mode, double cutoff) {
        const sconce_material& look = space.pbr(R"("Unlit": true, "BaseColorMap": "map.png", )" +
                                                    number("AlphaCutoff", cutoff),
                                                R"("alphaMode": ")" + mode + "\", ");
        return space.shot({placed(space.create(), look)}).linear(8, 8);
    };

    CHECK(shown("opaque", 0.5) == Approx(1).margin(0.01));
    CHECK(shown("mask", 0.5) == 0);
    CHECK(shown("MASK", 0.3) == Approx(1).margin(0.01));
    CHECK(shown("blend", 0.5) == Approx(0.4).margin(0.01));
}

TEST_CASE("a normal map leans with its picture, with tangents or without, mirrored or turned") {
    Space space(GENERATE(from_range(apis)));
    space.files.write("map.png", Picture::filled(1, 1, normal_texel(0.48, 0.6)).png());
    const sconce_material& look =
        space.pbr(R"("NormalMap": "map.png")", R"("doubleSided": true, )");
    const std::array<float, 16> tangents = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    std::array<sconce_mesh_desc, 3> descs = {square_desc, square_desc, square_desc};
    descs[1].tangents = tangents.data();
    descs[2].normals = nullptr;

    const View view = space.renderer.create_view({4, 4});
    view.set_debug("normals");
    const auto expect = [&](sconce_mesh mesh, Vec3 scale, double x, double y) {
        view.begin(square_camera);
        space.submit(view, {placed(mesh, look, {}, scale)});
        view.end();
        const auto byte = [](double lane) {
            return static_cast<int>(std::lround(127.5 * lane + 127.5));
        };
        CHECK(difference(picture_of(view).at(2, 2), {byte(x), byte(y), byte(0.64), 255}) <= 2);
    };
    for (const sconce_mesh_desc& desc : descs) {
        const sconce_mesh mesh = space.create(desc);
        expect(mesh, {1, 1, 1}, 0.48, 0.6);
        expect(mesh, {-1, 1, 1}, -0.48, 0.6);
        expect(mesh, {3, -1, 1}, 0.48, -0.6);
        expect(mesh, {-1, 1, -1}, 0.48, -0.6);
    }
}

TEST_CASE("a mesh shows its base colour while lighting is off, and is lit again after") {
    Space space;
    const std::vector square = {
        placed(space.create(), space.pbr(R"("Metallic": 0, "BaseColor": [0, 1, 0, 1])"))};
    const View view = space.renderer.create_view({4, 4});
    const auto shown = [&](bool lighting) {
        view.set_lighting(lighting);
        view.begin(square_camera);
        space.submit(view, square);
        view.end();
        return picture_of(view).at(2, 2);
    };

    const Rgba lit = shown(true);
    CHECK(lit[1] < 200);
    CHECK(shown(false) == green);
    CHECK(shown(true) == lit);
}

TEST_CASE("exposure and tone maps do to a mesh what they do to a sprite") {
    Space space;
    space.output = {.exposure = 1.5F,
                    .tone_map = GENERATE(0U, 1U, 2U),
                    .mode = GENERATE(uint32_t{SCONCE_MODE_AUTO}, uint32_t{SCONCE_MODE_HDR})};
    const Picture sprite = space.render({16, 16}, {}, [&](const View& view) {
        view.set_output(space.output);
        view.draw({.tint = {2, 0.5F, 0.125F, 1}});
    });

    CHECK(difference(space.shot({placed(space.create(), space.flat("[2, 0.5, 0.125]"))}), sprite) <=
          1);
}

TEST_CASE("a user's shader moves vertices, and changes the surface or the lit result") {
    Space space(GENERATE(from_range(apis)));
    const sconce_mesh square = space.create();
    const sconce_material& moved = space.custom(R"(#pragma material
        uniform vec2 Shift; // @instance
        uniform int Lane; // @instance
        #pragma end
        varying float side;
        void vertex() { side = sconce_position.x; sconce_position.xy += Shift; }
        void fragment() { sconce_surface.emissive[Lane] = step(0.0, side); })");
    const std::array<sconce_named_value, 3> values = {{{sconce_int(1), "Lane", nullptr},
                                                       {sconce_float(1), "Other", nullptr},
                                                       {sconce_vec2(-25, 0), "Shift", nullptr}}};
    sconce_mesh_instance instance = placed(square, moved, {50, 0, 0}, {2, 1, 1});
    instance.overrides = values.data();
    instance.override_count = 3;

    const Picture picture = space.shot({instance});
    CHECK(difference(picture.at(4, 8), {188, 188, 188, 255}) <= 1);
    CHECK(difference(picture.at(12, 8), {188, 255, 188, 255}) <= 1);

    const sconce_material& dimmed =
        space.custom("void fragment() { sconce_out = sconce_lit() * vec4(0.5, 0, 2, 1); }");
    CHECK(difference(space.shot({placed(square, dimmed)}).at(8, 8),
                     {encode_srgb(0.25), 0, 255, 255}) <= 1);
}

TEST_CASE("an environment that cannot be drawn is refused") {
    Space space;
    const View other = space.renderer.create_view({2, 2});
    const std::array<sconce_environment3d, 3> faulty = {
        {{.intensity = -1}, {.ambient = {NAN}}, {.map = other.texture()}}};

    for (const sconce_environment3d& environment : faulty) {
        space.environment = environment;
        CHECK_THROWS(space.shot({}));
        CHECK(space.take_codes() == "MDL024");
    }
}
