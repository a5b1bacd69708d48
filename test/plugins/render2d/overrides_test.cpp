#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce;
using namespace sconce::test;

namespace {

/// Green where every value is the one that belongs to the sprite at that pixel.
constexpr const char* checker = R"(
#pragma domain sprite mesh2d
#pragma material
uniform float Spare; // @instance @default(5)
uniform int Whole;   // @instance
uniform bool Odd;    // @instance
uniform float Shared;
uniform float One;   // @instance
uniform vec2 Two;    // @instance
uniform vec3 Three;  // @instance
uniform vec4 Four;   // @instance
uniform vec4 Paint;  // @instance @color
uniform int Last;    // @instance
#pragma end

void fragment() {
    int n = int(gl_FragCoord.x);
    float f = float(n);
    bool right = Spare == 5.0 && Whole == 2147483601 - n && Odd == (n % 2 == 1) && One == f / 4.0 &&
                 Two == vec2(f, -f) && Three == vec3(1, f, 3) && Four == vec4(f, 2, 3, f + 1.0) &&
                 Paint == vec4(0.5, f, 0, 0.25) && Last == -n;
    sconce_out = vec4(!right, right, 0.0, 1.0);
}
)";

struct Values {
    int32_t whole;
    uint32_t odd;
    float one;
    Vec2 two;
    Vec3 three;
    Vec4 four;
    Color paint;
    int32_t last;
};

/// Not in the shader's order.
std::vector<sconce_override> overrides_of(const std::vector<Values>& values) {
    constexpr uint32_t stride = sizeof(Values);
    const Values& first = values.front();
    return {{"Last", &first.last, SCONCE_VALUE_INT, stride},
            {"Paint", &first.paint, SCONCE_VALUE_COLOR, stride},
            {"Whole", &first.whole, SCONCE_VALUE_INT, stride},
            {"Two", &first.two, SCONCE_VALUE_VEC2, stride},
            {"Odd", &first.odd, SCONCE_VALUE_BOOL, stride},
            {"Four", &first.four, SCONCE_VALUE_VEC4, stride},
            {"Three", &first.three, SCONCE_VALUE_VEC3, stride},
            {"One", &first.one, SCONCE_VALUE_FLOAT, stride}};
}

/// One sprite for each pixel of a row, and its values.
std::pair<std::vector<sconce_sprite>, std::vector<Values>> row_of(int count) {
    std::pair<std::vector<sconce_sprite>, std::vector<Values>> row;
    for (int n = 0; n < count; ++n) {
        const auto f = static_cast<float>(n);
        row.first.push_back({.x = f + 0.5F - static_cast<float>(count) / 2});
        row.second.push_back({2147483601 - n,
                              n % 2U,
                              f / 4,
                              {f, -f},
                              {1, f, 3},
                              {f, 2, 3, f + 1},
                              {0.5F, f, 0, 0.25F},
                              -n});
    }
    return row;
}

} // namespace

TEST_CASE("1000 sprites with 8 different overrides each are one draw, and every value is exact") {
    Stage stage(GENERATE(from_range(apis)), GENERATE(0U, SCONCE_DEVICE_PLAIN));
    const Material material = stage.shader(checker);
    auto row = row_of(1000);
    std::vector<sconce_sprite>& sprites = row.first;
    const std::vector<sconce_override> overrides = overrides_of(row.second);

    // Culled sprites must not shift the values of those that follow.
    sprites[3].y = sprites[700].y = 50;
    const SpriteList list = stage.renderer.create_list({.material = material});
    list.update(0, sprites);
    for (const sconce_override& values : overrides) {
        list.set_override(0, sprites.size(), values);
    }
    const bool retained = GENERATE(false, true);

    const Picture picture = stage.render({1000, 1}, pixel_camera, [&](const View& view) {
        if (retained) {
            view.draw(list);
        } else {
            view.draw(sprites,
                      {.material = material, .overrides = overrides.data(), .override_count = 8});
        }
    });

    CHECK(stage.stats.draw_calls == 1);
    CHECK(difference(picture, Picture::drawn(1000, 1, [](int x, int) {
                         return x == 3 || x == 700 ? black : green;
                     })) == 0);
}

