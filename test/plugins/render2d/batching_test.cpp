#include "support/stage.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr Size size{160, 120};

struct Crowd {
    std::vector<Texture> textures;
    std::vector<sconce_sprite> sprites;
};

Crowd crowd(const Stage& stage, uint32_t seed, int texture_count, int sprite_count) {
    Random random(seed);
    Crowd made;
    for (int index = 0; index < texture_count; ++index) {
        made.textures.push_back(
            stage.texture(random.noise(1 + random.below(70), 1 + random.below(70))));
    }
    for (int index = 0; index < sprite_count; ++index) {
        const int chosen = random.below(texture_count + 1);
        made.sprites.push_back(
            random.sprite(chosen < texture_count ? made.textures[chosen] : sconce_texture{}, 110));
    }
    return made;
}

Picture draw(Stage& stage, std::span<const sconce_sprite> sprites,
             const sconce_camera& camera = pixel_camera) {
    return stage.render(size, camera, [&](const View& view) { view.draw(sprites); });
}

} // namespace

TEST_CASE("batched equals one by one") {
    Stage stage(GENERATE(from_range(apis)));
    const Crowd made = crowd(stage, GENERATE(1U, 2U), 40, 300);

    const Picture batched = draw(stage, made.sprites);
    const View view = stage.renderer.create_view(size);
    sconce_camera camera = pixel_camera;
    for (const sconce_sprite& sprite : made.sprites) {
        view.begin(camera);
        view.draw(sprite);
        view.end();
        camera.flags = SCONCE_CAMERA_NO_CLEAR | SCONCE_CAMERA_SAME_FRAME;
    }

    CHECK(stage.stats.draw_calls == 1);
    CHECK(view.stats().draw_calls == stage.stats.sprites);
    CHECK(stage.stats.sprites + stage.stats.culled == 300);
    CHECK(stage.stats.culled > 20);
    CHECK(difference(batched, picture_of(view)) <= 1);
}

TEST_CASE("GL, ES and a plain device draw the same") {
    const auto drawn_on = [](uint32_t api, uint32_t flags) {
        Stage stage(api, flags);
        const Crowd made = crowd(stage, 3, 10, 6000);
        return draw(stage, made.sprites);
    };

    const Picture usual = drawn_on(SCONCE_API_GL, 0);

    CHECK(difference(usual, drawn_on(SCONCE_API_GLES, 0)) <= 1);
    CHECK(difference(usual, drawn_on(SCONCE_API_GL, SCONCE_DEVICE_PLAIN)) <= 1);
}

TEST_CASE("culling leaves the picture as it is") {
    Stage stage;
    Crowd made = crowd(stage, 4, 5, 400);
    for (sconce_sprite& sprite : made.sprites) {
        sprite = {.x = sprite.x,
                  .y = sprite.y,
                  .width = 30,
                  .height = 4,
                  .origin = {sprite.origin[0], 0},
                  .rotation = sprite.rotation,
                  .tint = {1, 1, 1, 0.2F}};
    }
    const sconce_camera camera{.x = 9, .rotation = GENERATE(0.0F, 0.7F), .zoom = 1};
    const auto submit = [&](const View& view) { view.draw(made.sprites); };

    const Picture whole = stage.render({512, 512}, camera, submit);
    REQUIRE(stage.stats.culled == 0);
    const Picture middle = stage.render({64, 64}, camera, submit);
    REQUIRE(stage.stats.culled > 100);

    // A pixel centre that lies on an edge may fall either way in two viewports.
    int differing = 0;
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        differing +=
            middle.at(pixel % 64, pixel / 64) != whole.at(224 + pixel % 64, 224 + pixel / 64) ? 1
                                                                                              : 0;
    }
    CHECK(differing <= 4);
}

TEST_CASE("many calls share a batch, and only another material breaks it") {
    Stage stage;
    const Crowd made = crowd(stage, 5, 8, 30000);
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const Picture at_once = draw(stage, made.sprites);

    const Picture in_pieces = stage.render(size, pixel_camera, [&](const View& view) {
        for (size_t first = 0, count = 0; first < made.sprites.size(); first += count) {
            count = count == 100 ? 900 : 100;
            view.draw(std::span(made.sprites).subspan(first, count),
                      {.order = static_cast<int32_t>(first), .layers = 1U << first % 32});
        }
    });
    CHECK(stage.stats.draw_calls == 1);
    CHECK(difference(at_once, in_pieces) == 0);

    stage.render(size, {}, [&](const View& view) {
        view.draw(sconce_sprite{});
        view.draw(sconce_sprite{}, {.material = lit});
        view.draw(sconce_sprite{});
    });
    CHECK(stage.stats.draw_calls == 3);
    CHECK(stage.stats.material_breaks == 2);
    CHECK(stage.stats.triangles == 6);
}

TEST_CASE("sprites that are submitted out of order are still one draw") {
    Stage stage;
    Crowd made = crowd(stage, 9, 4, 2000);
    const auto order_of = [](const sconce_sprite& sprite) {
        return static_cast<int32_t>(-sprite.y);
    };

    const Picture picture = stage.render(size, pixel_camera, [&](const View& view) {
        for (const sconce_sprite& sprite : made.sprites) {
            view.draw(sprite, {.order = order_of(sprite)});
        }
    });
    CHECK(stage.stats.draw_calls == 1);

    std::stable_sort(made.sprites.begin(), made.sprites.end(),
                     [&](const auto& a, const auto& b) { return order_of(a) < order_of(b); });
    CHECK(difference(picture, draw(stage, made.sprites)) == 0);
}

