// The Scene tab, in a real window.
#include "level.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce::test;

namespace {

const std::string dark_wall = std::string(flat_camera) + R"(,
    {"name": "Wall", "components": {"Sprite": {"size": [40, 40], "material": "builtin:Lit"}}},
    {"name": "Night", "components": {"LightingEnvironment2D": {"ambientIntensity": 0}}})";

} // namespace

TEST_CASE_METHOD(Level, "a light and an occluder are made and shaped, each gesture in one step") {
    Studio& studio = open(dark_wall);
    studio.click("scene/grid");
    studio.click("scene/snap");
    studio.key("ctrl+n");
    studio.type("Point light\n");
    std::vector<std::string> states{saved("/nodes")};
    const auto note = [&] {
        states.push_back(saved("/nodes"));
        REQUIRE(states.back() != states[states.size() - 2]);
    };
    CHECK(color_at(-5.5, 1) == black);

    studio.drag(at(-5, 0), at(-8, 0));
    note();
    CHECK(saved("/nodes/3/components/Light2D/range") == "8");
    const Rgba lit = color_at(4, 0.2);
    CHECK(color_at(-5.5, 1)[0] > 20);

    studio.click(at(2, 0), 3);
    studio.click("scene/add/Occluder");
    note();
    CHECK(lit[0] > 40);
    CHECK(color_at(5, 0.4) == black);
    CHECK(color_at(2.5, 3.5)[0] > 20);

    studio.drag("scene/handle/vertex/3", at(1, 3));
    note();
    CHECK(color_at(2.5, 3.5) == black);
    studio.drag("scene/handle/midpoint/0", at(2, -2));
    note();
    studio.click("scene/handle/vertex/3", 1, "alt");
    note();
    CHECK(saved("/nodes/4/components/LightOccluder2D/points") ==
          "[[-1, -1], [0, -2], [1, -1], [-1, 3]]");

    // A contour that would cross itself stays as it last was, and Escape takes all of it back.
    studio.move_to("scene/handle/vertex/1");
    studio.press();
    studio.move_to(at(2, -3));
    studio.move_to(at(5, 3));
    CHECK_THAT(studio.value("scene/refusal"), Catch::Contains("cross"));
    studio.key("Escape");
    studio.release();
    CHECK(saved("/nodes") == states.back());

    for (states.pop_back(); !states.empty(); states.pop_back()) {
        studio.key("ctrl+z");
        CHECK(saved("/nodes") == states.back());
    }
    CHECK(color_at(-5.5, 1) == black);
}

TEST_CASE_METHOD(Level, "nodes are picked, moved, turned, scaled and rearranged") {
    write("assets/tile.png", Picture::filled(64, 64, red).png());
    Studio& studio = open(std::string(flat_camera) + R"(,
        {"name": "Box", "position": [-4, 0], "components": {"Sprite": {"size": [2, 2]}}},
        {"name": "Spot", "position": [0, -3], "components": {"Light2D": {"type": "spot", "range": 3}}})");
    studio.click("scene/grid");

    studio.drag(studio.find_asset("assets/tile.png"), at(4, 2));
    CHECK(std::stod(saved("/nodes/3/position/0")) == Approx(4).margin(0.04));
    CHECK(std::stod(saved("/nodes/3/position/1")) == Approx(2).margin(0.04));
    CHECK(color_at(3.5, 1.5) == red);

    studio.click(at(-4.5, -0.5));
    CHECK(studio.value("inspector/name") == "Box");
    studio.drag("scene/handle/move-along/1",
                studio.widget("scene/handle/move-along/1").centre() + Point{50, -32});
    studio.key("e");
    const Point ring = at(-4, 1) + Point{68, 0};
    studio.drag(ring, at(-4, 4));
    studio.key("r");
    studio.drag("scene/handle/scale-along/0", at(-4, 1) + Point{0, -136});
    CHECK(saved("/nodes/1/position") == "[-4, 1]");
    CHECK(std::stod(saved("/nodes/1/rotation")) == Approx(1.5708).margin(0.02));
    CHECK(std::stod(saved("/nodes/1/scale/0")) == Approx(2).margin(0.02));
    CHECK(color_at(-4.6, 2.7) == white);

    studio.key("w");
    studio.click("scene/marker/Spot");
    studio.drag("scene/handle/direction/0", at(0, 0));
    studio.drag("scene/handle/outer/0", at(-std::sqrt(3.0), -2));
    CHECK(std::stod(saved("/nodes/2/rotation")) == Approx(1.5708).margin(0.01));
    CHECK(std::stod(saved("/nodes/2/components/Light2D/outerAngle")) == Approx(2.094).margin(0.03));

    studio.drag("scene/node/tile", "scene/node/Box");
    CHECK(color_at(3.2, 1.2) == red);
    studio.key("ctrl+d");
    studio.key("F2");
    studio.type("Twin\n");
    CHECK(saved("/nodes/1/children/1/name") == R"("Twin")");
    studio.drag(at(2, 4), at(6, 0));
    studio.key("Delete");
    CHECK(saved("/nodes/1/children") == "[]");
    CHECK(color_at(3.5, 1.5) == black);
}

