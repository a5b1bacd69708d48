#include "opaque_core.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce;
using namespace sconce::test;
using namespace sconce::render2d;

namespace {

/// Noise within an opaque ellipse, with a soft rim and perhaps a hole.
Picture blob(Random& random, int width, int height) {
    const int hole_x = random.below(3 * width);
    const int hole_y = random.below(height);
    const double radius = random.between(0.6F, 1.5F);
    return Picture::drawn(width, height, [&](int x, int y) {
        const double distance = std::hypot((2.0 * x + 1) / width - 1, (2.0 * y + 1) / height - 0.8);
        const int alpha = std::clamp(static_cast<int>(2000 * (radius - distance)), 0, 255);
        return Rgba{random.below(256), random.below(256), random.below(256),
                    x == hole_x && y == hole_y ? 0 : alpha};
    });
}

OpaqueCore core_of(const Picture& picture) {
    return find_opaque_core({.row_bytes = static_cast<uint32_t>(picture.width) * 4,
                             .pixels = picture.pixels.data(),
                             .desc = {.width = static_cast<uint32_t>(picture.width),
                                      .height = static_cast<uint32_t>(picture.height)}});
}

/// Large sprites, half of them mirrored and a quarter translucent.
std::vector<sconce_sprite> heap(Random& random, const std::vector<Texture>& textures, size_t count,
                                float spread) {
    std::vector<sconce_sprite> sprites(count);
    for (sconce_sprite& sprite : sprites) {
        sprite = random.sprite(textures[random.below(static_cast<int>(textures.size()))], spread);
        sprite.width = random.between(25, 60) * (random.below(2) == 0 ? 1.0F : -1.0F);
        sprite.height = random.between(25, 60);
        sprite.tint[3] = random.below(4) == 0 ? 0.9F : 1;
    }
    return sprites;
}

} // namespace

TEST_CASE("a core touches no texel that lets anything through") {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Picture picture = blob(random, 1 + random.below(50), 1 + random.below(50));
        const OpaqueCore core = core_of(picture);
        const auto nearest = [&](int texel, int side, size_t lane) {
            const double from_center = std::abs((texel + 0.5) / side - core.center[lane]);
            return std::max(from_center - 0.499 / side, 0.0) / core.half_size[lane];
        };

        int touched = 0;
        for (int texel = 0; core.diagonal > 0 && texel < picture.width * picture.height; ++texel) {
            const auto [row, column] = std::div(texel, picture.width);
            const double x = nearest(column, picture.width, 0);
            const double y = nearest(row, picture.height, 1);
            touched +=
                picture.at(column, row)[3] < 255 && x < 1 && y < 1 && x + y < core.diagonal ? 1 : 0;
        }
        REQUIRE(touched == 0);
    }
}

TEST_CASE("a core takes all of an opaque picture, and most of a disc") {
    const Picture disc = Picture::drawn(64, 64, [](int x, int y) {
        return Rgba{0, 0, 0, std::hypot(x - 31.5, y - 31.5) < 32 ? 255 : 0};
    });

    CHECK(core_of(Picture::filled(5, 3, {0, 0, 0, 255})).coverage() == 1);
    CHECK(core_of(Picture::filled(5, 3, {0, 0, 0, 254})).coverage() == 0);
    // A square would take 0.5 of the picture, and a regular octagon 0.707.
    CHECK(core_of(disc).coverage() > 0.65);
}

