#include "shaders.hpp"
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

/// One world unit is one pixel.
constexpr const char* camera = R"({"name": "Camera", "components": {"Camera2D": {"zoom": 1}}},)";

class Studio : public Stage {
public:
    using Stage::Stage;

    void load(const std::string& nodes, const std::string& animations = "") {
        const std::string text =
            R"({"nodes": [)" + nodes + R"(], "animations": [)" + animations + "]}";
        scene = renderer.load_scene(folder.write("main.scene", text).c_str());
    }

    Picture shoot(Size size = {16, 16}, const sconce_scene_draw& options = {}) {
        const View view = renderer.create_view(size);
        scene.draw(view, options);
        stats = view.stats();
        return picture_of(view);
    }

    Scratch folder;
    Scene scene;
};

Rgba grey(double linear) {
    const int byte = encode_srgb(linear);
    return {byte, byte, byte, 255};
}

} // namespace

TEST_CASE("1,000 sprites with 8 different overrides each are one draw, on ES at the floor") {
    Studio studio(SCONCE_API_GLES);
    studio.folder.write("a.glsl", sprite_shader(numbered_floats(8),
                                                "vec4(P0 + P1 - P2, P3 + P4 - P5, P6 - P7, 1.0)"));
    const auto value = [](int sprite, int parameter) {
        constexpr std::array<double, 8> bases = {0.3, 0.2, 0.1, 0.4, 0.1, 0.2, 0.7, 0.1};
        return bases.at(parameter) + (sprite * (2 * parameter + 3) % 1009) / 10090.0;
    };

    std::string nodes = camera;
    for (int sprite = 0; sprite < 1000; ++sprite) {
        const int row = sprite / 40;
        nodes += R"({"position": [)" + std::to_string(sprite % 40 - 19.5) + ", " +
                 std::to_string(12 - row) +
                 R"(], "components": {"Sprite": {"material": "a.glsl"}, "MaterialOverride": {)";
        for (int parameter = 0; parameter < 8; ++parameter) {
            nodes += "\"P" + std::to_string(parameter) +
                     "\": " + std::to_string(value(sprite, parameter)) + ",";
        }
        nodes += "}}},";
    }
    studio.load(nodes);

    const Picture expected = Picture::drawn(40, 25, [&](int x, int y) {
        const auto p = [&](int parameter) { return value(40 * y + x, parameter); };
        return Rgba{encode_srgb(p(0) + p(1) - p(2)), encode_srgb(p(3) + p(4) - p(5)),
                    encode_srgb(p(6) - p(7)), 255};
    });
    CHECK(difference(studio.shoot({40, 25}), expected) <= 1);
    CHECK(studio.stats.sprites == 1000);
    CHECK(studio.stats.draw_calls == 1);
}

TEST_CASE("an int override reaches the shader exactly when set, keyed and tweened") {
    Studio studio(GENERATE(from_range(apis)));
    studio.folder.write("a.glsl",
                        sprite_shader("uniform int Count; // @instance",
                                      "vec4(Count != 2147483601, Count == 2147483601, 0.0, 1.0)"));
    studio.load(
        camera +
        std::string(
            R"({"name": "A", "components": {"Sprite": {"material": "a.glsl", "size": [16, 16]}}})"));
    const Scene& scene = studio.scene;
    const sconce_node node = scene.find("A");
    const auto at = [&](double time) {
        scene.set_time(time);
        return studio.shoot().at(8, 8);
    };

    scene.set_override(node, "Count", 2147483601);
    CHECK(at(0) == green);
    scene.set_override(node, "Count", 2147483600);
    CHECK(at(0) == red);

    scene.animate(
        node,
        R"({"property": "MaterialOverride.Count", "keys": [[0, 2147483599], [4, 2147483603]]})");
    CHECK(at(2) == green);
    CHECK(at(3) == red);

    scene.stop(node, "MaterialOverride.Count");
    scene.set_override(node, "Count", INT32_MIN);
    scene.tween(node, "MaterialOverride.Count", {.to = sconce_int(2147483601), .seconds = 0.1F});
    CHECK(at(3.05) == red);
    CHECK(at(3.1) == green);
}

