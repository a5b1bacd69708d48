#include "workshop.hpp"

#include <filesystem>

namespace sconce::test {
namespace {

using Catch::Contains;

/// Two triangles, and a red and a blue material that glow, so that no light matters.
constexpr const char* quad = R"({
  "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [
    {"name": "Red", "emissiveFactor": [1, 0, 0],
     "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}},
    {"name": "Deep/Blue", "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0},
     "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}],
  "textures": [{"source": 0}], "images": [{"uri": "glow.png"}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                 "min": [-4, -4, 0], "max": [4, 4, 0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AACAwAAAgMAAAAAAAACAQAAAgMAAAAAAAAAAAAAAgEAAAAAA"}]
})";

/// Waits until one lane of a widget's middle is far above the other two.
void await_hue(const Studio& studio, const std::string& name, size_t lane) {
    studio.wait_until(
        [&] {
            const Rgba colour = colour_at(studio, studio.widget(name).centre() + Point{12, 12});
            return colour[lane] > 60 + std::max(colour[(lane + 1) % 3], colour[(lane + 2) % 3]);
        },
        name + " to be " + "RGB"[lane]);
}

std::string map_of(const Json& material, const char* parameter) {
    return material.at("parameters").at(parameter).at("texture").at("path").string();
}

} // namespace

TEST_CASE_METHOD(Workshop,
                 "a dropped texture folder is reviewed, published and put in a model's slot") {
    write("quad.gltf", quad);
    write("glow.png", Picture::filled(4, 4, blue).png());
    write_scene(R"(
        {"name": "Camera", "position": [0, 0, 5], "components": {"Camera3D": {}}},
        {"name": "Wall", "components": {"MeshRenderer": {"mesh": "quad.gltf"}}})");
    const auto download = [&](const std::string& name, Rgba colour) {
        scratch.write("Moss/Moss_" + name + ".png", Picture::filled(8, 8, colour).png());
    };
    download("Color", green);
    download("NormalGL", normal_texel(0, 0));
    download("NormalDX", normal_texel(0, 0));
    download("Roughness", {10, 60, 10, 255});
    download("Extra", {0, 0, 0, 255});

    Studio studio(project);
    await_hue(studio, "scene/view", 0);
    const auto before = files_of(project);
    studio.drop("centre", {scratch.path("Moss")});
    studio.wait_for("wizard/state", "Ready");
    await_hue(studio, "wizard/preview", 1);
    CHECK(studio.value("wizard/map/Moss_Color.png/role") == "baseColor");
    CHECK(studio.value("wizard/map/Moss_NormalGL.png/role") == "normal");
    CHECK(studio.value("wizard/map/Moss_NormalDX.png/role") == "ignore");
    CHECK_THAT(studio.value("wizard/note/0") + studio.value("wizard/note/1"),
               Contains("in place of 'Moss_NormalDX.png'"));

    // Two maps for one role cannot be published.
    studio.click("wizard/map/Moss_Extra.png/role");
    studio.click("wizard/role/roughness");
    CHECK_THAT(studio.value("wizard/error"), Contains("'Moss_Extra.png' (roughness)"));
    CHECK(studio.value("wizard/publish") == "disabled");

    studio.click("wizard/map/Moss_Extra.png/role");
    studio.click("wizard/role/metallic");
    studio.click("wizard/map/Moss_Roughness.png/channel");
    studio.click("wizard/channel/g");
    studio.click("wizard/map/Moss_Roughness.png/invert");
    studio.wait_for("wizard/state", "Ready");
    CHECK(files_of(project) == before);

    studio.click("wizard/publish");
    studio.widget("wizard/published");
    std::filesystem::remove_all(scratch.path("Moss"));
    const Picture packed =
        Picture::load(path(map_of(json("Moss.material"), "MetallicRoughnessMap")));
    CHECK(packed.at(3, 3)[1] == 255 - 60);
    CHECK(packed.at(3, 3)[2] == 0);

    studio.wait_until_idle();
    studio.click("tab/assets/main.scene");
    studio.click(studio.widget("scene/view").centre() + Point{12, 12});
    studio.click("inspector/slot/1");
    studio.click("picker/assets/Moss.material");
    await_hue(studio, "scene/view", 1);
    studio.key("ctrl+s");
    CHECK_THAT(contents_of(path("main.scene")),
               Contains(json("Moss.material.meta").at("id").string()));
    CHECK(launch({"export", project, "-o", scratch.path("game.pack")}).exit_code == 0);
}

TEST_CASE_METHOD(Workshop, "the wizard extracts a model's material, and replaces no file") {
    scratch.write("glow.png", Picture::filled(4, 4, blue).png());
    write("Red.material", R"({"shader": "builtin:Metal"})");
    Studio studio(project);
    studio.drop("centre", {scratch.write("quad.gltf", quad)});
    await_hue(studio, "wizard/preview", 0);
    CHECK(studio.value("wizard/publish") == "disabled");

    studio.click("wizard/material/1");
    await_hue(studio, "wizard/preview", 2);
    studio.click("wizard/publish");
    studio.widget("wizard/published");
    CHECK(Picture::load(path(map_of(json("Deep_Blue.material"), "EmissiveMap"))).at(0, 0) == blue);
    CHECK(json("Red.material").at("shader").string() == "builtin:Metal");
}

} // namespace sconce::test
