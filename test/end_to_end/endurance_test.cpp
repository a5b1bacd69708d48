/// A long session of an editor or a game, which must end where it began.
#include "modules/gpu/host_context.hpp"
#include "support/fonts.hpp"
#include "support/heap.hpp"

#include <sconce/sconce3d.hpp>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <map>
#include <set>
#include <thread>

/// The driver that `GALLIUM_NOOP` puts in llvmpipe's place leaks buffers, and llvmpipe does not.
/// What Sconce makes through GL is counted below.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:swrast_dri.so";
}

namespace sconce::test {
namespace {

enum Kind : uint8_t { buffer, framebuffer, renderbuffer, sampler, texture, array, program, shader };

/// The GL objects that Sconce has made and not deleted.
std::array<std::set<GLuint>, shader + 1> living;
size_t ever_made = 0;

template <Kind Of, auto Generate>
void counted_generate(GLsizei count, GLuint* names) {
    Generate(count, names);
    living[Of].insert(names, names + count);
    ever_made += count;
}

template <Kind Of, auto Delete>
void counted_delete(GLsizei count, const GLuint* names) {
    Delete(count, names);
    std::for_each(names, names + count, [](GLuint name) { living[Of].erase(name); });
}

template <Kind Of, auto Create, class... Arguments>
GLuint counted_create(Arguments... arguments) {
    return *living[Of].insert(Create(arguments...)).first;
}

template <Kind Of, auto Delete>
void counted_delete_one(GLuint name) {
    Delete(name);
    living[Of].erase(name);
}

template <auto Function>
sconce_gl_function entry() {
    return reinterpret_cast<sconce_gl_function>(Function);
}

sconce_gl_function load_counted(const char* name) {
    static const std::map<std::string_view, sconce_gl_function> counted = {
        {"glGenBuffers", entry<counted_generate<buffer, glGenBuffers>>()},
        {"glDeleteBuffers", entry<counted_delete<buffer, glDeleteBuffers>>()},
        {"glGenFramebuffers", entry<counted_generate<framebuffer, glGenFramebuffers>>()},
        {"glDeleteFramebuffers", entry<counted_delete<framebuffer, glDeleteFramebuffers>>()},
        {"glGenRenderbuffers", entry<counted_generate<renderbuffer, glGenRenderbuffers>>()},
        {"glDeleteRenderbuffers", entry<counted_delete<renderbuffer, glDeleteRenderbuffers>>()},
        {"glGenSamplers", entry<counted_generate<sampler, glGenSamplers>>()},
        {"glDeleteSamplers", entry<counted_delete<sampler, glDeleteSamplers>>()},
        {"glGenTextures", entry<counted_generate<texture, glGenTextures>>()},
        {"glDeleteTextures", entry<counted_delete<texture, glDeleteTextures>>()},
        {"glGenVertexArrays", entry<counted_generate<array, glGenVertexArrays>>()},
        {"glDeleteVertexArrays", entry<counted_delete<array, glDeleteVertexArrays>>()},
        {"glCreateProgram", entry<counted_create<program, glCreateProgram>>()},
        {"glDeleteProgram", entry<counted_delete_one<program, glDeleteProgram>>()},
        {"glCreateShader", entry<counted_create<shader, glCreateShader, GLenum>>()},
        {"glDeleteShader", entry<counted_delete_one<shader, glDeleteShader>>()}};
    const auto found = counted.find(name);
    return found != counted.end() ? found->second : eglGetProcAddress(name);
}

std::vector<size_t> census() {
    std::vector<size_t> counts(living.size());
    std::transform(living.begin(), living.end(), counts.begin(),
                   [](const auto& names) { return names.size(); });
    return counts;
}

/// What it does repeats with this many frames, though few names or contents do.
constexpr int period = 500;

class Session : public TestContext {
public:
    Session() {
        _renderer.open_device({.flags = SCONCE_DEVICE_FLOOR, .load = load_counted});
        for (int file = 0; file < file_count; ++file) {
            save(file, 0);
        }
        write_font(_folder, "a.ttf", dejavu_sans, R"({"characters": "0123456789"})");
        _folder.write("space.scene", R"({"nodes": [
            {"position": [0, 0, 3], "components": {"Camera3D": {}, "Environment3D": {},
              "Lights": [{"kind": "spot", "shadows": true}],
              "PostProcess": {"effects": [{"effect": "builtin:Bloom"}]}}},
            {"components": {"MeshRenderer": {"mesh": "a.obj"}}}]})");
        _view = _renderer.create_view({8, 8});
        _flat = _renderer.load_scene(_folder.path("flat.scene").c_str());
        _space = _renderer.load_scene(_folder.path("space.scene").c_str());
    }