TEST_CASE_METHOD(Level, "a node that has keys is moved with its whole path") {
    animations = R"(
        {"node": "Lift", "property": "position", "keys": [[0, [-4, 0]], [2, [4, 1]]]},
        {"node": "Lift", "property": "Light2D.range", "keys": [[0, 3], [2, 4]]})";
    Studio& studio = open(std::string(flat_camera) + R"(,
        {"name": "Lift", "components": {"Sprite": {"size": [2, 2]}, "Light2D": {}}})");
    studio.click("scene/grid");

    studio.move_to("scene/marker/Lift");
    studio.press();
    studio.move_to(at(-4, -3));
    CHECK(color_at(-4.6, -3.6) == white);
    studio.key("Escape");
    studio.release();
    CHECK(color_at(-4.6, -0.6) == white);

    studio.move_to(at(-7, 0));
    studio.press();
    studio.move_to(at(-8, 0));
    CHECK_THAT(studio.value("scene/refusal"), Catch::Contains("follows its keys"));
    studio.release();
    CHECK(studio.value("unsaved files").empty());

    studio.drag(at(-4, 0), at(-2, -3));
    CHECK(saved("/animations/0/keys") == "[[0, [-2, -3]], [2, [6, -2]]]");
    studio.click("inspector/section/Sprite");
    studio.click("inspector/section/Light2D");
    studio.fill(shown("inspector/animations/1/keys"), "[[0, 2]]");
    studio.click("inspector/animations/0/keys/reset");
    CHECK(saved("/animations/0/keys") == "[[0, 2]]");
}

TEST_CASE_METHOD(Level, "displays and a previewed environment change the view and no file") {
    Studio& studio = open(dark_wall + R"(,
        {"name": "Map", "components": {"Camera2D": {"active": false}}},
        {"name": "Dawn", "components": {"LightingEnvironment2D": {"ambient": "#ff0000", "camera": "Map", "shadowBudget": 1}}},
        {"name": "A", "position": [-5, 3], "components": {"Light2D": {"range": 1, "shadows": true, "priority": 1}}},
        {"name": "B", "position": [5, 3], "components": {"Light2D": {"range": 1, "shadows": true}}})");
    const auto choose = [&](const std::string& display) {
        studio.click("scene/display");
        studio.click("scene/display/" + display);
        return color_at(1.5, -1.5);
    };
    CHECK(choose("Lighting off") == white);
    CHECK(difference(choose("Normals"), {128, 128, 255, 255}) <= 1);
    CHECK(choose("Shadows") == white);
    CHECK(choose("Lit") == black);

    studio.click("scene/node/Dawn");
    studio.click("inspector/preview-environment");
    CHECK(color_at(1.5, -1.5) == red);
    CHECK(studio.value("inspector/hdr") == "LDR");
    CHECK(studio.value("unsaved files").empty());

    CHECK(studio.value("scene/marker/A").empty());
    CHECK_THAT(studio.value("scene/marker/B"), Catch::Contains("shadow does not fit"));
    studio.click("scene/node/A");
    CHECK(studio.value(shown("inspector/shadow")) == "Active, 1024 directions");
    CHECK_FALSE(studio.has("inspector/Light2D/outerAngle"));
    studio.click("inspector/Light2D/type");
    studio.click("choice/spot");
    CHECK(studio.has("inspector/Light2D/outerAngle"));

    const auto is_reported = [&] {
        const auto rows = studio.widgets("problem/");
        return std::any_of(rows.begin(), rows.end(),
                           [](const auto& row) { return row.second.value.starts_with("LGT003"); });
    };
    studio.click("panel/Problems");
    studio.click("scene/node/Dawn");
    studio.key("F2");
    studio.type("Dusk\n");
    CHECK(color_at(1.5, -1.5) == red);
    studio.key("Delete");
    CHECK(color_at(1.5, -1.5) == black);
    CHECK(is_reported());
    studio.key("ctrl+z");
    CHECK(color_at(1.5, -1.5) == red);
    CHECK_FALSE(is_reported());
}

TEST_CASE_METHOD(Level, "Play runs a copy, which takes the keys") {
    Studio& studio = open(std::string(flat_camera) +
                              R"(, {"name": "Wall", "components": {"Sprite": {"size": [40, 40]}}})",
                          {.arguments = {"--plugin-path", build_path("test/fixtures/studio")}});
    const Point spot = at(1.5, 1.5);

    studio.click("scene/play");
    studio.wait_for("scene/game", "playing");
    studio.key("g");
    wait_for_color(spot, green);
    studio.click("scene/play");

    wait_for_color(spot, white);
    CHECK(studio.value("unsaved files").empty());
}

