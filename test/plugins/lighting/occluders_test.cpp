/// Occluders, shapes and faults in scenes.
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <sconce/shapes.h>

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce;
using namespace sconce::test;

namespace {

/// A floor that a lamp at (-2, 0) lights fully, and these nodes on line 6.
std::string yard(std::string_view nodes) {
    return fmt::format(R"({{"format": 1, "nodes": [
        {{"name": "Camera", "components": {{"Camera2D": {{"zoom": 8}}, "LightingEnvironment2D": {{"ambientIntensity": 0}}}}}},
        {{"name": "Floor", "components": {{"Sprite": {{"size": [9, 9], "material": "builtin:Lit"}}}}}},
        {{"name": "Lamp", "position": [-2, 0], "components":
            {{"Light2D": {{"shadows": true, "falloff": 0, "height": 1e4, "range": 20}}}}}},
        {}]}})",
                       nodes);
}

/// Whether the floor is lit at (3, 0).
bool is_lit(const Picture& picture) {
    return picture.at(56, 32) == white;
}

/// Each node has the shape "body": an upright line whose half height is `reach`.
struct Physics {
    float reach = 1;
    uint64_t revision = 1;
    int fetches = 0;
    sconce_status status = SCONCE_OK;
    sconce_shapes table{
        .self = this,
        .keys = [](void*, sconce_node,
                   sconce_writer out) { return out.write(out.self, "body", 4); },
        .revision =
            [](void* self, sconce_node, const char* key, uint64_t* out) {
                *out = static_cast<Physics*>(self)->revision;
                return key == std::string_view("body") ? SCONCE_OK : SCONCE_NOT_FOUND;
            },
        .contour =
            [](void* self, sconce_node, const char*, sconce_contour* out) {
                auto& physics = *static_cast<Physics*>(self);
                ++physics.fetches;
                *out = {out->size, 0, 2, 0, {{0, -physics.reach}, {0, physics.reach}}};
                return physics.status;
            }};
};

} // namespace

TEST_CASE("an occluder follows its node, its layers and the blend of its poses") {
    Stage stage;
    const Scratch scratch;
    const Scene scene = stage.renderer.load_scene(scratch
                                                      .write("a.scene", yard(R"(
        {"name": "Arm", "rotation": 1.5708, "scale": [2, 1], "children": [{"name": "Door", "layers": 2,
         "components": {"LightOccluder2D": {"points": [[-0.5, 0], [0.5, 0]], "closed": false}}}]})"))
                                                      .c_str());
    const View view = stage.renderer.create_view({64, 64});
    const auto lit_at = [&](float blend) {
        scene.draw(view, {.blend = blend});
        return is_lit(picture_of(view));
    };

    CHECK(!lit_at(1));
    scene.set_previous_pose(scene.find("Door"), {.position = {2, 0, 0}});
    CHECK(lit_at(0.5F));
    CHECK(!lit_at(0.9F));
    scene.set(scene.find("Lamp"), "Light2D.shadowCasterMask", "1");
    CHECK(lit_at(1));
    CHECK(stage.take_codes().empty());
}

TEST_CASE("a spot and a cookie face along their node's X axis, and mirror with it") {
    Stage stage;
    const Scratch scratch;
    scratch.write("corner.png", Picture::drawn(8, 8, [](int x, int y) {
                                    return x >= 4 && y < 4 ? white : Rgba{255, 255, 255, 0};
                                }).png());
    const auto lit_corners = [&](const char* pose, const char* light) {
        const Picture picture = stage.render_scene(
            {64, 64},
            scratch.write(
                "a.scene",
                yard(fmt::format(
                    R"({{"components": {{"LightOccluder2D": {{"points": [[-2.1, -0.1], [-1.9, -0.1], [-2, 0.1]]}}}}}},
                   {{{}, "components": {{"Light2D": {{"falloff": 0, "height": 1e4, {}}}}}}})",
                    pose, light))));
        std::string corners;
        for (const auto [x, y] : {std::array{48, 16}, {16, 16}, {16, 48}, {48, 48}}) {
            corners += picture.at(x, y) == white ? '#' : '.';
        }
        return corners;
    };
    const char* cookie = R"("type": "sprite", "cookie": "corner.png")";

    CHECK(lit_corners(R"("rotation": 0)", cookie) == "#...");
    CHECK(lit_corners(R"("rotation": -1.5708)", cookie) == "...#");
    CHECK(lit_corners(R"("scale": [-3, 3])", cookie) == ".#..");
    CHECK(lit_corners(R"("rotation": 0.785)", R"("type": "spot")") == "#...");
    CHECK(lit_corners(R"("scale": [-1, 1])",
                      R"("type": "spot", "innerAngle": 3, "outerAngle": 3.1416)") == ".##.");
    CHECK(stage.take_codes().empty());
}

