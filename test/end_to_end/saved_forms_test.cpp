/// Text files as editors, scripts and other systems save them.
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/projects.hpp>

#include <catch2/catch.hpp>

#include <map>

namespace sconce::test {
namespace {

using Catch::Contains;
using Form = std::string (*)(std::string);

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string as_utf16(std::string_view text) {
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        wide += {letter, '\0'};
    }
    return wide;
}

/// Each of them decides the colour of one of the picture's five pixels.
const std::map<std::string, std::string> sources = {
    {"sconce.json", "{\"format\": 1,\n \"scene\": \"assets/Zoë's café.scene\"}\n"},
    {"assets/Zoë's café.scene", R"({"format": 1, "nodes": [
  {"position": [0, 0, 5], "components": {"Camera3D": {"orthographicHeight": 1, "antialias": false},
    "Environment3D": {}}},
  {"position": [1, 0], "components": {"MeshRenderer": {"mesh": "a.obj"}}},
  {"position": [2, 0], "components": {"MeshRenderer": {"mesh": "a.gltf"}}},
  {"components": {"Camera2D": {"zoom": 1, "overlay": true}}},
  {"position": [-2, 0], "components": {"Sprite": {"size": [1, 1], "material": "a.material"}}},
  {"position": [-1, 0], "components": {"Sprite": {"size": [1, 1], "material": "a.shader"}}},
  {"components": {"Sprite": {"size": [1, 1], "texture": "a.png#left"}}}]}
)"},
    {"assets/a.material", "{\"shader\": \"a.glsl\",\n \"parameters\": {\"Red\": 1}}\n"},
    {"assets/a.glsl", "#pragma domain sprite\n#pragma material\nuniform float Red;\n"
                      "uniform float Alpha; // @default(1)\n#pragma end\n"
                      "void fragment() { sconce_out = vec4(Red, 0.0, 0.0, Alpha); }\n"},
    {"assets/a.shader", R"({"target": "sprite2d",
  "nodes": [{"id": "é", "type": "const.vec3", "params": {"value": [0, 1, 0]}}, {"id": "o", "type": "output.color"}],
  "edges": [{"from": "\u00e9", "out": "value", "to": "o", "in": "color"}]}
)"},
    {"assets/a.json",
     "{\"frames\":\n {\"left\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}}}\n"},
    {"assets/a.png.meta", "{\"settings\":\n {\"colorSpace\": \"linear\"}}\n"},
    {"assets/a.obj",
     "mtllib a.mtl\nv -0.5 -1 0\nv 0.5 -1 0\nv 0 2 0\nusemtl Grès rouge\nf 1 2 3\n"},
    {"assets/a.mtl", "newmtl Grès rouge\nKd 0 0 0\nKe 1 1 0\n"},
    {"assets/a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAvwAAgL8AAAAAAAAAPwAAgL8AAAAAAAAAAAAAAEAAAAAA"}]}
)"}};

class Game : public Stage {
public:
    Game() {
        folder.write("assets/a.png", Picture::drawn(2, 1, [](int x, int /*y*/) {
                                         return x == 0 ? Rgba{0, 0, 128, 255} : red;
                                     }).png());
        save_all([](std::string text) { return text; });
    }

    void save_all(Form form) const {
        for (const auto& [name, text] : sources) {
            folder.write(name, form(text));
        }
    }

    Picture draw() {
        const OpenProject project(context(), folder.path().c_str());
        return render_scene({5, 1}, project.main_scene());
    }

    /// The first thing that an import reports.
    Problem complaint() {
        context().guard([&] { OpenProject(context(), folder.path().c_str()).import_files(); });
        const std::vector<Problem> problems = take();
        REQUIRE(!problems.empty());
        return problems[0];
    }

    Scratch folder;
};

TEST_CASE_METHOD(Game, "every text format reads the same however it is saved") {
    const Form forms[] = {
        [](std::string text) { return "\xEF\xBB\xBF" + replaced(std::move(text), "\n", "\r\n"); },
        [](std::string text) { return replaced(std::move(text), "\n", "\r"); },
        [](std::string text) { return replaced(std::move(text), "\n", " \t\n\n\t"); },
        [](std::string text) { return text.erase(text.size() - 1); },
        [](std::string text) {
            return replaced(replaced(std::move(text), ": 1,", ": 1.0,"), "]}\n", ",]} // End");
        }};
    const std::array colors{red, green, Rgba{0, 0, encode_srgb(128 / 255.0), 255}, yellow, white};
    const Picture expected = Picture::drawn(5, 1, [&](int x, int /*y*/) { return colors[x]; });

    for (const Form& form : forms) {
        INFO(&form - forms);
        save_all(form);
        CHECK(difference(draw(), expected) <= 1);
        CHECK(take_codes().empty());
    }
}

TEST_CASE_METHOD(Game, "a text file in UTF-16 is named, with its cause") {
    for (const auto& [name, text] : sources) {
        INFO(name);
        folder.write(name, as_utf16(text));
        const Problem problem = complaint();
        CHECK_THAT(problem.origin.file, Catch::EndsWith(name));
        CHECK_THAT(problem.message + problem.fix, Contains("UTF-8"));
        folder.write(name, text);
    }
}

TEST_CASE_METHOD(Game, "what a script, a chat or a web page leaves in a file is named") {
    using Text = const char*;
    const auto [name, text, line, words] = GENERATE(table<Text, Text, uint32_t, Text>({
        {"assets/a.material", "```json\n{}\n```", 1, "Remove the lines of ```"},
        {"assets/a.material", "{\n\"a\": NaN}", 2, "no NaN or Infinity"},
        {"assets/a.material", "{\n\"a\": -Infinity}", 2, "no NaN or Infinity"},
        {"assets/a.material", "{\n\u00A0\"a\": 1}", 2, "no-break spaces"},
        {"assets/a.json", "", 1, "Save or copy the file again"},
        {"assets/a.obj", "v 0 0 0\nv\u00A01 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3", 2, "plain spaces"},
        {"assets/a.mtl", "newmtl Grès rouge\nKd\u00A01 0 0", 2, "plain spaces"},
        {"assets/a.mtl", "newmtl Grès rouge\r\nKd 0,5 0,5 0,5", 2, "decimal point"},
    }));
    folder.write(name, text);

    const Problem problem = complaint();

    CHECK_THAT(problem.origin.file, Catch::EndsWith(name));
    CHECK(problem.origin.line == line);
    CHECK_THAT(problem.fix, Contains(words));
}

TEST_CASE_METHOD(Game, "an MTL's keywords may have any capitals, and one number is a grey") {
    folder.write("assets/a.mtl", "NEWMTL Grès rouge\nkd 0\nKE 0.5 # Glows\n");
    const int grey = encode_srgb(0.5);

    CHECK(difference(draw().at(3, 0), {grey, grey, grey, 255}) <= 1);
}

} // namespace
} // namespace sconce::test