TEST_CASE("shaders get the scene's time") {
    Studio studio;
    studio.folder.write("a.glsl", sprite_shader("", "vec4(vec3(sconce_time), 1.0)"));
    studio.load(
        camera +
        std::string(R"({"components": {"Sprite": {"material": "a.glsl", "size": [16, 16]}}})"));
    studio.scene.set_time(0.25);

    CHECK(difference(studio.shoot().at(8, 8), grey(0.25)) <= 1);
}

TEST_CASE("a target is drawn first, follows its size, and does not see itself") {
    Studio studio(GENERATE(from_range(apis)));
    studio.load(camera + std::string(R"(
        {"position": [4, 0], "components": {"Sprite": {"texture": "map", "size": [8, 8]}}},
        {"layers": 2, "position": [4, 2], "components": {"Sprite": {"tint": "#ff0000", "size": [4, 4]}}},
        {"name": "Map", "position": [4, 0], "components": {"Camera2D":
            {"target": "map", "resolution": [8, 8], "zoom": 1, "order": 9, "clear": "#0000ff"}}})"));
    studio.scene.set(studio.scene.find("Camera"), "Camera2D.layers", "1");

    Picture picture = studio.shoot();
    CHECK(std::array{picture.at(12, 5), picture.at(12, 10), picture.at(8, 5), picture.at(2, 8)} ==
          std::array{red, blue, blue, black});

    // The copy has a target of its own, and the pan moves only the screen.
    studio.scene = studio.scene.copy();
    studio.scene.set(studio.scene.find("Map"), "Camera2D.resolution", "[4, 4]");
    picture = studio.shoot({16, 16}, {.pan = {8, 0}});
    CHECK(std::array{picture.at(0, 5), picture.at(0, 10)} == std::array{red, blue});

    studio.scene.set(studio.scene.find("Map"), "Camera2D.resolution", "null");
    picture = studio.shoot();
    CHECK(std::array{picture.at(11, 7), picture.at(11, 4)} == std::array{red, blue});
    CHECK(studio.take_codes().empty());

    const std::string saved = studio.folder.write("other/saved.scene", "");
    studio.scene.save(saved.c_str());
    CHECK_THAT(contents_of(saved), Contains(R"("texture": "map")"));
}

TEST_CASE("an overlay draws last, untouched by the viewer and by other cameras' effects") {
    Studio studio;
    studio.folder.write("swap.glsl", shader_text("post", "", "sconce_sample().grba"));
    studio.load(R"(
        {"components": {"Camera2D": {"zoom": 1, "layers": 2, "overlay": true, "order": -5}}},
        {"components": {"Camera2D": {"layers": 1, "clear": "#ff0000"}, "PostProcess": {"effects": [{"effect": "swap.glsl"}]}}},
        {"layers": 2, "components": {"Sprite": {"tint": "#ff0000", "size": [4, 4]}}})");

    const Picture picture = studio.shoot({16, 16}, {.zoom = 3, .pan = {20, 0}});
    CHECK(std::array{picture.at(8, 8), picture.at(4, 8)} == std::array{red, green});
}

TEST_CASE("effects run in order, each with values of its own that can be set and animated") {
    Studio studio;
    studio.folder.write(
        "line.glsl", shader_text("post", "uniform float Gain; // @default(1)\nuniform float Lift;",
                                 "vec4(sconce_sample().rgb * Gain + Lift, 1.0)"));
    studio.load(
        R"({"name": "Camera", "components": {"Camera2D": {}, "PostProcess": {"effects": [
        {"effect": "line.glsl", "parameters": {"Lift": 0.5}},
        {"effect": {"shader": "line.glsl", "parameters": {"Lift": 0.1}}, "key": "dim"}]}}})",
        R"({"node": "Camera", "property": "PostProcess.dim.Gain", "keys": [[0, 1], [1, 0]]})");
    CHECK(difference(studio.shoot().at(8, 8), grey(0.6)) <= 1);

    studio.scene.set(studio.scene.find("Camera"), "PostProcess.0.Lift", "0.4");
    const std::string saved = studio.folder.write("other/saved.scene", "");
    studio.scene.save(saved.c_str());
    studio.scene = studio.renderer.load_scene(saved.c_str());
    studio.scene.set_time(0.5);

    CHECK(difference(studio.shoot().at(8, 8), grey(0.3)) <= 1);
    CHECK(studio.scene.get(studio.scene.find("Camera"), "PostProcess.dim.Gain") == "0.5");
    CHECK(studio.take_codes().empty());
}

