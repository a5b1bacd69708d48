#include <sconce/cpp/writer.hpp>
#include <sconce/sconce.hpp>

namespace sconce {

Size Texture::size() const {
    Size size;
    call(&sconce_textures::pixel_size, &size.width, &size.height);
    return size;
}

Texture Texture::frame(sconce_rect area) const {
    return {context(), table(), own(table(), table().frame, table().release, *this, area)};
}

void Texture::update(sconce_rect area, std::span<const uint8_t> rows) const {
    call(&sconce_textures::update, area, rows.data(), rows.size());
}

void Texture::set_channel(const char* channel, sconce_texture map) const {
    call(&sconce_textures::set_channel, channel, map);
}

void Material::set(const char* name, const Value& value) const {
    call(&sconce_materials::set, name, &value);
}

void Material::set_lane(const char* name, uint32_t lane, float value) const {
    call(&sconce_materials::set_lane, name, lane, value);
}

void Material::set_texture(const char* name, sconce_texture texture) const {
    call(&sconce_materials::set_texture, name, texture);
}

Value Material::get(const char* name, uint32_t type) const {
    sconce_value value;
    call(&sconce_materials::get, name, type, &value);
    return value;
}

bool Material::reset(const char* name) const {
    uint32_t had_entry = 0;
    call(&sconce_materials::reset, name, &had_entry);
    return had_entry != 0;
}

sconce_text_extent Font::measure(sconce_text text) const {
    text.font = *this;
    sconce_text_extent extent;
    check(table().measure(table().self, &text, &extent));
    return extent;
}

void SpriteList::set_style(const sconce_sprite_style& style) const {
    call(&sconce_sprites::style_list, &style);
}

void SpriteList::update(size_t first, std::span<const sconce_sprite> sprites) const {
    call(&sconce_sprites::update_list, first, sprites.data(), sprites.size(),
         sizeof(sconce_sprite));
}

void SpriteList::truncate(size_t count) const {
    call(&sconce_sprites::truncate_list, count);
}

void SpriteList::set_override(size_t first, size_t count, const sconce_override& values) const {
    call(&sconce_sprites::override_list, first, count, &values);
}

Size View::size() const {
    Size size;
    call(&sconce_views::pixel_size, &size.width, &size.height);
    return size;
}

void View::resize(Size size) const {
    call(&sconce_views::resize, size.width, size.height);
}

void View::set_lighting(bool on) const {
    call(&sconce_views::set_lighting, on ? 1U : 0U);
}

bool View::lighting() const {
    uint32_t on = 0;
    call(&sconce_views::get_lighting, &on);
    return on != 0;
}

void View::set_debug(const char* display) const {
    call(&sconce_views::set_debug, display);
}

const char* View::debug() const {
    const char* display = nullptr;
    call(&sconce_views::get_debug, &display);
    return display;
}

void View::begin(const sconce_camera& camera) const {
    call(&sconce_views::begin, &camera);
}

void View::draw(std::span<const sconce_sprite> sprites, const sconce_sprite_style& style) const {
    call_other(&sconce_sprites::draw_styled, &style, sprites.data(), sprites.size(),
               sizeof(sconce_sprite));
}

void View::draw(const sconce_sprite& sprite, const sconce_sprite_style& style) const {
    draw({&sprite, 1}, style);
}

void View::draw(const SpriteList& list) const {
    call_other(&sconce_sprites::draw_list, static_cast<sconce_sprite_list>(list));
}

void View::draw_meshes(std::span<const sconce_mesh2d> meshes,
                       const sconce_sprite_style& style) const {
    call_other(&sconce_sprites::draw_meshes, &style, meshes.data(), meshes.size(),
               sizeof(sconce_mesh2d));
}

void View::draw_text(std::span<const sconce_text> texts, const sconce_sprite_style& style) const {
    call_other(&sconce_texts::draw, &style, texts.data(), texts.size(), sizeof(sconce_text));
}

void View::draw_text(const sconce_text& text, const sconce_sprite_style& style) const {
    draw_text({&text, 1}, style);
}

void View::add_effect(sconce_material effect, std::span<const sconce_named_value> values) const {
    call(&sconce_views::add_effect, effect, values.data(), values.size());
}

void View::light(std::span<const sconce_light2d> lights) const {
    call_other(&sconce_lights2d::submit, lights.data(), lights.size(), sizeof(sconce_light2d));
}

void View::light(const sconce_light2d& light) const {
    this->light({&light, 1});
}

void View::occlude(std::span<const sconce_occluder2d> occluders) const {
    call_other(&sconce_lights2d::submit_occluders, occluders.data(), occluders.size(),
               sizeof(sconce_occluder2d));
}

void View::occlude(const sconce_occluder2d& occluder) const {
    occlude({&occluder, 1});
}

void View::set_output(const sconce_output& output) const {
    call(&sconce_views::set_output, &output);
}

void View::set_environment(const sconce_environment2d& environment) const {
    call_other(&sconce_lights2d::set_environment, &environment);
}

void View::end() const {
    call(&sconce_views::end);
}

void View::present(uint32_t gl_framebuffer) const {
    call(&sconce_views::present, gl_framebuffer);
}

Bitmap View::read() const {
    const auto [width, height] = size();
    Bitmap picture{width, height, std::vector<uint8_t>(size_t{width} * height * 4)};
    call(&sconce_views::read, picture.pixels.data(), picture.pixels.size());
    return picture;
}

void View::save_png(const char* path) const {
    const Bitmap picture = read();
    const auto& codecs = Context(context().get()).require<sconce_codecs>();
    check(codecs.save_png(codecs.self, path, picture.pixels.data(), picture.width, picture.height));
}

sconce_texture View::texture() const {
    sconce_texture texture{};
    call(&sconce_views::texture, &texture);
    return texture;
}

sconce_stats View::stats() const {
    sconce_stats stats;
    call(&sconce_views::stats, &stats);
    return stats;
}

View::Point View::to_world(Point screen) const {
    call(&sconce_views::to_world, screen.data());
    return screen;
}

View::Point View::to_screen(Point world) const {
    call(&sconce_views::to_screen, world.data());
    return world;
}

sconce_node Scene::add(const char* name, sconce_node parent) const {
    sconce_node node{};
    call(&sconce_scenes::add_node, parent, name, &node);
    return node;
}

void Scene::remove(sconce_node node) const {
    check(table().remove_node(table().self, node));
}

sconce_node Scene::find(const char* reference) const {
    sconce_node node{};
    call(&sconce_scenes::find_node, reference, &node);
    return node;
}

void Scene::set_pose(sconce_node node, const sconce_pose& pose) const {
    check(table().set_poses(table().self, &node, &pose, 1, sizeof pose));
}

void Scene::set(sconce_node node, const char* property, const char* json) const {
    check(table().set(table().self, node, property, json));
}

std::string Scene::get(sconce_node node, const char* property) const {
    std::string json;
    check(table().get(table().self, node, property, append_to(json)));
    return json;
}

void Scene::draw(sconce_view view, const sconce_scene_draw& options) const {
    call(&sconce_scenes::draw, view, &options);
}

void Scene::save(const char* path) const {
    call(&sconce_scenes::save, path);
}

Scene Scene::copy() const {
    return {context(), table(), own(table(), table().copy, table().destroy, *this)};
}

void Scene::set_previous_pose(sconce_node node, const sconce_pose& pose) const {
    check(table().set_previous_poses(table().self, &node, &pose, 1, sizeof pose));
}

void Scene::set_override(sconce_node node, const char* name, const Value& value) const {
    check(table().set_override(table().self, node, name, &value));
}

void Scene::set_override_lane(sconce_node node, const char* name, uint32_t lane,
                              float value) const {
    check(table().set_override_lane(table().self, node, name, lane, value));
}

Value Scene::get_override(sconce_node node, const char* name, uint32_t type) const {
    sconce_value value;
    check(table().get_override(table().self, node, name, type, &value));
    return value;
}

bool Scene::reset_override(sconce_node node, const char* name) const {
    uint32_t had_entry = 0;
    check(table().reset_override(table().self, node, name, &had_entry));
    return had_entry != 0;
}

void Scene::set_time(double seconds) const {
    call(&sconce_scenes::set_time, seconds);
}

void Scene::animate(sconce_node node, const char* json) const {
    check(table().animate(table().self, node, json));
}

void Scene::tween(sconce_node node, const char* property, const sconce_tween& tween) const {
    check(table().tween(table().self, node, property, &tween));
}

void Scene::stop(sconce_node node, const char* property) const {
    check(table().stop(table().self, node, property));
}

Size Window::size() const {
    Size size;
    call(&sconce_windows::pixel_size, &size.width, &size.height);
    return size;
}

std::optional<sconce_event> Window::next_event() const {
    sconce_event event;
    call(&sconce_windows::next_event, &event);
    return event.type != SCONCE_EVENT_NONE ? std::optional(event) : std::nullopt;
}

void Window::set_title(const char* title) const {
    call(&sconce_windows::set_title, title);
}

void Window::swap_buffers() const {
    call(&sconce_windows::swap_buffers);
}

Renderer::Renderer(const sconce_options& options)
    : _context(sconce_create(&options), sconce_destroy) {
    check(_context ? SCONCE_OK : SCONCE_FAILED);
}

Renderer::Renderer(Context borrowed) : _context(borrowed.get(), [](sconce_context*) {}) {}

template <class Result, class Table, class Create, class Drop, class... Arguments>
Result Renderer::make(Create Table::*create, Drop Table::*drop, Arguments... arguments) const {
    const auto& table = context().require<Table>();
    return {_context, table, own(table, table.*create, table.*drop, arguments...)};
}

void Renderer::open_device(const sconce_device_desc& desc) const {
    const auto& device = context().require<sconce_device>();
    check(device.open(device.self, &desc));
}

Window Renderer::open_window(const sconce_window_desc& desc) const {
    return make<Window>(&sconce_windows::open, &sconce_windows::close, &desc);
}

uint32_t Renderer::reload() const {
    const auto& assets = context().require<sconce_assets>();
    uint32_t swapped = 0;
    check(assets.reload(assets.self, &swapped));
    return swapped;
}

void Renderer::finish() const {
    const auto& device = context().require<sconce_device>();
    check(device.finish(device.self));
}

Texture Renderer::load_texture(const char* reference, uint32_t role) const {
    return make<Texture>(&sconce_textures::load, &sconce_textures::release, reference, role,
                         nullptr);
}

Texture Renderer::decode_texture(const char* name, std::span<const uint8_t> file,
                                 uint32_t role) const {
    return make<Texture>(&sconce_textures::decode, &sconce_textures::release, name, file.data(),
                         file.size(), role);
}

Texture Renderer::create_texture(const sconce_texture_desc& desc,
                                 std::span<const uint8_t> bytes) const {
    return make<Texture>(&sconce_textures::create, &sconce_textures::release, &desc, bytes.data(),
                         bytes.size());
}

Texture Renderer::wrap_texture(const sconce_texture_desc& desc, uint32_t gl_texture) const {
    return make<Texture>(&sconce_textures::wrap_gl, &sconce_textures::release, &desc, gl_texture);
}

Material Renderer::load_material(const char* reference) const {
    return make<Material>(&sconce_materials::load, &sconce_materials::release, reference, nullptr);
}

Material Renderer::create_material(const char* json) const {
    return make<Material>(&sconce_materials::create, &sconce_materials::release, json, nullptr);
}

Font Renderer::load_font(const char* reference) const {
    return make<Font>(&sconce_texts::load_font, &sconce_texts::release_font, reference, nullptr);
}

View Renderer::create_view(Size size) const {
    return make<View>(&sconce_views::create, &sconce_views::destroy, size.width, size.height);
}

SpriteList Renderer::create_list(const sconce_sprite_style& style) const {
    return make<SpriteList>(&sconce_sprites::create_list, &sconce_sprites::destroy_list, &style);
}

Scene Renderer::create_scene() const {
    return make<Scene>(&sconce_scenes::create, &sconce_scenes::destroy);
}

Scene Renderer::load_scene(const char* reference) const {
    return make<Scene>(&sconce_scenes::load, &sconce_scenes::destroy, reference);
}

} // namespace sconce