    void run_until(int end) {
        for (; _frame < end; ++_frame) {
            _renderer.reload();
            _view.resize(
                {static_cast<uint32_t>(4 + _frame % 5), static_cast<uint32_t>(4 + _frame % 4)});
            if (_frame % 50 == 0) {
                _space.copy().draw(_view);
            } else if (_frame % 10 == 0) {
                draw_edited_copy();
            } else {
                draw_new_objects();
            }

            // Shaders are slow to link.
            if (_frame % period == 0) {
                change(shader_file);
            } else if (_frame % 25 == 0) {
                change(_frame % period / 25 % shader_file);
            }
        }
        _renderer.finish();
    }

    void close_device() const {
        const auto& device = service<sconce_device>();
        check(device.close(device.self));
    }

private:
    static constexpr int shader_file = 4;
    static constexpr int file_count = 5;

    void save(int file, int version) const {
        const double level = version / 20000.0;
        const std::pair<const char*, std::string> files[file_count] = {
            {"a.png",
             Picture::filled(4 + version % 2, 4, {version % 256, version / 256, 0, 255}).png()},
            {"a.obj", fmt::format("v 0 0 {:.5f}\nv 1 0 0\nv 0 1 0\nf 1 2 3", level)},
            {"a.material",
             fmt::format(R"({{"shader": "a.glsl", "parameters": {{"Level": {:.5f}}}}})", level)},
            {"flat.scene", fmt::format(R"({{"nodes": [
                {{"components": {{"Camera2D": {{"target": "map{0:05}"}}}}}},
                {{"name": "Lamp", "components": {{"Camera2D": {{}}, "Light2D": {{"shadows": true}},
                  "Sprite": {{"texture": "a.png", "material": "builtin:Lit"}}}}}},
                {{"name": "n{0:05}", "components": {{"Sprite": {{"material": "a.material"}},
                  "LightOccluder2D": {{"points": [[1, 1], [2, 1], [{1:.5f}, 2]]}},
                  "Text": {{"font": "a.ttf", "text": "{2}"}}}}}}]}})",
                                       version, level, version % period)},
            {"a.glsl",
             fmt::format("#pragma domain sprite\n#pragma material\nuniform float Level;\n"
                         "#pragma end\nvoid fragment() {{ sconce_out = vec4(Level + {:.5f}); }}",
                         level)}};
        _folder.write(files[file].first, files[file].second);
    }

    void change(int file) const {
        save(file, _frame + 1);
        while (_renderer.reload() == 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    void draw_edited_copy() const {
        const Scene copy = _flat.copy();
        const sconce_node node = copy.add(std::to_string(_frame).c_str());
        copy.set(node, "Sprite",
                 R"({"material": {"shader": "builtin:Unlit", "blend": "additive"}})");
        // They fill the view's cache of shadows, so that it soon has to drop some.
        for (int light = 0; light < 8; ++light) {
            const double range = 2 + light + _frame / 20000.0;
            copy.set(copy.add(""), "Light2D",
                     fmt::format(R"({{"shadows": true, "range": {:.5f}}})", range).c_str());
        }
        copy.tween(node, "rotation", {.to = sconce_float(1)});
        copy.draw(_view);
        _flat.draw(_view);
    }

    void draw_new_objects() const {
        const uint32_t side = 1 + _frame % 4;
        const Texture made = _renderer.create_texture(
            {.width = side, .height = side}, std::vector<uint8_t>(size_t{4} * side * side));
        const Texture frame = made.frame({0, 0, 1, 1});
        const Material material = _renderer.create_material(R"({"shader": "builtin:Unlit"})");
        const SpriteList list = _renderer.create_list({.material = material});
        list.update(0, std::array{sconce_sprite{.texture = frame}});
        const View other = _renderer.create_view({side, 2});

        for (const View* view : {&other, &_view}) {
            view->begin();
            view->draw(list);
            view->draw(sconce_sprite{.texture = view == &_view ? other.texture() : made});
            view->end();
        }
    }

    Scratch _folder;
    Renderer3D _renderer{context()};
    Material _unlit = _renderer.load_material("builtin:Unlit");
    View _view;
    Scene _flat;
    Scene _space;
    int _frame = 0;
};

TEST_CASE("ten thousand frames of reloading, resizing, creating and destroying leak nothing") {
    // Mesa then takes every call and shades nothing. Its compiler's heap would grow with each link.
    setenv("GALLIUM_NOOP", "1", 1);
    const HostContext host(SCONCE_API_GL);
    Session session;
    session.run_until(4 * period);
    const std::vector<size_t> objects = census();
    const Heap heap = heap_in_use();

    session.run_until(4 * period + 10000);

    CHECK(session.take_codes().empty());
    CHECK(ever_made > 10000);
    CHECK(census() == objects);
    // Less than a block for the rarest step, and than a byte for a frame.
    CHECK(heap_in_use().blocks < heap.blocks + 10000 / period);
    CHECK(heap_in_use().bytes < heap.bytes + 10000);

    session.close_device();
    CHECK(census() == std::vector<size_t>(living.size()));
}

} // namespace
} // namespace sconce::test
