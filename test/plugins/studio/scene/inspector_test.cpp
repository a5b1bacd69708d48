// The Inspector, in a real window.
#include "level.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce::test;

namespace {

constexpr const char* paint_shader = R"(#pragma sconce abi 1
#pragma domain sprite
#pragma material
uniform vec4 Paint; // @instance @color @default(1, 0, 0, 1)
#pragma end
void fragment() {
    sconce_out = Paint * sconce_sample().a;
}
)";

/// A square of side 2 that faces +Z, on two nodes.
std::string sign_model(const char* color, double roughness) {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "extensionsUsed": ["KHR_materials_unlit"],
  "scenes": [{{"nodes": [0]}}],
  "nodes": [{{"name": "Post", "children": [1]}}, {{"name": "Board", "mesh": 0}}],
  "meshes": [{{"name": "Board", "primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0, "mode": 5}}]}}],
  "materials": [{{"name": "Paint", "extensions": {{"KHR_materials_unlit": {{}}}},
    "pbrMetallicRoughness": {{"baseColorFactor": {}, "roughnessFactor": {}}}}}],
  "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
    "min": [-1, -1, 0], "max": [1, 1, 0]}}],
  "bufferViews": [{{"buffer": 0, "byteLength": 48}}],
  "buffers": [{{"byteLength": 48, "uri": "data:application/octet-stream;base64,)"
        R"(AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAACAvwAAgD8AAAAAAACAPwAAgD8AAAAA"}}]}})",
        color, roughness);
}

constexpr const char* spatial_camera =
    R"({"name": "Camera", "position": [0, 0, 8], "components": {"Camera3D": {}}})";

} // namespace

