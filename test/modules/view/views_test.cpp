#include "support/folders.hpp"
#include "support/stage.hpp"

#include <sconce/draw_queue.h>

#include <catch2/catch.hpp>

#include <cmath>
#include <numbers>

using namespace sconce;
using namespace sconce::test;

TEST_CASE("screen and world points agree with where a sprite is drawn") {
    Stage stage(GENERATE(from_range(apis)));
    const View view = stage.renderer.create_view({64, 32});

    // The camera's right is the world's up, so 1 unit up is 8 pixels right of (48, 16).
    view.begin({.x = 10,
                .y = 20,
                .rotation = std::numbers::pi_v<float> / 2,
                .zoom = 8,
                .viewport = {0.5F, 0, 0.5F, 1}});
    view.draw({.x = 10.5F, .y = 21, .width = 0.25F, .height = 0.25F});
    view.end();

    view.begin(
        {.flags = SCONCE_CAMERA_SAME_FRAME | SCONCE_CAMERA_NO_CLEAR | SCONCE_CAMERA_OVERLAY});
    view.end();

    const View::Point screen = view.to_screen({10.5F, 21});
    CHECK(screen[0] == Approx(56));
    CHECK(screen[1] == Approx(20));
    CHECK(view.to_world(screen)[0] == Approx(10.5));
    CHECK(view.to_world(screen)[1] == Approx(21));
    CHECK(difference(picture_of(view), Picture::drawn(64, 32, [](int x, int y) {
                         const int level = (x == 55 || x == 56) && (y == 19 || y == 20) ? 255 : 0;
                         return Rgba{level, level, level, x < 32 ? 0 : 255};
                     })) == 0);
}

TEST_CASE("cameras of one frame add up, and a new frame starts empty") {
    Stage stage(GENERATE(from_range(apis)));
    const View view = stage.renderer.create_view({3, 1});
    const auto draw = [&](uint32_t flags, float left, const sconce_sprite& sprite) {
        view.begin({.flags = flags | SCONCE_CAMERA_NO_CLEAR, .viewport = {left, 0, 1 / 3.0F, 1}});
        view.draw(sprite);
        view.end();
    };

    draw(0, 0, {.tint = {1, 0, 0, 1}});
    draw(SCONCE_CAMERA_SAME_FRAME, 1 / 3.0F, {.tint = {0, 1, 0, 1}});
    CHECK(picture_of(view).pixels ==
          std::vector<uint8_t>{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 0});
    CHECK(view.stats().sprites == 2);

    draw(0, 2 / 3.0F, {.tint = {0, 0, 1, 1}});
    CHECK(picture_of(view).pixels == std::vector<uint8_t>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255});
    CHECK(view.stats().sprites == 1);
}

TEST_CASE("a view's texture shows its picture in another view, but not in itself") {
    Stage stage(GENERATE(from_range(apis)));
    const View source = stage.renderer.create_view({2, 2});
    const sconce_texture texture = source.texture();
    source.begin({.flags = SCONCE_CAMERA_NO_CLEAR});
    source.draw({.origin = {0, 0}, .tint = {1, 1, 1, 0.5F}});
    source.end();

    const Picture picture =
        stage.render({2, 2}, {}, [&](const View& view) { view.draw({.texture = texture}); });
    CHECK(difference(picture, Picture::drawn(2, 2, [](int x, int y) {
                         const int level = x == 1 && y == 0 ? 188 : 0;
                         return Rgba{level, level, level, 255};
                     })) <= 1);

    source.begin();
    source.draw({.texture = texture});
    source.end();
    CHECK(difference(picture_of(source), Picture::filled(2, 2, {0, 0, 0, 255})) == 0);
}

TEST_CASE("a stranger's drawable takes its turn by order") {
    Stage stage;
    const auto& queue = stage.service<sconce_draw_queue>();
    const sconce_gpu* gpu = &stage.service<sconce_gpu>();
    const sconce_drawer paint_red{
        &gpu, [](void* self, const sconce_open_view* view, const uint32_t*, size_t, sconce_stats*) {
            const sconce_gpu& service = **static_cast<const sconce_gpu**>(self);
            const std::array<float, 4> color{1, 0, 0, 1};
            return service.clear(service.self, view->viewport, color.data());
        }};

    const Picture picture = stage.render({2, 1}, {}, [&](const View& view) {
        view.draw({.origin = {0, 0.5F}}, {.order = 2});
        view.draw({.tint = {0, 1, 0, 1}}, {.order = 1});
        check(queue.enqueue(queue.self, view, 1, &paint_red, 0));
    });

    CHECK(picture.pixels == std::vector<uint8_t>{255, 0, 0, 255, 255, 255, 255, 255});
}

TEST_CASE("bad sizes, cameras and calls out of turn are refused") {
    Stage stage;
    const View view = stage.renderer.create_view({4, 4});

    CHECK_THROWS(view.resize({0, 4}));
    CHECK_THROWS(view.resize({100000, 100000}));
    CHECK(stage.take_codes() == "GPU020 GPU020");

    CHECK_THROWS(view.begin({.zoom = 0}));
    CHECK_THROWS(view.begin({.x = NAN}));
    CHECK_THROWS(view.begin({.viewport = {0.5F, 0, 1, 1}}));
    CHECK(stage.take_codes() == "GPU021 GPU021 GPU021");

    CHECK_THROWS(view.end());
    view.begin();
    CHECK_THROWS(view.begin());
    CHECK_THROWS(view.resize({8, 8}));
    view.end();
    CHECK_THROWS(view.present());
    CHECK(stage.take_codes() == "PLG010 PLG010 PLG010 GPU005");
    CHECK(picture_of(view).width == 4);
}

TEST_CASE("a scene's cameras draw by order, each with its viewport, layers and pose") {
    Stage stage;
    const Scratch scratch;

    const Picture picture = stage.render_scene({4, 1}, scratch.write("a.scene", R"({"nodes": [
        {"position": [50, 0], "components": {"Camera2D": {"order": 1, "clear": null, "layers": 2, "viewport": [0.5, 0, 0.5, 1]}}},
        {"components": {"Camera2D": {"clear": "#0000ff", "layers": 1}}},
        {"components": {"Camera2D": {"order": 2, "active": false}}},
        {"layers": 2, "position": [50, 0], "components": {"Sprite": {"origin": [0, 0.5]}}},
        {"layers": 2, "components": {"Sprite": {"tint": "#ff0000"}}}]})"));

    CHECK(difference(picture, Picture::drawn(4, 1, [](int x, int) {
                         return x == 3 ? Rgba{255, 255, 255, 255} : Rgba{0, 0, 255, 255};
                     })) == 0);
}
