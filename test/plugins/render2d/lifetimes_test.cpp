#include "support/stage.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

sconce_sprite pixel_at(float x, sconce_texture texture) {
    return {.texture = texture, .x = x, .width = 1, .height = 1};
}

} // namespace

TEST_CASE("a sprite with a stale texture is an error, and the others draw") {
    Stage stage;
    const auto& sprites = stage.service<sconce_sprites>();
    sconce_texture stale{};
    {
        const Texture gone = stage.texture(Picture::filled(2, 2, red));
        stale = gone;
        stage.render({1, 1}, {}, [&](const View& view) { view.draw({.texture = gone}); });
    }
    const Texture heir = stage.texture(Picture::filled(2, 2, green));
    const std::array row{pixel_at(-1, stale), pixel_at(0, heir), pixel_at(1, stale)};
    const SpriteList list = stage.renderer.create_list();
    const bool retained = GENERATE(false, true);

    const Picture picture = stage.render({3, 1}, pixel_camera, [&](const View& view) {
        CHECK((retained ? sprites.update_list(sprites.self, list, 0, row.data(), 3, sizeof row[0])
                        : sprites.draw(sprites.self, view, {}, row.data(), 3, sizeof row[0])) ==
              SCONCE_STALE);
        view.draw(list);
    });

    CHECK(stage.take_codes() == "PLG011");
    CHECK(std::array{picture.at(0, 0), picture.at(1, 0), picture.at(2, 0)} ==
          std::array{black, green, black});
}

TEST_CASE("stale and foreign views, materials and lists are errors") {
    Stage stage;
    Stage other;
    const auto& sprites = stage.service<sconce_sprites>();
    const sconce_sprite sprite;
    const View view = stage.renderer.create_view({2, 2});
    const View foreign = other.renderer.create_view({2, 2});
    SpriteList list = stage.renderer.create_list();
    Material material = stage.renderer.create_material(R"({"shader": "builtin:Unlit"})");
    const sconce_sprite_list stale_list = list;
    const sconce_material stale_material = material;
    list = {};
    material = {};

    CHECK(sprites.draw(sprites.self, view, {}, &sprite, 1, sizeof sprite) == SCONCE_INVALID);
    view.begin();
    CHECK(sprites.draw(sprites.self, foreign, {}, &sprite, 1, sizeof sprite) == SCONCE_STALE);
    CHECK(sprites.draw(sprites.self, view, stale_material, &sprite, 1, sizeof sprite) ==
          SCONCE_STALE);
    CHECK(sprites.draw_list(sprites.self, view, stale_list) == SCONCE_STALE);
    CHECK(sprites.destroy_list(sprites.self, {sconce_view(view).id}) == SCONCE_STALE);
    view.end();

    CHECK(stage.take_codes() == "PLG010 PLG011 PLG011 PLG011 PLG011");
}

TEST_CASE("what is released after it is submitted still draws") {
    Stage stage(GENERATE(from_range(apis)));
    const int width = GENERATE(2, 5000);

    for (int frame = 0; frame < 3; ++frame) {
        const Picture picture = stage.render({8, 1}, {.x = 3.5F, .zoom = 1}, [&](const View& view) {
            for (int x = 0; x < 8; ++x) {
                const Texture texture =
                    stage.texture(Picture::filled(width, 2, {30 * x, 100 * frame, 0, 255}));
                const Material material =
                    stage.renderer.create_material(R"({"shader": "builtin:Unlit"})");
                const sconce_sprite sprite = pixel_at(static_cast<float>(x), texture);
                const SpriteList list = stage.renderer.create_list({.material = material});
                list.update(0, {&sprite, 1});
                if (x % 2 == 0) {
                    view.draw(sprite, {.material = material});
                } else {
                    view.draw(list);
                }
            }
        });

        CHECK(difference(picture, Picture::drawn(8, 1, [&](int x, int) {
                             return Rgba{30 * x, 100 * frame, 0, 255};
                         })) <= 1);
    }
    CHECK(stage.take_codes().empty());
}

TEST_CASE("a list never shows the texture that takes a released one's place") {
    Stage stage;
    Texture texture = stage.texture(Picture::filled(2, 2, red));
    const SpriteList list = stage.renderer.create_list();
    list.update(0, std::array{pixel_at(0, texture)});
    const auto& sprites = stage.service<sconce_sprites>();
    const auto submit = [&](const View& view) {
        view.draw(pixel_at(99, texture));
        sprites.draw_list(sprites.self, view, list);
    };
    REQUIRE(stage.render({1, 1}, pixel_camera, submit).at(0, 0) == red);

    texture = {};
    texture = stage.texture(Picture::filled(2, 2, green));

    CHECK(stage.render({1, 1}, pixel_camera, submit).at(0, 0) == black);
    CHECK(stage.render({1, 1}, pixel_camera, submit).at(0, 0) == black);
    CHECK(stage.take_codes() == "PLG011");
}