TEST_CASE("skipping covered pixels leaves the picture the same") {
    const uint32_t api = GENERATE(from_range(apis));
    const float zoom = GENERATE(1.0F, 2.7F);
    const auto pile = [&](uint32_t device_flags) {
        Stage stage(api, device_flags);
        Random random(2);
        const std::array materials{
            stage.renderer.load_material("builtin:Unlit"),
            stage.renderer.load_material("builtin:Lit"),
            stage.renderer.create_material(R"({"shader": "builtin:Unlit", "blend": "additive"})")};
        std::vector<Texture> textures;
        for (const int side : {9, 20, 33, 64, 150, 400}) {
            textures.push_back(stage.texture(blob(random, side, side + random.below(side))));
        }
        textures.push_back(stage.texture(Picture::filled(3, 3, {200, 0, 90, 255})));

        return stage.render({300, 200}, {.rotation = 0.2F, .zoom = zoom}, [&](const View& view) {
            for (int call = 0; call < 6; ++call) {
                view.draw(heap(random, textures, call == 0 ? 2500 : 25, 130 / zoom),
                          {.material = materials[call % 3],
                           .clipped = call == 4 ? 1U : 0U,
                           .clip = {40, 30, 100, 100}});
            }
        });
    };

    CHECK(difference(pile(0), pile(SCONCE_DEVICE_PLAIN)) <= 1);
}

TEST_CASE("a texture that is updated to be clear hides nothing") {
    Stage stage;
    const Texture cover = stage.texture(Picture::filled(4, 4, {0, 255, 0, 255}));
    const auto submit = [&](const View& view) {
        view.draw(std::array<sconce_sprite, 2>{{{.width = 2, .height = 2, .tint = {1, 0, 0, 1}},
                                                {.texture = cover, .width = 2, .height = 2}}});
    };
    REQUIRE(stage.render({32, 32}, {}, submit).at(16, 16) == Rgba{0, 255, 0, 255});

    cover.update({0, 0, 4, 4}, Picture::filled(4, 4, {}).pixels);

    CHECK(stage.render({32, 32}, {}, submit).at(16, 16) == Rgba{255, 0, 0, 255});
}

TEST_CASE("sprites that are texel for pixel, or nearly, draw as they do when always filtered") {
    const auto draw = [](uint32_t device_flags) {
        Stage stage(SCONCE_API_GL, device_flags);
        Random random(9);
        const Texture even = stage.texture(random.noise(12, 10));
        const Texture odd = stage.texture(random.noise(7, 9));
        const Texture coarse_map = stage.surface(random.noise(12, 10), dome_normals(5));
        const Material lit = stage.renderer.load_material("builtin:Lit");
        const Material shifted = stage.shader(R"(
            #pragma domain sprite
            void fragment() { sconce_out = sconce_sample_at(sconce_local + 0.3 * sconce_texel_size()); })");

        struct Case {
            sconce_sprite second;
            sconce_camera camera{};
            sconce_material material{};
        };
        const std::vector<Case> cases{{{.texture = even, .x = 0.25F, .width = -0.375F}},
                                      {{.texture = odd, .origin = {0, 1}}},
                                      {{.texture = odd}},
                                      {{.texture = even, .y = 0.01F}},
                                      {{.texture = even, .height = 0.625F}},
                                      {{.texture = even, .rotation = 0.1F}},
                                      {{.texture = even}, {.x = 0.01F}},
                                      {{.texture = even}, {.rotation = 0.1F}},
                                      {{.texture = even}, {.zoom = 64}},
                                      {{.texture = even}, {.viewport = {0, 0, 1, 31.0F / 32}}},
                                      {{.texture = coarse_map}, {}, lit},
                                      {{.texture = even}, {}, shifted}};

        std::vector<Picture> pictures;
        pictures.reserve(cases.size());
        for (const Case& each : cases) {
            pictures.push_back(stage.render({32, 32}, each.camera, [&](const View& view) {
                view.set_environment({.ambient_intensity = 0});
                view.light({.x = 1, .intensity = 2});
                view.draw({.texture = even, .y = 0.25F}, {.material = each.material});
                view.draw(std::array{sconce_sprite{.texture = even, .x = -0.25F}, each.second},
                          {.material = each.material});
            }));
        }
        return pictures;
    };

    const std::vector<Picture> fast = draw(0);
    const std::vector<Picture> plain = draw(SCONCE_DEVICE_PLAIN);

    for (size_t index = 0; index < fast.size(); ++index) {
        CAPTURE(index);
        CHECK(difference(fast[index], plain[index]) <= 1);
    }
}
