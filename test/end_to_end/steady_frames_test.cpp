#include "support/allocations.hpp"
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

/// What frames allocate once the first few have made room.
size_t steady_allocations(const Stage& stage, const std::function<void()>& frame) {
    const auto count = [&](int frames) {
        const size_t before = allocations();
        for (int done = 0; done < frames; ++done) {
            frame();
            stage.renderer.finish();
        }
        return allocations() - before;
    };

    // That the first frames do allocate shows that the count sees into the plugins.
    REQUIRE(count(3) > 0);
    return count(10);
}

} // namespace

TEST_CASE("a steady frame of arrays, lists and lights allocates nothing") {
    const Stage stage;
    Random random(1);
    const Texture first = stage.surface(random.noise(8, 8), dome_normals(8));
    const Texture second = stage.texture(random.noise(20, 5));
    const Material lit = stage.renderer.load_material("builtin:Lit");
    const View view = stage.renderer.create_view({64, 64});
    std::vector<sconce_sprite> sprites(40000);
    for (sconce_sprite& sprite : sprites) {
        sprite = random.sprite(random.below(2) == 0 ? first : second, 400);
    }
    const SpriteList list = stage.renderer.create_list({.order = -1, .material = lit});
    list.update(0, std::span(sprites).first(1000));
    std::vector<sconce_light2d> lights(40);

    CHECK(steady_allocations(stage, [&] {
              for (sconce_sprite& sprite : sprites) {
                  sprite.x += 0.01F;
              }
              for (sconce_light2d& light : lights) {
                  light.x += 0.7F;
              }
              list.update(300, std::span(sprites).first(10));

              view.begin(pixel_camera);
              view.light(lights);
              view.draw(sprites);
              view.draw(std::span(sprites).first(500), {.material = lit});
              view.draw(list);
              view.end();
          }) == 0);
}

TEST_CASE("a steady frame of the demo allocates nothing") {
    const Stage stage;
    const Scene scene =
        stage.renderer.load_scene(build_path("share/sconce/demo/demo.scene").c_str());
    const View view = stage.renderer.create_view({320, 180});

    CHECK(steady_allocations(stage, [&] { scene.draw(view, {.zoom = 0.25F}); }) == 0);
}