TEST_CASE("an update shows in the texture and in its frames") {
    Stage stage(GENERATE(from_range(apis)));
    const int width = GENERATE(2, 5000);
    const Texture sheet = stage.texture(Picture::filled(width, 2, red));
    const Texture frame = sheet.frame({0, 1, width, 1});
    const auto draw = [&](sconce_texture texture) {
        return stage.render({2, 2}, {}, [&](const View& view) {
            view.draw({.texture = texture, .height = 2.0F / 32});
        });
    };
    REQUIRE(draw(sheet).at(0, 1) == red);
    REQUIRE(draw(frame).at(0, 0) == red);

    sheet.update({0, 1, width, 1}, Picture::filled(width, 1, green).pixels);

    CHECK(draw(sheet).at(0, 0) == red);
    CHECK(draw(sheet).at(0, 1) == green);
    CHECK(draw(frame).at(0, 0) == green);
}

TEST_CASE("two views that are open at once keep their own sprites") {
    Stage stage;
    const View first = stage.renderer.create_view({1, 1});
    const View second = stage.renderer.create_view({1, 1});
    const Texture small = stage.texture(Picture::filled(2, 2, red));
    const Texture large = stage.texture(Picture::filled(600, 600, green));

    first.begin();
    second.begin();
    first.draw({.texture = small});
    second.draw({.texture = large});
    second.end();
    first.end();

    CHECK(picture_of(first).at(0, 0) == red);
    CHECK(picture_of(second).at(0, 0) == green);
}

TEST_CASE("updates of parts leave what the whole new picture would, at every scale") {
    Stage stage;
    const sconce_texture_desc desc{.wrap = GENERATE(0U, 1U)};
    Random random(1);
    Picture art = random.noise(150, 70);
    const Texture texture = stage.texture(art, desc);
    const Texture frame = texture.frame({30, 10, 64, 50});
    const auto shown = [&](sconce_texture whole, sconce_texture part) {
        return stage.render({320, 300}, {}, [&](const View& view) {
            for (const float scale : {0.1F, 0.3F, 2.0F}) {
                view.draw({.texture = whole,
                           .y = -scale,
                           .width = 4.7F * scale,
                           .height = 2.2F * scale,
                           .origin = {0.5F, 0.7F}});
                view.draw({.texture = part,
                           .x = 3 - 3 * scale,
                           .y = 2.5F,
                           .width = 2 * scale,
                           .height = 1.5F * scale});
            }
        });
    };
    shown(texture, frame);

    for (int edit = 0; edit < 30; ++edit) {
        const int x = edit % 5 == 0 ? 0 : random.below(150);
        const int y = random.below(70);
        const Picture patch = random.noise(std::min(1 + random.below(20), 150 - x),
                                           std::min(1 + random.below(20), 70 - y));
        texture.update({x, y, patch.width, patch.height}, patch.pixels);
        art = Picture::drawn(150, 70, [&](int column, int row) {
            const bool patched =
                column >= x && column < x + patch.width && row >= y && row < y + patch.height;
            return patched ? patch.at(column - x, row - y) : art.at(column, row);
        });

        if (edit % 2 == 1) {
            const Texture fresh = stage.texture(art, desc);
            const Texture fresh_frame = fresh.frame({30, 10, 64, 50});
            REQUIRE(difference(shown(texture, frame), shown(fresh, fresh_frame)) <= 1);
        }
    }
}

TEST_CASE("views that always overlap still give released textures' places to others") {
    Stage stage;
    const std::array views{stage.renderer.create_view({1, 1}), stage.renderer.create_view({1, 1})};
    const Texture first = stage.texture(Picture::filled(2, 2, red));
    const Picture large = Picture::filled(2000, 2000, green);

    // Sixteen of these fill a page, and a sprite on a second page would be a second draw.
    views[1].begin();
    views[1].draw({.texture = first});
    for (int frame = 0; frame < 20; ++frame) {
        const View& next = views[frame % 2];
        const Texture texture = stage.texture(large, {.flags = SCONCE_TEXTURE_NO_MIPS});
        next.begin();
        next.draw(std::array<sconce_sprite, 2>{{{.texture = first}, {.texture = texture}}});
        views[1 - frame % 2].end();
        REQUIRE(views[1 - frame % 2].stats().draw_calls == 1);
    }
    views[1].end();
    CHECK(picture_of(views[1]).at(0, 0) == green);
}