TEST_CASE_METHOD(Level, "a frame of a scene of 10,000 nodes asks only about what is visible") {
    std::string nodes = flat_camera;
    for (int index = 1; index < 10000; ++index) {
        nodes += fmt::format(
            R"(,{{"name": "n{}", "position": [{}, {}], "components": {{"Sprite": {{}}{}}}}})",
            index, index % 100 * 4, index / 100 * 4,
            index % 2 == 0 ? R"(, "Light2D": {"range": 1})" : "");
    }
    Studio& studio = open(nodes);
    const auto work = [&] { return std::stoi(studio.value("scene/work")); };
    constexpr int budget = 400;

    studio.click(at(4.2, -0.2));
    const std::string draws = studio.value("scene/draws");
    studio.scroll("scene/node/n5", -30);
    CHECK(work() < budget);
    CHECK(studio.widgets("scene/node/").size() < 40);
    CHECK(studio.value("scene/draws") == draws);

    studio.move_to(at(4, 0));
    studio.press();
    for (const double y : {-1, -2}) {
        studio.move_to(at(4, y));
        CHECK(work() < budget);
        CHECK(color_at(3.6, y - 0.4) == white);
        CHECK(studio.value("unsaved files").empty());
    }
    studio.release();
    CHECK(saved("/nodes/1/position") == "[4, -2]");

    studio.drag(at(2, 2), at(-6, -2), 2);
    CHECK(work() < budget);
}

TEST_CASE_METHOD(Level, "in 3D a mesh is picked and moved, and a spot is aimed, from any side") {
    Studio& studio = open(R"(
        {"name": "Camera", "position": [0, 0, 12], "components": {"Camera3D": {}}},
        {"name": "Box", "components": {
            "MeshRenderer": {"mesh": "builtin:Cube", "materials": ["builtin:Emissive"]}}},
        {"name": "Torch", "position": [-3, 2, 0], "components": {
            "Lights": [{"kind": "spot", "direction": [0, -1, 0], "range": 3}]}})");
    const Point middle = studio.widget("scene/view").centre();
    const auto handle = [&](const char* name) {
        return studio.widget(fmt::format("scene/handle/{}", name)).centre();
    };

    studio.click("scene/marker/Torch");
    const Point torch = studio.widget("scene/marker/Torch").centre();
    const int reach = handle("range/0").y - torch.y;
    studio.drag(handle("range/0"), torch + Point{0, reach * 2 / 3});
    studio.drag(handle("direction/0"), torch + Point{reach, 0});
    CHECK(std::stod(saved("/nodes/2/components/Lights/0/range")) == Approx(2).margin(0.05));
    CHECK(std::stod(saved("/nodes/2/components/Lights/0/direction/0")) == Approx(1).margin(0.01));

    // A quarter of a turn, after which -Z is to the right.
    studio.drag(middle + Point{100, 100}, middle + Point{-96, 100}, 3);
    studio.click(middle + Point{8, 8});
    CHECK(studio.value("inspector/name") == "Box");
    studio.click("scene/snap");
    studio.drag(handle("move-along/2"), handle("move-along/2") + Point{reach, 0});
    CHECK(saved("/nodes/1/position") == "[0, 0, -3]");

    // The game then sees the box where this view does.
    const Point box = handle("move/0") + Point{-12, 12};
    studio.click("scene/node/Camera");
    studio.click("inspector/camera/take-view");
    studio.click("scene/mode/Game");
    CHECK(color_at(box) != black);
    CHECK(color_at(middle) == black);
}

TEST_CASE_METHOD(Level, "the view follows the file, and keeps its picture while that is broken") {
    const auto tinted = [](const char* color) {
        return fmt::format(
            R"({{"name": "Wall", "components": {{"Sprite": {{"size": [40, 40], "tint": "{}"}}}}}})",
            color);
    };
    Studio& studio = open(tinted("#ff0000"));
    const Point spot = at(3.5, 3.5);
    studio.click("scene/grid");
    studio.click("scene/node/Wall");

    write("assets/main.scene", R"({"nodes": [)");
    studio.widget("scene/broken");
    CHECK(color_at(spot) == red);

    write("assets/main.scene", R"({"nodes": [{}, )" + tinted("#0000ff") + "]}");
    studio.wait_until_gone("scene/broken");
    wait_for_color(spot, blue);
    studio.fill("inspector/node/position/0", "2");
    CHECK(saved("/nodes/1/position") == "[2, 0]");
}
