#include "host_context.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr int side = HostContext::side;

Picture gradient() {
    return Picture::drawn(side, side, [](int x, int y) { return Rgba{30 * x, 30 * y, 7, 255}; });
}

/// Sconce, embedded in whatever context is current.
struct Guest : TestContext {
    Guest() { renderer.open_device(HostContext::device()); }

    Renderer renderer{context()};
};

} // namespace

TEST_CASE("Sconce draws whatever state it finds, and puts it back after every call") {
    const HostContext host(GENERATE(from_range(apis)));
    host.make_a_mess();
    const std::vector<GLint> before = host.snapshot();
    {
        const Guest guest;
        const Texture texture =
            guest.renderer.create_texture({.width = side, .height = side}, gradient().pixels);
        const Material lit = guest.renderer.load_material("builtin:Lit");
        const View view = guest.renderer.create_view({side, side});

        view.begin({.flags = GENERATE(0U, SCONCE_CAMERA_NO_CLEAR)});
        view.light({.intensity = 1e-6F});
        view.draw({.tint = {1, 0, 0, 1}});
        view.draw({.texture = texture}, {.material = lit});
        CHECK(host.snapshot() == before);
        view.end();
        CHECK(host.snapshot() == before);
        view.present(host.framebuffer());
        CHECK(host.snapshot() == before);
        CHECK(difference(picture_of(view), gradient()) <= 1);
    }

    CHECK(host.snapshot() == before);
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(difference(host.read(), gradient()) <= 1);
}

TEST_CASE("meshes are drawn whatever state Sconce finds, and leave it as it was") {
    const auto draw = [](const Renderer& renderer) {
        const auto& meshes = renderer.context().require<sconce_meshes>();
        const Owned cube = own(meshes, meshes.load, meshes.release, "builtin:Cube", nullptr);
        const sconce_mesh_instance instance{.mesh = cube};
        const View view = renderer.create_view({side, side});
        view.begin({.flags = SCONCE_CAMERA_3D, .eye = {1, 1, 2}, .forward = {-1, -1, -2}});
        check(meshes.draw(meshes.self, view, &instance, 1, sizeof instance));
        view.end();
        return picture_of(view);
    };
    const Picture expected = draw(Renderer(TestContext().context()));
    REQUIRE(expected.at(4, 4) != black);

    const HostContext host(GENERATE(from_range(apis)));
    host.make_a_mess();
    const std::vector<GLint> before = host.snapshot();

    CHECK(difference(draw(Guest().renderer), expected) <= 1);
    CHECK(host.snapshot() == before);
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a camera that does not clear blends over the host's picture in linear light") {
    const GLenum format = GENERATE(GL_RGBA8, GL_RGB8, GL_SRGB8_ALPHA8);
    const HostContext host(GENERATE(from_range(apis)), format, GENERATE(0, 4));
    host.fill({0, 0, 1, 1});
    const Guest guest;
    const View view = guest.renderer.create_view({side, side});

    view.begin({.flags = SCONCE_CAMERA_NO_CLEAR});
    view.draw({.origin = {0.5F, 0}, .tint = {1, 0, 0, 0.5F}});
    view.end();
    view.present(host.framebuffer());

    CHECK(glGetError() == GL_NO_ERROR);
    const Picture picture = host.read();
    CHECK(difference(picture.at(3, 0), {188, 0, 188, 255}) <= 1);
    CHECK(picture.at(3, side - 1) == Rgba{0, 0, 255, 255});
}

TEST_CASE("an opaque view reaches any framebuffer with its own bytes") {
    const GLenum format = GENERATE(GL_RGBA8, GL_RGB8, GL_SRGB8_ALPHA8);
    const HostContext host(GENERATE(from_range(apis)), format, GENERATE(0, 4));
    const Guest guest;
    const Texture texture =
        guest.renderer.create_texture({.width = side, .height = side}, gradient().pixels);
    const View view = guest.renderer.create_view({side, side});

    view.begin();
    view.draw({.texture = texture});
    view.end();
    view.present(host.framebuffer());

    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(difference(host.read(), gradient()) <= 1);
}

