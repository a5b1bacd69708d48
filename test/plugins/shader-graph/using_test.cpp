#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <sconce/graph.hpp>

#include <catch2/catch.hpp>

#include <thread>

namespace sconce::test::in_use {
namespace {

SCONCE_USING_GRAPH;
using Catch::Contains;

struct Easel : Stage {
    Composer composer{renderer};
    Scratch files;
    int cubes = 0;

    Rgba shown(sconce_material material) {
        return render({1, 1}, pixel_camera,
                      [&](const View& view) {
                          view.draw(sconce_sprite{.width = 1, .height = 1}, {.material = material});
                      })
            .at(0, 0);
    }

    /// The middle of a cube's face. `rest` is more members of the scene.
    Rgba on_cube(const std::string& material, const std::string& rest = "") {
        const std::string name = std::to_string(++cubes) + ".scene";
        return render_scene({1, 1}, files.write(name, R"({"nodes": [
            {"name": "Camera", "position": [0, 0, 2], "components": {"Camera3D": {}}},
            {"name": "Box", "components": {"MeshRenderer": {"mesh": "builtin:Cube", "materials": [")" +
                                                          material + "\"]}}}]" + rest + "}"))
            .at(0, 0);
    }

    /// Reloads until something is swapped or reported.
    std::string await_reload() {
        for (int attempt = 0; attempt < 2000; ++attempt) {
            const bool swapped = renderer.reload() > 0;
            if (const std::string codes = take_codes(); swapped || !codes.empty()) {
                return swapped ? "swapped" : codes;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return "nothing";
    }
};

std::string paint_file() {
    return compile(Sprite2d{uniform("Paint", {1, 0, 0}, Scope::instance) * rgb(map_sample("in"))})
        .file();
}

} // namespace

TEST_CASE_METHOD(Easel, "reversed edges ease as the others do") {
    const Material material = compile(Sprite2d{vec3(smoothstep(1, 0, 0.25))}).material();

    CHECK(std::abs(shown(material)[0] - encode_srgb(0.84375)) <= 1);
}

TEST_CASE_METHOD(Easel, "a parameter's name is only text") {
    const std::vector<std::string> names = {"float",
                                            "fn",
                                            "let",
                                            "main",
                                            "sconce_out",
                                            "gl_FragCoord",
                                            "__",
                                            "n1",
                                            "größe",
                                            "$T {0}",
                                            "a; } void main() { discard; } // @default(9)",
                                            "#include \"x\" \\"};
    Node sum = 0;
    for (const std::string& name : names) {
        sum = sum + uniform(name, 0, Scope::instance);
    }
    const Shader shader =
        compile(Sprite2d{vec3(sum, 0, 0) + rgb(map_sample("sampler2D") * map_sample("*/ var"))});
    const Material material = shader.material();
    const Texture picture = texture(Picture::filled(1, 1, blue));
    REQUIRE(shown(material) == white);
    material.set_texture("*/ var", picture);

    for (const std::string& name : names) {
        CAPTURE(name);
        material.set(name.c_str(), 1.0F);
        CHECK(shown(material) == Rgba{255, 0, 255, 255});
        material.set(name.c_str(), 0.0F);
        CHECK(shown(material) == blue);
    }
    for (const std::string& text : {shader.glsl(), shader.wgsl()}) {
        CHECK_THAT(text, !Contains("discard;") && !Contains("#include") && !Contains("*/"));
    }
}

TEST_CASE_METHOD(Easel, "a file with nothing wired draws like the default shader") {
    const bool mesh = GENERATE(false, true);
    files.write("bare.shader", std::string(R"({"nodes": [{"id": "o", "type": "output.color"},
        {"id": "n", "type": "fbm"}], "target": )") +
                                   (mesh ? "\"mesh3d\"}" : "\"sprite2d\"}"));
    files.write("noise.png", Random(1).noise(8, 8).png());
    const auto drawn_with = [&](const std::string& material) {
        const std::string components =
            mesh ? R"("Camera3D": {"lookAt": [0, 0, -1]}}}, {"name": "Sky", "components": {
            "Environment3D": {"studio": true}}}, {"name": "Ball", "position": [0, 0, -2], "components": {
            "MaterialOverride": {"BaseColor": "#c08040", "Metallic": 0.5, "Emissive": "#002060"},
            "MeshRenderer": {"mesh": "builtin:Sphere", "materials": [")" +
                       material + "\"]}"
                 : R"("Camera2D": {}, "Sprite": {"texture": "noise.png", "material": ")" +
                       material + "\"}";
        return render_scene({16, 16}, files.write(material.substr(material.size() - 3) + ".scene",
                                                  R"({"nodes": [{"name": "A", "components": {)" +
                                                      components + "}}]}"));
    };

    const Picture expected = drawn_with(mesh ? "builtin:PBR" : "builtin:Unlit");

    CHECK(difference(drawn_with("bare.shader"), expected) <= 1);
    CHECK(expected.at(8, 8) != expected.at(0, 0));
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Easel, "light is the environment and the lights, with every texture in use") {
    Node color = light();
    for (int count = 0; count < 8; ++count) {
        color = color * rgb(map_sample(std::to_string(count)));
    }
    files.write("matte.shader", compile(Mesh3d{color}).file());

    const Picture picture = render_scene({4, 4}, files.write("sunny.scene", R"({"nodes": [
        {"name": "Camera", "position": [0, 0, 1], "components": {"Camera3D": {}}},
        {"name": "Sky", "components": {"Environment3D": {"ambient": [0.1, 0, 0]},
                                       "Sun": {"direction": [0, -3, -4], "intensity": 0.5}}},
        {"name": "Box", "components": {
            "MeshRenderer": {"mesh": "builtin:Cube", "materials": ["matte.shader"]}}}]})"));

    const Rgba expected{encode_srgb(0.5), encode_srgb(0.4), encode_srgb(0.4), 255};
    CHECK(difference(picture.at(2, 2), expected) <= 1);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Easel, "a map gives straight colour, however it is stored") {
    const auto [settings, expected] = GENERATE(table<std::string, Rgba>(
        {{R"({"alpha": "premultiply"})", {128, 64, 0, 255}},
         {R"({"alpha": "straight"})", {128, 64, 0, 255}},
         {R"({"role": "data"})", {encode_srgb(128 / 255.0), encode_srgb(64 / 255.0), 0, 255}}}));
    files.write("half.png", Picture::filled(1, 1, {128, 64, 0, 128}).png());
    files.write("half.png.meta", R"({"format": 1, "settings": )" + settings + "}");
    const Node color = rgb(map_sample("Unset") * map_sample("Half"));
    files.write("2d.shader", compile(Sprite2d{color}).file());
    files.write("3d.shader", compile(Mesh3d{color}).file());
    const std::string rest = R"(.shader", "parameters": {"Half": "half.png"}})";
    files.write("3d.material", R"({"shader": "3d)" + rest);

    const Material flat =
        renderer.load_material(files.write("2d.material", R"({"shader": "2d)" + rest).c_str());

    CHECK(difference(shown(flat), expected) <= 1);
    CHECK(difference(on_cube("3d.material"), expected) <= 1);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Easel, "a mesh's maps are read where the material lays them") {
    const Picture halves = Picture::drawn(2, 1, [](int x, int) { return x == 0 ? red : green; });
    files.write("halves.png", halves.png());
    const Node left = vec2(0.25, 0.5);
    const Node color =
        GENERATE(true, false) ? texture_sample(left) : map_sample("BaseColorMap", left);
    files.write("a.shader", compile(Mesh3d{color}).file());
    files.write("a.material", R"({"shader": "a.shader", "parameters": {
        "BaseColorMap": {"texture": "halves.png", "scale": [2, 1], "offset": [0.25, 0]}}})");

    CHECK(on_cube("a.material") == green);
}

TEST_CASE_METHOD(Easel, "a parameter that is named as one of PBR's keeps its type and default") {
    const Node color = rgb(graph::surface()) * uniform("BaseColor", {0, 1, 0}) + emissive() +
                       vec3(uniform("Emissive", 1), 0, 0) * uniform("BaseColorMap", 1);
    files.write("a.shader", compile(Mesh3d{color}).file());
    const Material rough = compile(Mesh3d{.clip = uniform("Roughness", 0.25)}).material();

    CHECK(on_cube("a.shader") == yellow);
    CHECK(rough.get<float>("Roughness") == 0.25F);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Easel, "a parameter with a dot in its name is animated") {
    files.write("a.shader", compile(Mesh3d{vec3(uniform("rim.gain", 0, Scope::instance))}).file());

    CHECK(on_cube("a.shader", R"(, "animations": [
        {"node": "Box", "property": "MaterialOverride.rim.gain", "keys": [[0, 1]]}])") == white);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Easel, "a graph reloads, and the last good one draws meanwhile") {
    const Material material = renderer.load_material(files.write("a.shader", paint_file()).c_str());
    material.set("Paint", Vec3{0, 1, 0});
    REQUIRE(shown(material) == green);

    files.write("a.shader", R"({"target": "post"})");
    CHECK(await_reload() == "GRF001");
    CHECK(shown(material) == green);

    files.write("a.shader", compile(Sprite2d{swizzle(uniform("Paint", {1, 1, 1}), "yyx")}).file());
    CHECK(await_reload() == "swapped");
    CHECK(shown(material) == yellow);
}

TEST_CASE_METHOD(
    Easel, "a graph takes values and overrides in a project, and in a pack without the tools") {
    const std::string game = files.path("game");
    REQUIRE(launch({"new", game}).exit_code == 0);
    files.write("game/assets/paint.shader", paint_file());
    files.write("game/assets/green.png", Picture::filled(2, 2, green).png());
    files.write(
        "game/assets/paint.material",
        R"({"shader": "paint.shader", "parameters": {"Paint": [1, 1, 1], "in": "green.png"}})");
    const Json project = Json::parse(contents_of(game + "/sconce.json"), {}, "");
    files.write("game/" + project.at("scene").reference(), R"({"nodes": [
        {"name": "Camera", "components": {"Camera2D": {"zoom": 1}}},
        {"name": "A", "position": [-1, 0], "components": {"Sprite": {"material": "paint.shader"}}},
        {"name": "B", "components": {"Sprite": {"material": "paint.material"}}},
        {"name": "C", "position": [1, 0], "components": {"Sprite": {"material": "paint.shader"},
                                                         "MaterialOverride": {"Paint": [0, 0, 1]}}}]})");
    const Outcome exported = launch({"export", game, "-o", files.path("game.pack")});
    INFO(exported.err);
    REQUIRE(exported.exit_code == 0);

