#include "support/stage.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <thread>

using namespace sconce;
using namespace sconce::test;

namespace {

sconce_status link(const TestContext& sconce, const std::string& fragment) {
    const auto& gpu = sconce.service<sconce_gpu>();
    const char* vertex = "#version 330\nvoid main() { gl_Position = vec4(0.0); }";
    const std::string text = "#version 330\nout vec4 color;\n" + fragment;
    const sconce_program_desc desc{
        .name = "trial", .vertex = {vertex, vertex}, .fragment = {text.c_str(), text.c_str()}};
    sconce_program program{};
    return gpu.create_program(gpu.self, &desc, &program);
}

std::string with_samplers(int count) {
    std::string declarations;
    std::string sum = "vec4(0.0)";
    for (int index = 0; index < count; ++index) {
        declarations += fmt::format("uniform sampler2D map{};\n", index);
        sum += fmt::format(" + texture(map{}, vec2(0.0))", index);
    }
    return fmt::format("{}void main() {{ color = {}; }}", declarations, sum);
}

std::string with_block(int vectors) {
    return fmt::format("layout(std140) uniform Block {{ vec4 all[{}]; }};\n"
                       "void main() {{ color = all[int(gl_FragCoord.x)]; }}",
                       vectors);
}

Rgba draw_one(Stage& stage, const Rgba& color) {
    const Texture texture = stage.texture(Picture::filled(2, 2, color));
    return stage.render({1, 1}, {}, [&](const View& view) { view.draw({.texture = texture}); })
        .at(0, 0);
}

} // namespace

TEST_CASE("the floor refuses what Mesa would allow") {
    Stage stage;

    CHECK(link(stage, with_samplers(16)) == SCONCE_OK);
    CHECK(link(stage, with_block(1024)) == SCONCE_OK);
    CHECK(link(stage, with_samplers(17)) == SCONCE_UNSUPPORTED);
    CHECK(link(stage, with_block(1025)) == SCONCE_UNSUPPORTED);
    CHECK(stage.take_codes() == "GPU004 GPU004");
}

TEST_CASE("a shader that the driver refuses is named, with the driver's words") {
    Stage stage;

    CHECK(link(stage, "void main() { color = nonesuch; }") == SCONCE_UNSUPPORTED);

    const Problem problem = stage.take_one();
    CHECK(problem.origin.file == "trial");
    CHECK_THAT(problem.message, Catch::Contains("nonesuch"));
}

TEST_CASE("ranges outside a buffer or an image are refused") {
    Stage stage;
    const auto& gpu = stage.service<sconce_gpu>();
    const sconce_image_desc desc{.width = 4, .height = 4};
    const auto buffer = own(gpu, gpu.create_buffer, gpu.destroy_buffer, size_t{16});
    const auto image = own(gpu, gpu.create_image, gpu.destroy_image, &desc);
    std::array<uint8_t, 64> bytes{};

    CHECK(gpu.write_buffer(gpu.self, buffer, 8, bytes.data(), 8) == SCONCE_OK);
    CHECK(gpu.write_buffer(gpu.self, buffer, SIZE_MAX, bytes.data(), 8) == SCONCE_INVALID);
    CHECK(gpu.write_image(gpu.self, image, 0, {0, 0, 4, 4}, bytes.data(), 64) == SCONCE_OK);
    CHECK(gpu.write_image(gpu.self, image, 0, {1, 0, 4, 4}, bytes.data(), 64) == SCONCE_INVALID);
    CHECK(gpu.write_image(gpu.self, image, 0, {0, 0, 4, 4}, bytes.data(), 63) == SCONCE_INVALID);
    CHECK(gpu.write_image(gpu.self, image, 1, {0, 0, 1, 1}, bytes.data(), 4) == SCONCE_INVALID);
    CHECK(gpu.read_image(gpu.self, image, bytes.data(), 60) == SCONCE_INVALID);
    CHECK(gpu.end_pass(gpu.self) == SCONCE_INVALID);
    CHECK(stage.take().size() == 6);
}

TEST_CASE("creating a context, and loading into it, opens no device") {
    const TestContext sconce;
    const Renderer renderer(sconce.context());
    const Material lit = renderer.load_material("builtin:Lit");
    const Texture texture =
        renderer.create_texture({.width = 1, .height = 1}, std::array<uint8_t, 4>{});
    const View view = renderer.create_view({4, 4});

    CHECK_NOTHROW(renderer.open_device({.api = SCONCE_API_GLES}));
}

TEST_CASE("two contexts work side by side, and one outlives the other") {
    std::optional<Stage> first(SCONCE_API_GL);
    Stage second(SCONCE_API_GLES);
    const Texture green_texture = second.texture(Picture::filled(2, 2, {0, 255, 0, 255}));

    const Picture picture = second.render({1, 1}, {}, [&](const View& view) {
        view.draw({.texture = green_texture});
        CHECK(draw_one(*first, {255, 0, 0, 255}) == Rgba{255, 0, 0, 255});
        CHECK_THROWS(first->render(
            {1, 1}, {}, [&](const View& other) { other.draw({.texture = green_texture}); }));
        CHECK(first->take_codes() == "PLG011");
        first.reset();
    });

    CHECK(picture.at(0, 0) == Rgba{0, 255, 0, 255});
    CHECK(second.take_codes().empty());
}

TEST_CASE("two contexts work on two threads at once") {
    Stage stage;
    int right_elsewhere = 0;
    std::thread other([&right_elsewhere] {
        Stage own_stage;
        for (int frame = 0; frame < 20; ++frame) {
            right_elsewhere += draw_one(own_stage, {0, 0, 255, 255})[2] == 255 ? 1 : 0;
        }
    });
    int right_here = 0;
    for (int frame = 0; frame < 20; ++frame) {
        right_here += draw_one(stage, {255, 0, 0, 255})[0] == 255 ? 1 : 0;
    }
    other.join();

    CHECK(right_here + right_elsewhere == 40);
}

TEST_CASE("closing the device in the middle of a frame fails that frame alone") {
    Stage stage;
    const auto& device = stage.service<sconce_device>();
    const View view = stage.renderer.create_view({1, 1});

    view.begin();
    view.draw(sconce_sprite{});
    check(device.close(device.self));
    CHECK_THROWS(view.draw(sconce_sprite{}));
    CHECK_THROWS(view.end());
    CHECK(stage.take_codes() == "PLG010 PLG010");

    view.begin();
    view.draw(sconce_sprite{});
    view.end();
    CHECK(picture_of(view).at(0, 0) == Rgba{255, 255, 255, 255});
}