TEST_CASE("sprites with other overrides, with none, and meshes share a draw") {
    Stage stage(GENERATE(from_range(apis)));
    const Material flash = stage.renderer.create_material(
        R"({"shader": "builtin:Flash", "parameters": {"Flash": 1, "FlashColor": "#ff0000"}})");
    const float none = 0;
    const Color flash_blue{0, 0, 1};
    const Color flash_cyan{0, 1, 1};
    const std::array<sconce_override, 3> overrides{
        {{"Flash", &none},
         {"FlashColor", &flash_blue, SCONCE_VALUE_COLOR},
         {"FlashColor", &flash_cyan, SCONCE_VALUE_COLOR}}};
    const std::array<float, 6> corner{1, -2, 1, 2, 3, 0};

    const Picture picture = stage.render({4, 1}, pixel_camera, [&](const View& view) {
        view.draw({.x = -1.5F},
                  {.material = flash, .overrides = overrides.data(), .override_count = 1});
        view.draw({.x = -0.5F}, {.material = flash});
        view.draw({.x = 0.5F},
                  {.material = flash, .overrides = &overrides[1], .override_count = 1});
        view.draw_meshes(std::array{sconce_mesh2d{.vertex_count = 3, .positions = corner.data()}},
                         {.material = flash, .overrides = &overrides[2], .override_count = 1});
    });

    CHECK(stage.stats.draw_calls == 1);
    CHECK(picture.pixels == std::vector<uint8_t>{255, 255, 255, 255, 255, 0, 0, 255, 0, 0, 255, 255,
                                                 0, 255, 255, 255});
}

TEST_CASE("a wrong override is refused, and nothing of the call is drawn or kept") {
    Stage stage;
    const Material material = stage.shader(checker);
    auto row = row_of(2);
    std::vector<sconce_override> overrides = overrides_of(row.second);
    const SpriteList list = stage.renderer.create_list({.material = material});
    list.update(0, row.first);
    for (const sconce_override& values : overrides) {
        list.set_override(0, 2, values);
    }

    const std::array<float, 2> second_is_nan{0, NAN};
    const uint32_t two = 2;
    const sconce_override wrong = GENERATE_REF(
        sconce_override{"Ono", &two}, sconce_override{"Shared", &two},
        sconce_override{"Odd", &two, SCONCE_VALUE_INT},
        sconce_override{"Odd", &two, SCONCE_VALUE_BOOL},
        sconce_override{"Four", &two, SCONCE_VALUE_COLOR}, sconce_override{"Spare", &two},
        sconce_override{"One", &two, SCONCE_VALUE_FLOAT, 4});
    sconce_override given = wrong;
    given.values = wrong.stride != 0 ? static_cast<const void*>(second_is_nan.data()) : &two;
    overrides.resize(std::string_view(given.name) == "Spare" ? 8 : 0);
    overrides.push_back(given);

    CHECK_THROWS(list.set_override(0, 2, given));
    const Picture picture = stage.render({2, 1}, pixel_camera, [&](const View& view) {
        view.draw(list);
        CHECK_THROWS(view.draw(row.first, {.material = material,
                                           .overrides = overrides.data(),
                                           .override_count = overrides.size()}));
    });

    CHECK(stage.take_codes() == "SCN021 SCN021");
    CHECK(difference(picture, Picture::filled(2, 1, green)) == 0);
}

TEST_CASE(
    "a list's sprites inherit again when reset, and keep their values through another material") {
    Stage stage;
    const Material flash = stage.renderer.load_material("builtin:Flash");
    const SpriteList list = stage.renderer.create_list({.material = flash});
    list.update(0, std::array<sconce_sprite, 2>{
                       {{.x = -0.5F, .tint = {0, 0, 0, 1}}, {.x = 0.5F, .tint = {0, 0, 0, 1}}}});
    const auto reds = [&] {
        const Picture picture =
            stage.render({2, 1}, pixel_camera, [&](const View& view) { view.draw(list); });
        return std::array{picture.at(0, 0)[0], picture.at(1, 0)[0]};
    };
    const float full = 1;

    list.set_override(0, 2, {"Flash", &full});
    CHECK(reds() == std::array{255, 255});
    list.set_override(0, 1, {"Flash"});
    CHECK(reds() == std::array{0, 255});
    list.set_style({});
    CHECK(reds() == std::array{0, 0});
    list.set_style({.material = flash});
    CHECK(reds() == std::array{0, 255});
}