TEST_CASE("a bad effect is located, and the others run") {
    const std::string bad = GENERATE(R"({"effect": "builtin:Unlit"})", R"({"key": "k"})",
                                     R"({"effect": "swap.glsl", "key": "0"})", "3");
    Studio studio;
    studio.folder.write("swap.glsl", shader_text("post", "", "sconce_sample().grba"));
    studio.load(
        R"({"components": {"Camera2D": {"clear": "#ff0000"}, "PostProcess": {"effects": [{"effect": "swap.glsl"},
        )" +
        bad + "]}}}");

    const std::vector<Problem> problems = studio.take();
    REQUIRE_FALSE(problems.empty());
    CHECK(problems.back().code == "SCN016");
    for (const Problem& problem : problems) {
        CHECK(problem.origin.line == 2);
    }
    CHECK(studio.shoot().at(8, 8) == green);
}

TEST_CASE("a material of another domain is reported at the node that uses it") {
    Studio studio;
    studio.folder.write("swap.glsl", shader_text("post", "", "sconce_sample().grba"));
    studio.load(R"({"name": "hero",
        "components": {"Camera2D": {}, "Sprite": {"material": "swap.glsl"}}})");

    CHECK_THROWS(studio.shoot());

    const std::vector<Problem> problems = studio.take();
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].code == "SHD023");
    CHECK_THAT(problems[0].origin.node, Catch::Contains("hero"));
    CHECK(problems[0].origin.line == 2);
}

TEST_CASE("a camera is drawn between its poses too") {
    Studio studio;
    studio.load(camera +
                std::string(R"({"components": {"Sprite": {"tint": "#ff0000", "size": [2, 2]}}})"));
    studio.scene.set_previous_pose(studio.scene.find("Camera"), {.position = {8, 0, 0}});

    CHECK(studio.shoot({16, 16}, {.blend = 0.5F}).at(4, 8) == red);
}

TEST_CASE("a camera with a height shows the same in a picture of any size") {
    Studio studio;
    studio.load(R"({"name": "Camera", "components": {"Camera2D": {"height": 4}}},
                   {"components": {"Sprite": {"size": [1000, 1]}}})");
    const auto white_rows = [&](Size size, const sconce_scene_draw& options = {}) {
        const Picture picture = studio.shoot(size, options);
        int rows = 0;
        for (int y = 0; y < picture.height; ++y) {
            rows += picture.at(picture.width / 2, y) == white ? 1 : 0;
        }
        return rows;
    };
    const sconce_node node = studio.scene.find("Camera");

    CHECK(white_rows({16, 16}) == 4);
    CHECK(white_rows({16, 64}) == 16);
    CHECK(white_rows({16, 64}, {.zoom = 2}) == 32);
    studio.scene.set(node, "Camera2D.viewport", "[0, 0, 1, 0.5]");
    CHECK(white_rows({16, 64}) == 8);
    studio.scene.set(node, "Camera2D.resolution", "[8, 8]");
    CHECK(white_rows({16, 64}) == 4);

    CHECK_THROWS(studio.scene.set(node, "Camera2D.height", "0"));
    CHECK(studio.take_codes() == "SCN002");
}