TEST_CASE("a host's GL texture is drawn upright, decoded and premultiplied") {
    const HostContext host(GENERATE(from_range(apis)));
    const std::array<uint8_t, 8> upward{0, 0, 100, 255, 255, 0, 0, 128};
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, upward.data());
    {
        const Guest guest;
        const Texture wrapped = guest.renderer.wrap_texture(
            {.width = 1, .height = 2, .flags = SCONCE_TEXTURE_BOTTOM_UP | SCONCE_TEXTURE_ENCODED},
            name);
        const View view = guest.renderer.create_view({1, 2});

        view.begin();
        view.draw({.texture = wrapped});
        view.end();

        CHECK(difference(picture_of(view).at(0, 0), {188, 0, 0, 255}) <= 1);
        CHECK(difference(picture_of(view).at(0, 1), {0, 0, 100, 255}) <= 1);
    }
    CHECK(glIsTexture(name) == GL_TRUE);
}

TEST_CASE("after a lost context, all is rebuilt in the next one") {
    std::optional<HostContext> host(SCONCE_API_GL);
    Guest guest;
    const auto& device = guest.service<sconce_device>();
    const Texture small =
        guest.renderer.create_texture({.width = side, .height = side}, gradient().pixels);
    const Texture wide = guest.renderer.create_texture(
        {.width = 5000, .height = 1}, Picture::filled(5000, 1, {9, 9, 200, 255}).pixels);
    const Material lit = guest.renderer.load_material("builtin:Lit");
    const SpriteList list = guest.renderer.create_list({.material = lit});
    list.update(0, std::array<sconce_sprite, 1>{{{.texture = small}}});
    const View view = guest.renderer.create_view({side, side});
    const auto frame = [&] {
        view.begin();
        view.set_environment({.ambient_intensity = 0.2F});
        view.light({.range = 1});
        view.draw(list);
        view.draw({.texture = wide, .origin = {0.5F, 0}});
        view.end();
        view.present(host->framebuffer());
        return host->read();
    };
    const Picture before = frame();

    host.reset();
    check(device.abandon(device.self));
    host.emplace(GENERATE(from_range(apis)));
    guest.renderer.open_device(HostContext::device());

    CHECK(difference(frame(), before) <= 1);
    CHECK(difference(before.at(0, 3), {9, 9, 200, 255}) <= 1);
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a destroyed context leaves no GL object behind") {
    const HostContext host(SCONCE_API_GL);
    const auto live_objects = [] {
        int count = 0;
        for (GLuint name = 1; name < 200; ++name) {
            count += glIsBuffer(name) + glIsTexture(name) + glIsProgram(name) + glIsShader(name) +
                     glIsFramebuffer(name) + glIsSampler(name) + glIsVertexArray(name);
        }
        return count;
    };
    const int before = live_objects();
    {
        const Guest guest;
        const auto& views = guest.service<sconce_views>();
        const auto& sprites = guest.service<sconce_sprites>();
        const sconce_sprite sprite;
        sconce_view view{};
        check(views.create(views.self, side, side, &view));
        for (const bool ends : {true, false}) {
            check(views.begin(views.self, view, nullptr));
            check(sprites.draw(sprites.self, view, {}, &sprite, 1, sizeof sprite));
            check(ends ? views.end(views.self, view) : SCONCE_OK);
        }
        REQUIRE(live_objects() > before);
    }

    CHECK(live_objects() == before);
}

TEST_CASE("a headless device gives the thread its context back") {
    const HostContext host(SCONCE_API_GLES);
    {
        const Renderer renderer;
        const View view = renderer.create_view({1, 1});
        view.begin({.clear = {0, 1, 0, 1}});
        view.draw(sconce_sprite{.x = 9});
        view.end();

        CHECK(picture_of(view).at(0, 0) == Rgba{0, 255, 0, 255});
        CHECK(host.is_current());
    }
    CHECK(host.is_current());
}

TEST_CASE("a loader with no current context is refused") {
    TestContext sconce;
    const auto& device = sconce.service<sconce_device>();
    const sconce_device_desc desc = HostContext::device();

    CHECK(device.open(device.self, &desc) == SCONCE_UNSUPPORTED);
    CHECK(sconce.take_codes() == "GPU001");
}