    const std::string out = files.path("out.png");
    for (std::vector<std::string> command :
         {std::vector{game},
          {files.path("game.pack"), "--without", "shader-graph", "--without", "shader-compiler"}}) {
        command.insert(command.begin(), {"render", "--size", "3x1", "-o", out});
        REQUIRE(launch(command).err.empty());
        const Picture picture = Picture::load(out);
        CHECK(std::array{picture.at(0, 0), picture.at(1, 0), picture.at(2, 0)} ==
              std::array{red, green, blue});
    }
}

TEST_CASE_METHOD(Easel, "the launcher compiles, inspects and edits a graph") {
    const std::string file = files.write("a.shader", paint_file());
    const std::string out = files.path("out");

    for (const auto& [target, words] : {std::pair{"glsl330", "#version 330"},
                                        {"es300", "#version 300 es"},
                                        {"wgsl", "@fragment"}}) {
        const Outcome outcome = launch({"shader", "compile", file, "--target", target, "-o", out});
        CHECK_THAT(outcome.out, Contains("vec3 Paint = ") && Contains("sampler2D in"));
        CHECK_THAT(contents_of(out), Contains(words));
    }
    CHECK(launch({"shader", "compile", file, "-o", file}).exit_code == 1);
    CHECK_THAT(launch({"inspect", file, "--json"}).out,
               Contains("\"Paint\"") && Contains("sprite2d"));
    CHECK_THAT(launch({"inspect", file, "--without", "shader-compiler"}).err, Contains("GRF011"));

    CHECK_THAT(launch({"doc", "set", file, "/nodes/0/type", "unifrom"}).err, Contains("GRF002"));
    CHECK(contents_of(file) == paint_file());
    CHECK(launch({"doc", "set", file, "/nodes/0/params/value", "[0, 0, 1]"}).exit_code == 0);
    const Material edited = renderer.load_material(file.c_str());
    CHECK(shown(edited) == blue);
}

TEST_CASE_METHOD(Easel, "a contributed node works like a built-in one") {
    static constexpr sconce_graph_helper helpers[] = {
        {"$T tip$N($T a) { return 1.0 - a; }", "fn tip$N(a: $T) -> $T { return 1.0 - a; }"}, {}};
    static constexpr sconce_graph_node tip{.type = "test.tip",
                                           .inputs = "a gain=1",
                                           .glsl = "tip$N($a) * $gain * $scale",
                                           .helpers = helpers,
                                           .literals = R"({"scale": {"default": 1}})"};
    static constexpr sconce_graph_node faulty{
        .type = "test.faulty", .inputs = "a:mat4", .glsl = "$a"};
    context().contribute(tip);
    context().contribute(faulty);
    const Composer later(renderer);

    const Shader shader = compile(Sprite2d{node("test.tip", {vec3(0, 0, 1)})});
    const Material material =
        renderer.load_material(files.write("tip.shader", shader.file()).c_str());

    CHECK(shown(material) == yellow);
    CHECK_THAT(shader.wgsl(), Contains("fn tip3(a: vec3<f32>)"));
    CHECK_THROWS(node("test.faulty"));
    CHECK(take_codes() == "GRF010");
}

TEST_CASE("each example graph draws its scene without a diagnostic") {
    const std::string name = GENERATE("water", "hologram", "toon", "wind");
    Stage stage;

    const Picture picture =
        stage.render_scene({48, 27}, build_path("share/sconce/graphs/" + name + ".scene"));

    CHECK(stage.take_codes().empty());
    CHECK(difference(picture, Picture::filled(48, 27, picture.at(0, 0))) > 40);
}

} // namespace sconce::test::in_use