TEST_CASE_METHOD(Level,
                 "a material is made, shared, overridden and reset, and outlives a broken shader") {
    write("assets/paint.glsl", paint_shader);
    Studio& studio = open(std::string(flat_camera) + R"(,
        {"name": "Left", "position": [-4, 0], "components": {"Sprite": {"size": [4, 4]}}},
        {"name": "Right", "position": [4, 0], "components": {"Sprite": {"size": [4, 4]}}})");
    const Point left = at(-5.5, -1.5);
    const Point right = at(2.5, -1.5);

    studio.click(studio.find_asset("assets/paint.glsl"), 3);
    studio.click("asset menu/Material from shader");
    studio.fill("name/field", "wall");
    studio.wait_for("inspector/asset", "assets/wall.material");
    const Widget preview = studio.widget("inspector/preview");
    CHECK(color_at(preview.centre()) == red);
    CHECK(color_at(preview.centre() + Point{70, 70})[0] < 100);

    studio.click("tab/assets/main.scene");
    studio.drag(studio.find_asset("assets/wall.material"), left);
    studio.click(right);
    studio.drag(studio.find_asset("assets/wall.material"), "inspector/Sprite/material");
    CHECK(color_at(left) == red);
    CHECK(color_at(right) == red);

    CHECK(studio.value(shown("inspector/MaterialOverride/Paint/title")) == "inherited");
    studio.fill("inspector/MaterialOverride/Paint", "#0000FFFF");
    CHECK(studio.value("inspector/MaterialOverride/Paint/title") == "overridden");
    CHECK(saved("/nodes/2/components/MaterialOverride") == R"({"Paint": "#0000ff"})");

    studio.click(studio.find_asset("assets/wall.material"));
    studio.fill("inspector/material/Paint", "#00FF00FF");
    CHECK(color_at(left) == green);
    CHECK(color_at(right) == blue);
    CHECK(saved("/parameters/Paint", "assets/wall.material") == R"("#00ff00")");

    studio.click("scene/node/Right");
    studio.click(shown("inspector/MaterialOverride/Paint/reset"));
    CHECK(color_at(right) == green);
    CHECK(saved("/nodes/2/components/MaterialOverride").empty());

    std::string broken = paint_shader;
    write("assets/paint.glsl", broken.replace(broken.find("Paint *"), 5, "Pint"));
    studio.click("panel/Problems");
    studio.wait_until(
        [&] {
            return studio.has("problem/0") && studio.value("problem/0").ends_with("paint.glsl:7");
        },
        "the problem");
    CHECK(color_at(left) == green);
    CHECK(studio.has("inspector/MaterialOverride/Paint"));
    studio.click("problem/0");
    studio.wait_for("text/line", "7");
}

TEST_CASE_METHOD(Level, "an edit to a model's material stays when the model is imported again") {
    write("assets/sign.gltf", sign_model("[1, 0, 0, 1]", 0.25));
    Studio& studio = open(spatial_camera);
    const Point middle = studio.widget("scene/view").centre();
    const Point board = middle + Point{-25, 25};

    studio.drag(studio.find_asset("assets/sign.gltf#hierarchy"), middle);
    CHECK(saved("/nodes/1/instance/path") == R"("sign.gltf#hierarchy")");
    CHECK(color_at(board) == red);

    studio.click("scene/fold/sign");
    studio.click(studio.find_asset("assets/sign.gltf#material/Paint"));
    CHECK(studio.value("inspector/material/BaseColor/title") == "inherited");
    studio.fill("inspector/material/BaseColor", "#0000FFFF");
    wait_for_color(board, blue);
    CHECK_THAT(saved("/settings/edits", "assets/sign.gltf.meta"),
               Catch::Contains(R"({"parameters": {"BaseColor": "#0000ff"}})"));

    write("assets/sign.gltf", sign_model("[0, 1, 0, 1]", 0.75));
    studio.wait_for("inspector/material/Roughness", "0.75");
    CHECK(color_at(board) == blue);
    CHECK(studio.value("inspector/material/BaseColor/title") == "overridden");

    studio.click("inspector/material/BaseColor/reset");
    wait_for_color(board, green);

    studio.click(studio.find_asset("assets/sign.gltf"));
    studio.widget("inspector/settings/scale");
    shown("inspector/consumers/assets/main.scene");

    // As a mesh, the model has slots of its own.
    studio.click(board);
    studio.key("Delete");
    studio.drag(studio.find_asset("assets/sign.gltf"), middle);
    CHECK(studio.value("inspector/slot/1") == "assets/sign.gltf#material/Paint");
    studio.click("inspector/slot/1");
    studio.type("metal\n");
    CHECK(saved("/nodes/1/components/MeshRenderer/materials") == R"(["builtin:Metal"])");
    CHECK(color_at(board) != green);
    studio.click("inspector/slot/1/reset");
    CHECK(color_at(board) == green);
}

TEST_CASE_METHOD(Level, "a material's map is chosen, and shifted over its mesh") {
    write("assets/sides.png",
          Picture::drawn(64, 64, [](int x, int) { return x < 32 ? red : blue; }).png());
    write("assets/wall.material", R"({"shader": "builtin:PBR", "parameters": {"Unlit": true}})");
    Studio& studio = open(std::string(spatial_camera) + R"(, {"scale": [3, 3, 1], "components": {
        "MeshRenderer": {"mesh": "builtin:Cube", "materials": ["wall.material"]}}})");
    const Point left = studio.widget("scene/view").centre() + Point{-50, 50};

    studio.click(studio.find_asset("assets/wall.material"));
    studio.click(shown("inspector/material/BaseColorMap"));
    studio.click("picker/assets/sides.png");
    wait_for_color(left, red);
    studio.fill(shown("inspector/material/BaseColorMap/offset/0"), "0.5");
    wait_for_color(left, blue);
    CHECK(saved("/parameters/BaseColorMap/offset", "assets/wall.material") == "[0.5, 0]");
}

TEST_CASE_METHOD(Level, "an occluder on a flipbook is traced from one frame") {
    const auto texel = [](int x, int y) { return x < 32 || y < 16 ? white : Rgba{0, 0, 0, 0}; };
    write("assets/run.png", Picture::drawn(64, 32, texel).png());
    write("assets/run.png.meta", R"({"settings": {"frames": {"grid": [32, 32]}}})");
    Studio& studio = open(R"({"name": "Runner", "components": {
        "LightOccluder2D": {"points": [[0, 0], [1, 0], [0, 1]]},
        "Sprite": {"texture": "run.png", "size": [4, 4]}, "Flipbook": {}}})");

    studio.click("scene/node/Runner");
    studio.click(shown("inspector/occluder/trace"));
    studio.click("inspector/occluder/frame/1");

    // The second frame's upper half is solid.
    const std::string points = saved("/nodes/0/components/LightOccluder2D/points");
    for (const char* corner : {"[-2, 0]", "[2, 0]", "[2, 2]", "[-2, 2]"}) {
        CHECK_THAT(points, Catch::Contains(corner));
    }
}

TEST_CASE_METHOD(Level, "a stranger's component is added, edited by its schema, and removed") {
    Studio& studio =
        open(flat_camera, {.arguments = {"--plugin-path", build_path("test/fixtures/studio")}});
    studio.click("scene/node/Camera");
    studio.click("inspector/section/Camera2D");
    studio.click("inspector/add");
    studio.click("inspector/add/Beacon");

    studio.move_to("inspector/Beacon/period/title");
    studio.wait_for("tooltip", "Seconds between two flashes");
    const Point field = studio.widget("inspector/Beacon/period").centre();
    studio.drag(field, field + Point{60, 0});
    studio.click("inspector/Beacon/tone");
    studio.click("choice/high");
    CHECK(std::stod(saved("/nodes/0/components/Beacon/period")) > 2.2);
    CHECK(saved("/nodes/0/components/Beacon/tone") == R"("high")");

    studio.key("ctrl+z");
    studio.key("ctrl+z");
    CHECK(saved("/nodes/0/components/Beacon") == "{}");
    studio.click("inspector/Beacon/remove");
    studio.click("inspector/section/Camera2D");

    // What was valid on the way to it is not kept in its place.
    studio.fill("inspector/Camera2D/zoom", "20000000000");
    CHECK(saved("/nodes/0/components") == R"({"Camera2D": {}})");
    CHECK(studio.value("inspector/Camera2D/zoom") == "32");
}

TEST_CASE_METHOD(Level, "a texture's settings are edited, applied, and followed to its sources") {
    write("assets/rock.png", Picture::filled(8, 8, white).png());
    write("assets/rock_e.png", Picture::filled(8, 8, red).png());
    write("assets/bumps.png", Picture::filled(8, 8, black).png());
    write("assets/bumps.png.meta", R"({"settings": {"role": "height"}})");
    write("assets/rock.png.meta", R"({"settings": {"height": "bumps.png"}})");
    Studio& studio = open(R"({"components": {"Sprite": {"texture": "rock.png"}}})");

    studio.click(studio.find_asset("assets/rock.png"));
    studio.widget("inspector/settings/role");
    CHECK(studio.value(shown("inspector/settings/emission/follow")) == "rock_e.png");
    studio.click("inspector/settings/height/follow");
    studio.wait_for("inspector/asset", "assets/bumps.png");

    const std::string before = contents_of(path("assets/bumps.png.meta"));
    studio.widget("inspector/settings/role");
    studio.fill(shown("inspector/settings/heightStrength"), "7");
    CHECK(contents_of(path("assets/bumps.png.meta")) == before);
    studio.click(shown("inspector/settings/apply"));
    CHECK_THAT(contents_of(path("assets/bumps.png.meta")),
               Catch::Contains(R"("heightStrength": 7)"));

    studio.click(shown("inspector/consumers/assets/rock.png"));
    studio.wait_for("inspector/asset", "assets/rock.png");
    studio.widget("inspector/settings/role");
    shown("inspector/dependencies/assets/bumps.png");
    shown("inspector/consumers/assets/main.scene");
}

TEST_CASE_METHOD(Level, "a material that cannot be previewed says so, and is edited all the same") {
    write("assets/paint.glsl", paint_shader);
    write("assets/wall.material", R"({"shader": "paint.glsl"})");
    Studio& studio = open("", {.arguments = {"--without", "render2d"}});

    studio.click(studio.find_asset("assets/wall.material"));
    studio.fill("inspector/material/Paint", "#00FF00FF");

    CHECK_THAT(studio.value("inspector/preview"), Catch::Contains("sprites"));
    CHECK(saved("/parameters/Paint", "assets/wall.material") == R"("#00ff00")");
}
