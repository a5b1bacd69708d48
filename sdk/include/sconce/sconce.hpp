/// Sconce for C++ hosts: the calls of `sconce.h` with RAII and spans. The C headers give the rules.
/// A call that fails throws, after its diagnostic has gone to the sink. Each object keeps its
/// context alive, so they may go in any order.
#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/values.hpp>
#include <sconce/sconce.h>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace sconce {

/// One object of one service. It converts to its C handle.
template <class Table, class Handle>
class Object {
public:
    Object() = default;
    Object(std::shared_ptr<sconce_context> context, const Table& table, Owned<Handle> handle)
        : _context(std::move(context)), _table(&table), _handle(std::move(handle)) {}
    Object(Object&&) noexcept = default;
    Object& operator=(Object&& other) noexcept {
        _handle = std::move(other._handle);
        _table = other._table;
        _context = std::move(other._context);
        return *this;
    }
    ~Object() = default;

    operator Handle() const& { return _handle; }
    operator Handle() const&& = delete;

protected:
    /// Calls an entry of the object's own table, with its handle first.
    template <class Entry, class... Arguments>
    void call(Entry Table::*entry, Arguments... arguments) const {
        check((required(_table, "this").*entry)(_table->self, _handle.get(), arguments...));
    }

    /// The same for another service.
    template <class Other, class Entry, class... Arguments>
    void call_other(Entry Other::*entry, Arguments... arguments) const {
        const auto& table = Context(_context.get()).require<Other>();
        check((table.*entry)(table.self, _handle.get(), arguments...));
    }

    [[nodiscard]] const std::shared_ptr<sconce_context>& context() const { return _context; }
    [[nodiscard]] const Table& table() const { return required(_table, "this"); }

private:
    std::shared_ptr<sconce_context> _context;
    const Table* _table = nullptr;
    Owned<Handle> _handle;
};

struct Size {
    uint32_t width = 0;
    uint32_t height = 0;
};

class Texture : public Object<sconce_textures, sconce_texture> {
public:
    using Object::Object;

    [[nodiscard]] Size size() const;
    [[nodiscard]] Texture frame(sconce_rect area) const;
    void update(sconce_rect area, std::span<const uint8_t> rows) const;
    void set_channel(const char* channel, sconce_texture map) const;
};

class Material : public Object<sconce_materials, sconce_material> {
public:
    using Object::Object;

    void set(const char* name, const Value& value) const;
    void set_lane(const char* name, uint32_t lane, float value) const;
    void set_texture(const char* name, sconce_texture texture) const;
    /// `T` is `float`, `int32_t`, `bool`, `Vec2`, `Vec3`, `Vec4` or `Color`.
    template <class T>
    [[nodiscard]] T get(const char* name) const {
        return get(name, Value(T{}).type).template as<T>();
    }
    [[nodiscard]] Value get(const char* name, uint32_t type) const;
    /// Returns whether there was an entry.
    bool reset(const char* name) const;
};

class Font : public Object<sconce_texts, sconce_font> {
public:
    using Object::Object;

    /// In this font, whichever `text` names.
    [[nodiscard]] sconce_text_extent measure(sconce_text text) const;
};

class SpriteList : public Object<sconce_sprites, sconce_sprite_list> {
public:
    using Object::Object;

    void set_style(const sconce_sprite_style& style) const;
    void update(size_t first, std::span<const sconce_sprite> sprites) const;
    void truncate(size_t count) const;
    void set_override(size_t first, size_t count, const sconce_override& values) const;
};

class View : public Object<sconce_views, sconce_view> {
public:
    using Object::Object;
    using Point = std::array<float, 2>;

    [[nodiscard]] Size size() const;
    void resize(Size size) const;
    void set_lighting(bool on) const;
    [[nodiscard]] bool lighting() const;
    void set_debug(const char* display) const;
    [[nodiscard]] const char* debug() const;

    void begin(const sconce_camera& camera = {}) const;
    void draw(std::span<const sconce_sprite> sprites, const sconce_sprite_style& style = {}) const;
    void draw(const sconce_sprite& sprite, const sconce_sprite_style& style = {}) const;
    void draw(const SpriteList& list) const;
    void draw_meshes(std::span<const sconce_mesh2d> meshes,
                     const sconce_sprite_style& style = {}) const;
    void draw_text(std::span<const sconce_text> texts, const sconce_sprite_style& style = {}) const;
    void draw_text(const sconce_text& text, const sconce_sprite_style& style = {}) const;
    void add_effect(sconce_material effect, std::span<const sconce_named_value> values = {}) const;
    void light(std::span<const sconce_light2d> lights) const;
    void light(const sconce_light2d& light) const;
    void occlude(std::span<const sconce_occluder2d> occluders) const;
    void occlude(const sconce_occluder2d& occluder) const;
    void set_output(const sconce_output& output) const;
    void set_environment(const sconce_environment2d& environment) const;
    void end() const;

