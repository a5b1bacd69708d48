/// Each case is just past a limit of docs/limits.md, or a small file that is far past it. Without
/// its check, it would load, or run into the memory cap or the test's time limit.
#include "support/fonts.hpp"
#include "support/memory_cap.hpp"
#include "support/stage.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/projects.hpp>

#include <sconce/sconce3d.hpp>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <filesystem>

namespace sconce::test {
namespace {

constexpr size_t mebibyte = size_t{1} << 20;

/// In `pattern`, {0} counts from 1, and {1} is one less.
std::string series(size_t count, std::string_view pattern) {
    std::string text;
    for (size_t number = 1; number <= count; ++number) {
        text += fmt::format(fmt::runtime(pattern), number, number - 1);
    }
    return text;
}

std::string repeated(size_t count, std::string_view piece) {
    std::string text(piece);
    while (text.size() < count * piece.size()) {
        text += text;
    }
    text.resize(count * piece.size());
    return text;
}

class Limits : public Stage {
public:
    Limits() {
        // Threads, the compiler and the driver take their memory before any cap.
        static_cast<void>(shader("#pragma domain sprite\nvoid fragment() {}"));
        folder.write("a.png", Picture::filled(257, 256, red).png());
    }

    /// `row` starts a row of the page, which must give the code of the first diagnostic.
    void expect(std::string_view row, const char* words, const std::function<void()>& attempt) {
        INFO(row << ": " << words);
        std::vector<Problem> problems;
        {
            const MemoryCap cap(cap_mebibytes);
            context().guard(attempt);
            problems = take();
        }
        REQUIRE(!problems.empty());
        CHECK_THAT(problems[0].message, Catch::Contains(words));

        const size_t start = _page.find(fmt::format("\n| {}", row));
        REQUIRE(start != std::string::npos);
        CHECK_THAT(_page.substr(start, _page.find('\n', start + 1) - start),
                   Catch::Contains(problems[0].code));
    }

    /// It takes no room on the disk.
    std::string hollow_file(std::string_view name, size_t size) const {
        std::string path = folder.write(name, "");
        std::filesystem::resize_file(path, size);
        return path;
    }

    std::function<void()> texture_file(std::string_view name = "a.png") const {
        return [this, path = folder.path(name)] {
            const auto kept = space.load_texture(path.c_str());
        };
    }

    std::function<void()> scene_file(const std::string& nodes) const {
        return [this, path = folder.write("a.scene", R"({"nodes": [)" + nodes + "]}")] {
            space.load_scene(path.c_str()).draw(view);
        };
    }

    std::function<void()> material_file(std::string_view name, const std::string& text) const {
        return [this, path = folder.write(name, text)] {
            const Material kept = space.load_material(path.c_str());
        };
    }

    std::function<void()> model_file(std::string_view name, const std::string& text) const {
        return [this, path = folder.write(name, text)] {
            const Mesh kept = space.load_mesh(path.c_str());
        };
    }