TEST_CASE("a page that outgrows its image still draws every texture on it") {
    Stage stage(GENERATE(from_range(apis)));
    std::vector<std::pair<Picture, Texture>> drawn;

    // The first image is cut to less than its layout, and the later textures do not all fit in it.
    for (const int side : {260, 16, 200, 600}) {
        const Picture added = Picture::drawn(side, side, [side](int x, int y) {
            return Rgba{x % 256, y % 256, side % 256, 255};
        });
        drawn.emplace_back(added, stage.texture(added));

        for (const auto& each : drawn) {
            const auto pixels = static_cast<uint32_t>(each.first.width);
            const auto units = static_cast<float>(pixels);
            const Picture picture =
                stage.render({pixels, pixels}, pixel_camera, [&](const View& view) {
                    view.draw({.texture = each.second, .width = units, .height = units});
                });
            CAPTURE(side, pixels);
            CHECK(difference(picture, each.first) <= 1);
        }
    }
}

TEST_CASE("a texture too large for a page keeps its turn") {
    Stage stage;
    const Texture wide = stage.texture(Picture::filled(5000, 2, {0, 255, 0, 255}));

    const Picture picture = stage.render({3, 1}, pixel_camera, [&](const View& view) {
        view.draw(
            std::array<sconce_sprite, 3>{{{.width = 3},
                                          {.texture = wide, .x = 0.5F, .width = 2, .height = 1},
                                          {.x = 1, .tint = {1, 0, 0, 1}}}});
    });

    CHECK(picture.pixels ==
          std::vector<uint8_t>{255, 255, 255, 255, 0, 255, 0, 255, 255, 0, 0, 255});
    CHECK(stage.stats.texture_breaks == 2);
}

TEST_CASE("sprites are read from within larger records, and from older headers") {
    struct Entity {
        char name[12];
        sconce_sprite sprite;
    };
    Stage stage;
    const auto& sprites = stage.service<sconce_sprites>();
    std::array<Entity, 2> entities{
        {{"", {.x = -0.5F, .tint = {1, 0, 0, 1}}}, {"", {.x = 0.5F, .tint = {0, 0, 1, 1}}}}};
    const auto submit = [&](const View& view) {
        check(sprites.draw(sprites.self, view, {}, &entities[0].sprite, 2, sizeof(Entity)));
    };

    CHECK(stage.render({2, 1}, pixel_camera, submit).pixels ==
          std::vector<uint8_t>{255, 0, 0, 255, 0, 0, 255, 255});

    entities[0].sprite.size = offsetof(sconce_sprite, tint);
    CHECK(stage.render({2, 1}, pixel_camera, submit).pixels == std::vector<uint8_t>(8, 255));

    entities[0].sprite.size = 0;
    CHECK_THROWS(stage.render({2, 1}, pixel_camera, submit));
    CHECK(stage.take_codes() == "PLG010");
}

TEST_CASE("more sprites than the limit are refused before any is read") {
    Stage stage;
    const auto& sprites = stage.service<sconce_sprites>();
    const sconce_sprite only;
    const SpriteList list = stage.renderer.create_list();

    stage.render(size, {}, [&](const View& view) {
        CHECK(sprites.draw(sprites.self, view, {}, &only, SCONCE_MAX_SPRITES + 1, sizeof only) ==
              SCONCE_TOO_LARGE);
    });
    CHECK(sprites.update_list(sprites.self, list, 0, &only, SIZE_MAX, sizeof only) ==
          SCONCE_TOO_LARGE);
    CHECK(stage.take_codes() == "SCN020 SCN020");
}

TEST_CASE("a list equals its array after any edits") {
    Stage stage(GENERATE(from_range(apis)));
    Crowd made = crowd(stage, 6, 6, 700);
    const SpriteList list = stage.renderer.create_list();
    list.update(0, made.sprites);

    Random random(8);
    for (int edit = 0; edit < 12; ++edit) {
        const size_t first = random.below(static_cast<int>(made.sprites.size()) + 1);
        if (edit % 4 == 3) {
            made.sprites.resize(first);
            list.truncate(first);
        } else {
            const size_t count = random.below(400);
            made.sprites.resize(std::max(made.sprites.size(), first + count));
            made.textures.push_back(stage.texture(random.noise(90, 90)));
            for (sconce_sprite& sprite : std::span(made.sprites).subspan(first, count)) {
                sprite = random.sprite(made.textures.back(), 110);
            }
            list.update(first, std::span(made.sprites).subspan(first, count));
        }

        const Picture kept =
            stage.render(size, pixel_camera, [&](const View& view) { view.draw(list); });
        REQUIRE(stage.stats.draw_calls <= 1);
        REQUIRE(difference(kept, draw(stage, made.sprites)) <= 1);
    }
}

TEST_CASE("a tile map draws only the part near the view") {
    Stage stage;
    std::vector<sconce_sprite> tiles;
    for (int tile = 0; tile < 300 * 300; ++tile) {
        const auto [row, column] = std::div(tile, 300);
        tiles.push_back({.x = static_cast<float>(column),
                         .y = static_cast<float>(row),
                         .tint = {static_cast<float>(tile % 7) / 7, 1, 0, 1}});
    }
    const SpriteList list = stage.renderer.create_list();
    list.update(0, tiles);
    const sconce_camera camera{.x = 150, .y = 150, .zoom = 16};

    const Picture kept = stage.render(size, camera, [&](const View& view) { view.draw(list); });

    CHECK(stage.stats.sprites < 4000);
    CHECK(stage.stats.sprites + stage.stats.culled == tiles.size());
    CHECK(stage.stats.draw_calls == 1);
    CHECK(difference(kept, draw(stage, tiles, camera)) == 0);
}