    void present(uint32_t gl_framebuffer = 0) const;
    [[nodiscard]] Bitmap read() const;
    void save_png(const char* path) const;
    [[nodiscard]] sconce_texture texture() const;
    [[nodiscard]] sconce_stats stats() const;
    [[nodiscard]] Point to_world(Point screen) const;
    [[nodiscard]] Point to_screen(Point world) const;
};

class Scene : public Object<sconce_scenes, sconce_scene> {
public:
    using Object::Object;

    sconce_node add(const char* name, sconce_node parent = {}) const;
    void remove(sconce_node node) const;
    [[nodiscard]] sconce_node find(const char* reference) const;
    void set_pose(sconce_node node, const sconce_pose& pose) const;
    void set(sconce_node node, const char* property, const char* json) const;
    [[nodiscard]] std::string get(sconce_node node, const char* property) const;
    void draw(sconce_view view, const sconce_scene_draw& options = {}) const;
    void save(const char* path) const;
    [[nodiscard]] Scene copy() const;
    void set_previous_pose(sconce_node node, const sconce_pose& pose) const;

    void set_override(sconce_node node, const char* name, const Value& value) const;
    void set_override_lane(sconce_node node, const char* name, uint32_t lane, float value) const;
    template <class T>
    [[nodiscard]] T get_override(sconce_node node, const char* name) const {
        return get_override(node, name, Value(T{}).type).template as<T>();
    }
    [[nodiscard]] Value get_override(sconce_node node, const char* name, uint32_t type) const;
    /// Returns whether there was an entry.
    bool reset_override(sconce_node node, const char* name) const;

    void set_time(double seconds) const;
    void animate(sconce_node node, const char* json) const;
    void tween(sconce_node node, const char* property, const sconce_tween& tween) const;
    void stop(sconce_node node, const char* property) const;
};

class Window : public Object<sconce_windows, sconce_window> {
public:
    using Object::Object;

    [[nodiscard]] Size size() const;
    [[nodiscard]] std::optional<sconce_event> next_event() const;
    void set_title(const char* title) const;
    void swap_buffers() const;
};

/// A context, and the maker of all the above. Copies share it.
class Renderer {
public:
    explicit Renderer(const sconce_options& options = {});
    /// Over a context that the caller owns, and that outlives all that is made here.
    explicit Renderer(Context borrowed);

    [[nodiscard]] Context context() const { return _context.get(); }

    void open_device(const sconce_device_desc& desc) const;
    [[nodiscard]] Window open_window(const sconce_window_desc& desc = {}) const;
    /// Swaps in the files that have changed, and returns how many. Call it between frames.
    uint32_t reload() const;
    /// Waits for the GPU.
    void finish() const;

    [[nodiscard]] Texture load_texture(const char* reference,
                                       uint32_t role = SCONCE_ROLE_COLOR) const;
    [[nodiscard]] Texture decode_texture(const char* name, std::span<const uint8_t> file,
                                         uint32_t role = SCONCE_ROLE_COLOR) const;
    [[nodiscard]] Texture create_texture(const sconce_texture_desc& desc,
                                         std::span<const uint8_t> bytes) const;
    [[nodiscard]] Texture wrap_texture(const sconce_texture_desc& desc, uint32_t gl_texture) const;

    [[nodiscard]] Material load_material(const char* reference) const;
    [[nodiscard]] Material create_material(const char* json) const;

    [[nodiscard]] Font load_font(const char* reference) const;

    [[nodiscard]] View create_view(Size size) const;
    [[nodiscard]] SpriteList create_list(const sconce_sprite_style& style = {}) const;
    [[nodiscard]] Scene create_scene() const;
    [[nodiscard]] Scene load_scene(const char* reference) const;

private:
    template <class Result, class Table, class Create, class Drop, class... Arguments>
    Result make(Create Table::*create, Drop Table::*drop, Arguments... arguments) const;

    std::shared_ptr<sconce_context> _context;
};

} // namespace sconce