    size_t cap_mebibytes = 128;
    Scratch folder;
    Renderer3D space{renderer};
    View view = renderer.create_view({4, 4});

private:
    std::string _page = contents_of(source_path("docs/limits.md"));
};

TEST_CASE_METHOD(Limits, "a file past a limit is refused under a memory cap") {
    hollow_file("huge.png", 256 * mebibyte + 1);
    expect("A source file", "the limit is 268435456", texture_file("huge.png"));
    hollow_file("a.png.meta", 16 * mebibyte + 1);
    expect("A `.meta`", "the limit is 16777216", texture_file());

    hollow_file("game/sconce.json", mebibyte + 1);
    expect("`sconce.json`", "the limit is 1048576",
           [&] { OpenProject(context(), folder.path("game").c_str()); });
    hollow_file("plugin/plugin.json", mebibyte + 1);
    expect("`plugin.json`", "the limit is 1048576",
           [&] { fail(TestContext({.plugin_paths = {folder.path("plugin")}}).take_one()); });

    expect("Nesting in any JSON", "limit of 1024", scene_file(repeated(1000000, "[")));
    cap_mebibytes = 512;
    expect("Values in any JSON", "limit of 16777216", scene_file(repeated(1 << 24, "0,")));
}

TEST_CASE_METHOD(Limits, "an image or a sheet past a limit is refused under a memory cap") {
    const auto sheet = [&](size_t frames, int side, const std::string& tags = {}) {
        const std::string frame = fmt::format(
            R"({{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, "sourceSize": {{"w": {0}, "h": {0}}}}},)",
            side);
        folder.write("a.json", fmt::format(R"({{"frames": [{}], "meta": {{"frameTags": [{}]}}}})",
                                           repeated(frames, frame), tags));
        return texture_file();
    };

    folder.write("wide.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4097 +X 8192\n");
    expect("Decoded pixels", "256 MiB", texture_file("wide.hdr"));
    hollow_file("a.json", 64 * mebibyte + 1);
    expect("A sheet's JSON file", "the limit is 67108864", texture_file());
    expect("A frame's untrimmed canvas", "too large", sheet(1, 8193));
    expect("Texels in all", "the limit is 1073741824", sheet(17, 8192));
    expect("Frames in all", "more than 1048576",
           sheet(1024, 1, repeated(1025, R"({"name": "a", "from": 0, "to": 1023},)")));
    folder.write("a.png.meta", R"({"settings": {"frames": {"grid": [1, 1]}}})");
    expect("Frames in a sheet", "the limit is 65536", texture_file());
}

TEST_CASE_METHOD(Limits, "a model past a limit is refused under a memory cap") {
    const auto gltf = [&](const std::string& members) {
        return model_file("a.gltf", R"({"asset": {"version": "2.0"}, )" + members + "}");
    };
    const auto points = [&](size_t count, size_t nodes) {
        return gltf(
            fmt::format(R"("accessors": [{{"componentType": 5126, "type": "VEC3", "count": {}}}],
            "meshes": [{{"primitives": [{{"mode": 0, "attributes": {{"POSITION": 0}}}}]}}],
            "nodes": [{}])",
                        count, repeated(nodes, R"({"mesh": 0},)")));
    };

    expect("A model's buffers", "limit of 2048 MiB", points(100000, 2000));
    expect("An accessor", "the limit is 16777216", points((1 << 24) + 1, 1));
    expect("Nesting of a model's", "400 deep",
           gltf(R"("nodes": [)" + series(400, R"({{"children": [{0}]}},)") + "{}]"));
    expect("A model's materials", "65536 materials",
           gltf(R"("materials": [)" + repeated(65537, "{},") + "]"));
    expect("A model's materials", "65536 materials",
           model_file("a.obj", series(65537, "usemtl {0}\n")));
    expect("Corners", "1000000 corners",
           model_file("a.obj", "v 0 0 0\nf" + repeated(1000001, " 1")));

    const auto with_mtl = model_file("a.obj", "mtllib a.mtl\nv 0 0 0\nusemtl a\np 1");
    folder.write("a.mtl", repeated(65537, "newmtl a\n"));
    expect("A model's materials", "65536 materials", with_mtl);
    hollow_file("a.mtl", 64 * mebibyte + 1);
    expect("An OBJ's MTL files", "the limit is 67108864", with_mtl);

