#include "support/stage.hpp"

#include "support/folders.hpp"

#include <cstdlib>

namespace sconce::test {

Stage::Stage(uint32_t api, uint32_t device_flags, const ContextSetup& setup)
    : TestContext(setup), renderer(context()) {
    // Mesa would give its newest versions, whatever is asked for.
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 0);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "330", 0);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 0);
    renderer.open_device({.api = api, .flags = SCONCE_DEVICE_FLOOR | device_flags});
}

Texture Stage::texture(const Picture& picture, sconce_texture_desc desc) const {
    desc.width = picture.width;
    desc.height = picture.height;
    return renderer.create_texture(desc, picture.pixels);
}

Texture Stage::surface(const Picture& color, const Picture& normals) const {
    Texture made = texture(color);
    const Texture map = texture(normals, {.role = SCONCE_ROLE_NORMAL});
    made.set_channel("normal", map);
    return made;
}

Material Stage::shader(std::string_view text) const {
    const Scratch scratch;
    return renderer.load_material(scratch.write("shader.glsl", text).c_str());
}

Picture Stage::render(Size size, const sconce_camera& camera,
                      const std::function<void(const View&)>& submit) {
    const View view = renderer.create_view(size);
    view.begin(camera);
    submit(view);
    view.end();
    stats = view.stats();
    return picture_of(view);
}

Picture Stage::render_scene(Size size, const std::string& path) {
    const View view = renderer.create_view(size);
    renderer.load_scene(path.c_str()).draw(view);
    stats = view.stats();
    return picture_of(view);
}

Picture picture_of(const View& view) {
    Bitmap bitmap = view.read();
    return {static_cast<int>(bitmap.width), static_cast<int>(bitmap.height),
            std::move(bitmap.pixels)};
}

Picture Random::noise(int width, int height) {
    return Picture::drawn(width, height, [this](int, int) {
        return Rgba{below(256), below(256), below(256), below(256)};
    });
}

sconce_sprite Random::sprite(sconce_texture texture, float reach) {
    const bool turned = below(2) == 0;
    return {.flags = static_cast<uint32_t>(below(8)),
            .texture = texture,
            .x = between(-reach, reach),
            .y = between(-reach, reach),
            .width = below(8) == 0 ? SCONCE_NATURAL_SIZE : between(-40, 40),
            .height = below(8) == 0 ? SCONCE_NATURAL_SIZE : between(-40, 40),
            .origin = {between(-0.5F, 1.5F), between(-0.5F, 1.5F)},
            .rotation = turned ? between(-7, 7) : 0,
            .skew = turned && below(2) == 0 ? between(-1, 1) : 0,
            .tint = {between(0, 1.5F), between(0, 1), between(0, 1), between(0.2F, 1)}};
}

} // namespace sconce::test