TEST_CASE("an occluder takes a provider's shape at that node's place, once for each revision") {
    Physics physics;
    Stage stage;
    stage.context().contribute(physics.table);
    const Scratch scratch;
    const Scene scene = stage.renderer.load_scene(scratch
                                                      .write("a.scene", yard(R"(
        {"name": "Caster", "position": [50, 50], "components": {"LightOccluder2D": {"shape": {"node": "Crate", "key": "body"}}}},
        {"name": "Crate", "position": [0, 2]})"))
                                                      .c_str());
    const View view = stage.renderer.create_view({64, 64});
    const auto lit = [&] {
        scene.draw(view);
        return is_lit(picture_of(view));
    };

    CHECK(lit());
    physics.reach = 3;
    CHECK(lit());
    ++physics.revision;
    CHECK(!lit());
    CHECK(physics.fetches == 2);

    ++physics.revision;
    physics.status = SCONCE_FAILED;
    CHECK(lit());
    physics.status = SCONCE_OK;
    CHECK(!lit());
    CHECK(stage.take_codes() == "LGT005 -LGT005");

    scene.set(scene.find("Crate"), "enabled", "false");
    CHECK(lit());
    CHECK(stage.take_codes().empty());

    scene.remove(scene.find("Crate"));
    CHECK(lit());
    CHECK(stage.take_codes() == "LGT005");
    scene.add("Crate");
    CHECK(!lit());
    CHECK(stage.take_codes() == "-LGT005");

    scene.set(scene.find("Caster"), "LightOccluder2D.shape", R"({"key": "boddy"})");
    CHECK(lit());
    CHECK_THAT(stage.take_one().fix, Catch::Contains("'body'"));

    scene.set(scene.find("Caster"), "LightOccluder2D.shape", R"({"key": "body"})");
    physics = {.reach = 0, .revision = 9, .table = physics.table};
    CHECK(lit());
    CHECK(stage.take_codes() == "-LGT005 LGT004");
}

TEST_CASE(
    "each invalid light, contour or environment gives its code and node, and the rest draws") {
    const auto [code, component] = GENERATE(table<const char*, const char*>({
        {"LGT001", R"("Light2D": {"type": "area"})"},
        {"LGT001", R"("Light2D": {"type": "spot", "innerAngle": 2})"},
        {"LGT001", R"("Light2D": {"type": "spot", "innerAngle": -1})"},
        {"LGT001", R"("Light2D": {"type": "spot", "outerAngle": 3.2})"},
        {"LGT001", R"("Light2D": {"type": "directional", "elevation": 0})"},
        {"LGT001", R"("Light2D": {"type": "directional", "elevation": 1.6})"},
        {"LGT001", R"("Light2D": {"softness": -1})"},
        {"LGT001", R"("Light2D": {"shadows": "yes"})"},
        {"LGT002", R"("Light2D": {"type": "directional", "shadows": true})"},
        {"LGT003", R"("LightingEnvironment2D": {"exposure": 0})"},
        {"LGT003", R"("LightingEnvironment2D": {"toneMap": "filmic"})"},
        {"LGT003", R"("LightingEnvironment2D": {"mode": "sdr"})"},
        {"LGT003", R"("LightingEnvironment2D": {"shadowResolution": 32})"},
        {"LGT003", R"("LightingEnvironment2D": {"shadowBudget": -1})"},
        {"LGT003", R"("LightingEnvironment2D": {"shadowBudget": 257})"},
        {"LGT003", R"("LightingEnvironment2D": {"camera": "Nobody"})"},
        {"LGT003", R"("LightingEnvironment2D": {"camera": "Floor"})"},
        {"LGT004", R"("LightOccluder2D": {})"},
        {"LGT004", R"("LightOccluder2D": {"points": [[0, -1], [0, 1]]})"},
        {"LGT004", R"("LightOccluder2D": {"points": [[0, -1], [1, 1], [1, -1], [0, 1]]})"},
        {"LGT004",
         R"("LightOccluder2D": {"points": [[0, -1], [0, 1], [1, 0]], "cullMode": "back"})"},
        {"LGT004",
         R"("LightOccluder2D": {"points": [[0, -1], [0, 1], [1, 0]], "shape": {"key": "a"}})"},
        {"LGT004", R"("LightOccluder2D": {"shape": "circle"})"},
        {"LGT004", R"("LightOccluder2D": {"shape": {"node": "Floor"}})"},
        {"LGT005", R"("LightOccluder2D": {"shape": {"node": "Nobody", "key": "a"}})"},
        {"LGT006", R"("Light2D": {"type": "sprite", "range": 0.1})"},
        {"LGT007", R"("LightOccluder2D": {"points": [[0, -1], [0, 1], [1, 0]]})"},
    }));
    CAPTURE(component);
    Stage stage;
    const Scratch scratch;
    const std::string scene = scratch.write(
        "a.scene",
        yard(fmt::format(R"({{"name": "Faulty", "scale": [{}, 1], "components": {{{}}}}})",
                         code == std::string_view("LGT007") ? 0 : 1, component)));

    const Picture picture = stage.render_scene({64, 64}, scene);

    CHECK(difference(picture, Picture::filled(64, 64, white)) == 0);
    const Problem problem = stage.take_one();
    CHECK(problem.code == code);
    CHECK(problem.origin.node == "Faulty");
    CHECK(problem.origin.line == 6);
}

TEST_CASE("a camera's target takes the lighting switch of the view") {
    Stage stage;
    const Scratch scratch;
    const std::string path = scratch.write("a.scene", R"({"format": 1, "nodes": [
        {"components": {"Camera2D": {"layers": 2}, "LightingEnvironment2D": {"ambientIntensity": 0}}},
        {"components": {"Camera2D": {"layers": 1, "target": "feed"}, "Sprite": {"material": "builtin:Lit"}}},
        {"layers": 2, "components": {"Sprite": {"texture": "feed", "size": [1, 1]}}}]})");
    const Scene scene = stage.renderer.load_scene(path.c_str());
    const View view = stage.renderer.create_view({4, 4});

    for (const bool lighting : {true, false, true}) {
        view.set_lighting(lighting);
        scene.draw(view);
        CHECK(picture_of(view).at(1, 1) == (lighting ? black : white));
    }
}

TEST_CASE("each code's example scene gives that code, and a picture with the good light in it") {
    const int number = GENERATE(range(1, 9));
    const std::string code = fmt::format("LGT00{}", number);
    const bool warning = number >= 5 && number <= 7;
    const Scratch scratch;

    const Outcome outcome = launch({"render", source_path("samples/lighting/" + code + ".scene"),
                                    "--size", "400x2", "-o", scratch.path("a.png")});

    CHECK(outcome.exit_code == (warning ? 0 : 1));
    CHECK_THAT(outcome.err, Catch::Contains((warning ? "warning " : "error ") + code));
    CHECK(Picture::load(scratch.path("a.png")).at(8, 0)[0] > 250);
    CHECK(launch({"explain", code}).exit_code == 0);
}

TEST_CASE("the manual's scenes draw with no diagnostic") {
    Stage stage;
    const std::string name = GENERATE("lights", "shadows", "bloom");

    stage.render_scene({1024, 8}, build_path("share/sconce/lighting/" + name + ".scene"));

    CHECK(stage.stats.lights >= 2);
    CHECK(stage.take_codes().empty());
}