    cap_mebibytes = 768;
    expect("A model's nodes", "1000000 meshes",
           gltf(R"("meshes": [)" + repeated(1000001, "{},") + "]"));
}

TEST_CASE_METHOD(Limits, "a scene past a limit is refused under a memory cap") {
    // Each of a chain of files instances the one before it, so many times.
    const auto chain = [&](int files, size_t times, const std::string& first) {
        std::string nodes = first;
        for (int file = 0; file < files; ++file) {
            folder.write(fmt::format("{}.scene", file), R"({"nodes": [)" + nodes + "]}");
            nodes = repeated(times, fmt::format(R"({{"instance": "{}.scene"}},)", file));
        }
        return scene_file(nodes);
    };
    const auto nodes_with = [&](const std::string& components, size_t count = 1) {
        return scene_file(repeated(count, R"({"components": {)" + components + "}},"));
    };

    expect("Nesting of nodes", "limit of 500",
           scene_file(repeated(501, R"({"children": [)") + repeated(501, "]}")));
    expect("Nesting of instances", "limit of 32", chain(33, 1, "{}"));
    expect("Nodes that instances", "the limits are 1000000", chain(9, 10, "{}"));
    expect("Text that instances", "and 1073741824", chain(2, 110, repeated(100000, " ")));
    expect("Cameras in a frame", "257 cameras", nodes_with(R"("Camera2D": {})", 257));
    expect("Pixels in all", "335544320 pixels",
           nodes_with(R"("Camera2D": {"resolution": [8192, 8192]})", 5));
    expect("Points of an occluder", "256",
           nodes_with(R"("LightOccluder2D": {"points": [)" + series(257, "[{0}, {0}{1}],") + "]}"));
    expect("3D lights on a node", "16",
           nodes_with(R"("Lights": [)" + series(17, R"({{"name": "{0}"}},)") + "]"));

    folder.write("a.glsl", "#pragma domain sprite\n#pragma material\n" +
                               series(9, "uniform float P{0}; // @instance\n") +
                               "#pragma end\nvoid fragment() {}");
    expect("Overrides on a node", "8",
           nodes_with(R"("Sprite": {"material": "a.glsl"}, "MaterialOverride": {)" +
                      series(9, R"("P{0}": 1,)") + "}"));
}

TEST_CASE_METHOD(Limits, "a shader past a limit is refused under a memory cap") {
    const auto glsl = [&](const std::string& head, const std::string& body = {}) {
        return material_file("a.glsl", fmt::format("#pragma domain post\n{}\nvoid fragment() {{ "
                                                   "float x = sconce_time; {} sconce_out.r = x; }}",
                                                   head, body));
    };
    const auto parameters = [&](size_t count, const char* pattern, const std::string& body = {}) {
        return glsl("#pragma material\n" + series(count, pattern) + "#pragma end", body);
    };
    const std::string f0 = "float f0(float x) { return x; }\n";

    expect("A shader's source", "1 MiB", glsl(repeated(mebibyte, " ")));
    for (int file = 0; file < 40; ++file) {
        folder.write(fmt::format("{}.glsl", file), fmt::format("#include \"{}.glsl\"", file + 1));
    }
    expect("Nesting of includes", "limit of 32", glsl("#include \"0.glsl\""));
    expect("Nesting of `#if`", "limit of 64", glsl(repeated(65, "#if 1\n")));
    expect("Nesting of macros", "256 levels", glsl(series(257, "#define M{0} M{1}\n"), "M257;"));
    expect("Nesting of operators", "limit of 256", glsl("", "x = x" + repeated(257, " + x") + ";"));
    expect("Nesting of calls", "64 levels",
           glsl(f0 + series(64, "float f{0}(float x) {{ return f{1}(x); }}\n"), "x = f64(x);"));
    expect(
        "Calls, if", "limit of 1048576",
        glsl(f0 + series(40, "float f{0}(float x) {{ return f{1}(f{1}(x)); }}\n"), "x = f40(x);"));
    expect("Tokens in a statement", "16384 tokens", glsl("", repeated(9000, "x + ")));
    expect("Tokens that macros", "1048576 tokens",
           glsl(series(40, "#define M{0} M{1}; M{1}\n"), "M40;"));
    expect("Members of a struct", "limit of 1024",
           glsl("struct S0 { int a; };" + series(40, "struct S{0} {{ S{1} a, b; }};\n"), "S40 s;"));
    expect("Elements of a variable", "limit of 65536", glsl("", "float a[65537]; x = a[int(x)];"));
    expect("Elements of a variable", "limit of 65536",
           glsl("uniform Wraps { vec4 a[268435456]; };", "x = a[3].x;"));

    expect("Parameters", "limit of 4096", parameters(4097, "uniform sampler2D P{0};\n"));
    expect("Their numbers", "16 KiB", parameters(1025, "uniform vec4 P{0};\n"));
    expect("`@instance` parameters", "limit of 16",
           parameters(17, "uniform int P{0}; // @instance\n"));
    expect("Channels", "limit of 4", glsl(series(5, "#pragma channel c{0}\n")));
    expect("Variants", "limit of 32", glsl(series(33, "#pragma variant V{0}\n")));
    expect("`needs` pragmas", "limit of 4", glsl(series(5, "#pragma needs n{0}\n")));
    expect("Hints", "limit of 32", glsl(series(33, "#pragma hint H{0}\n")));
    expect(
        "Samplers", "16",
        parameters(17, "uniform sampler2D T{0};\n", series(17, "x += texture(T{0}, vec2(x)).r;")));
    expect("Uniform blocks", "12",
           glsl(series(13, "uniform B{0} {{ float b{0}; }};\n"), series(13, "x += b{0};")));
    expect("A uniform block", "16384", glsl("uniform B { vec4 a[1025]; };", "x = a[3].x;"));
}

TEST_CASE_METHOD(Limits, "a graph past a limit is refused under a memory cap") {
    // A chain that adds the nodes u1, u2 and so on.
    const auto sum_of = [&](size_t count, const std::string& node) {
        return material_file(
            "a.shader",
            R"({"target": "sprite2d", "nodes": [{"id": "s0", "type": "surface"},)" +
                series(count,
                       R"({{"id": "s{0}", "type": "add"}}, {{"id": "u{0}", )" + node + "}},") +
                R"({"id": "out", "type": "output.color"}], "edges": [)" +
                series(count, R"({{"from": "s{1}", "out": "value", "to": "s{0}", "in": "a"}},
                                 {{"from": "u{0}", "out": "value", "to": "s{0}", "in": "b"}},)") +
                fmt::format(R"({{"from": "s{}", "out": "value", "to": "out", "in": "color"}}]}})",
                            count));
    };

    const char* parameters = "A graph's textures";
    expect(parameters, "8", sum_of(9, R"("type": "mapSample", "params": {{"name": "{0}"}})"));
    expect(parameters, "1000", sum_of(1001, R"("type": "uniform", "params": {{"name": "{0}"}})"));
    expect(parameters, "16",
           sum_of(17, R"("type": "uniform", "params": {{"name": "{0}", "instance": true}})"));
    expect("A graph parameter's name", "256",
           sum_of(1, R"("type": "uniform", "params": {{"name": "{0:257}"}})"));
    expect("A graph's nodes", "100000 nodes",
           material_file("a.shader",
                         R"({"target": "sprite2d", "nodes": [)" + repeated(100001, "{},") + "]}"));
}

TEST_CASE_METHOD(Limits, "a call past a limit is refused before its arrays are read") {
    expect("A view", "8193 x 8192", [&] { view.resize({8193, 8192}); });
    const std::vector<uint8_t> texel(4);
    expect("A host's texture", "256 MiB",
           [&] { const auto kept = space.create_texture({.width = 8193, .height = 8192}, texel); });
    expect("An image file in memory", "256 MiB", [&] {
        const std::string file = Picture::filled(1, 1, red).png();
        const auto& codecs = service<sconce_codecs>();
        uint32_t side = 0;
        std::string pixels;
        check(codecs.decode(codecs.self, "a.png", file.data(), 256 * mebibyte + 1, &side, &side,
                            append_to(pixels)));
    });
    const float position[3] = {};
    expect("Vertices of a host's", "16,777,216", [&] {
        const Mesh kept = space.create_mesh({.vertex_count = (1 << 24) + 2, .positions = position});
    });

    const Font font = space.load_font(write_font(folder, "a.ttf").c_str());
    const sconce_sprite sprite;
    view.begin();
    expect("Sprites for one", "limit of 16777216", [&] { view.draw({&sprite, (1 << 24) + 1}); });
    expect("A text", "16 MiB",
           [&] { view.draw_text({.font = font, .text = "a", .length = 16 * mebibyte + 1}); });
    view.end();
}

} // namespace
} // namespace sconce::test
