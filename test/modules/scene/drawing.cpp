#include "rig.hpp"

#include "support/picture.hpp"

#include <catch2/catch.hpp>

#include <numbers>

using namespace sconce;
using namespace sconce::test;

namespace {

void check_world(const Seen& seen, const std::array<double, 6>& expected) {
    for (size_t lane = 0; lane < expected.size(); ++lane) {
        CAPTURE(lane);
        CHECK(seen.world.at(lane) == Approx(expected.at(lane)).margin(1e-5));
    }
}

Picture picture_of(const Rig& rig) {
    Picture picture = Picture::filled(64, 32, {});
    check(rig.views.read(rig.views.self, rig.view, picture.pixels.data(), picture.pixels.size()));
    return picture;
}

std::array<float, 2> world_at(const Rig& rig, std::array<float, 2> point) {
    check(rig.views.to_world(rig.views.self, rig.view, point.data()));
    return point;
}

} // namespace

TEST_CASE("unordered components come first, and the others take turns by order, then tree order") {
    Rig rig;
    rig.load_nodes(R"(
        {"name": "A", "components": {"Marker": {"order": 1}},
         "children": [{"name": "B", "components": {"Marker": {}, "Glow": {}}}]},
        {"name": "Eye", "components": {"Eye": {}}},
        {"name": "C", "components": {"Marker": {}}},
        {"name": "D", "components": {"Badge": {}, "Glow": {}}},
        {"name": "E", "components": {"Marker": {"order": -1}}},
        {"name": "F", "components": {"Marker": {}}})");

    REQUIRE(rig.draw() == SCONCE_OK);

    CHECK(rig.runs == "Glow(A/B D) Marker(E A/B C) Badge(D) Marker(F A) ");
}

TEST_CASE("a child is scaled, turned and moved by its parent") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "position": [10, 20], "rotation": 1.57079633, "scale": [2, 3],
        "children": [{"name": "B", "position": [1, 1], "components": {"Marker": {}}}]})");

    rig.draw();

    check_world(rig.seen.at("A/B"), {0, 2, -3, 0, 10 - 3, 20 + 2});
}

TEST_CASE("transforms are composed in space before they are flattened") {
    // Two quarter turns about Y mirror X. Flattened one by one, each would leave no width.
    Rig rig;
    rig.load_nodes(R"({"name": "A", "rotation": [0, 1, 0, 1], "children": [
        {"name": "B", "position": [0, 0, 5], "rotation": [0, 1, 0, 1],
         "components": {"Marker": {}}}]})");

    rig.draw();

    check_world(rig.seen.at("A/B"), {-1, 0, 0, 1, 5, 0});
}

TEST_CASE("a new pose moves the node's subtree and nothing else") {
    Rig rig;
    rig.load_nodes(R"(
        {"name": "Off", "enabled": false, "components": {"Marker": {}}},
        {"name": "A", "children": [{"name": "B", "children": [
            {"name": "C", "position": [1, 0], "components": {"Marker": {}}}]}]},
        {"name": "D", "position": [7, 0], "components": {"Marker": {}}})");
    rig.draw();

    const sconce_node nodes[] = {rig.node("B"), rig.node("Off"), rig.node("A")};
    const sconce_pose poses[] = {{{10, 0, 0}}, {{50, 0, 0}}, {{100, 0, 0}}};
    check(rig.scenes.set_poses(rig.scenes.self, nodes, poses, 3, sizeof poses[0]));

    REQUIRE(rig.drawn() == "A/B/C D");
    CHECK(rig.seen.at("A/B/C").world[4] == 111);
    CHECK(rig.seen.at("D").world[4] == 7);

    check(rig.set(nodes[1], "enabled", "true"));
    rig.draw();
    CHECK(rig.seen.at("Off").world[4] == 50);
}

TEST_CASE("active cameras draw into one frame, by order and then tree order") {
    Rig rig;
    rig.load_nodes(R"(
        {"components": {"Eye": {"tint": "#ff0000", "area": [0.5, 0, 0.5, 1], "order": 1}}},
        {"components": {"Eye": {"tint": "#00ff00", "area": [0.75, 0, 0.25, 1], "order": 1}}},
        {"components": {"Eye": {"tint": "#0000ff"}}},
        {"name": "Off", "components": {"Eye": {"tint": "#ffff00", "order": 2, "flag": false}}})");

    REQUIRE(rig.draw() == SCONCE_OK);
    const Picture picture = picture_of(rig);
    CHECK(picture.at(8, 8) == Rgba{0, 0, 255, 255});
    CHECK(picture.at(40, 8) == Rgba{255, 0, 0, 255});
    CHECK(picture.at(56, 8) == Rgba{0, 255, 0, 255});
    CHECK(rig.runs == "Glow() Glow() Glow() ");

    REQUIRE(rig.draw({.camera = rig.node("Off")}) == SCONCE_OK);
    CHECK(picture_of(rig).at(56, 8) == Rgba{255, 255, 0, 255});
    CHECK(rig.runs == "Glow() ");
}

TEST_CASE("a viewer's pan follows the camera's axes, and its zoom multiplies") {
    Rig rig;
    const sconce_node eye = rig.add("Eye");
    check(rig.set(eye, "Eye", R"({"range": 4})"));
    check(rig.set(eye, "rotation", Json(std::numbers::pi / 2).dump()));

    REQUIRE(rig.draw({.zoom = 2, .pan = {3, 1}}) == SCONCE_OK);

    CHECK(world_at(rig, {32, 16})[0] == Approx(-1));
    CHECK(world_at(rig, {32, 16})[1] == Approx(3));
    CHECK(world_at(rig, {32 + 4 * 2, 16})[1] == Approx(3 + 1));
}

TEST_CASE("a frame's scale multiplies a camera's zoom") {
    Rig rig;
    check(rig.set(rig.add("Eye"), "Eye", R"({"range": 4})"));

    REQUIRE(rig.draw({.zoom = 2, .scale = 1.5F}) == SCONCE_OK);

    CHECK(world_at(rig, {32 + 4 * 3, 16})[0] == Approx(1));
}

TEST_CASE("a missing camera is reported once, and cleared when one comes") {
    Rig rig;
    const sconce_node node = rig.add("A");
    check(rig.set(node, "Marker", "{}"));

    CHECK(rig.drawn() == "A");
    CHECK(rig.drawn() == "A");
    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN007");
    CHECK(problem.severity == SCONCE_WARNING);

    check(rig.set(node, "Eye", "{}"));
    rig.draw();
    CHECK(rig.test.take_codes() == "-SCN007");
}

TEST_CASE("a camera whose place overflows is left out, and reported once") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "scale": [3e38, 1], "children": [
        {"name": "B", "position": [9, 0], "components": {"Eye": {}, "Marker": {}}}]})");

    CHECK(rig.drawn() == "A/B");
    CHECK(rig.drawn() == "A/B");
    CHECK(rig.test.take_codes() == "SCN002 SCN007");

    check(rig.set(rig.node("A"), "scale", "[1, 1]"));
    rig.draw();
    CHECK(rig.test.take_codes() == "-SCN002 -SCN007");
}

TEST_CASE("a chosen node that is no camera is refused") {
    Rig rig;

    CHECK(rig.draw({.camera = rig.add("A")}) == SCONCE_NOT_FOUND);

    CHECK(rig.test.take_codes() == "SCN008");
    CHECK(rig.runs.empty());
}

TEST_CASE("after a system fails the rest is drawn, and the view is closed") {
    Rig rig;
    rig.load_nodes(R"({"components": {"Eye": {}, "Marker": {}}}, {"components": {"Eye": {}}})");
    int later_calls = 0;
    rig.on_extract = [&](std::string_view component, const sconce_extraction& /*extraction*/) {
        later_calls += component == "Marker" ? 1 : 0;
        return component == "Glow" ? SCONCE_TOO_LARGE : SCONCE_OK;
    };

    CHECK(rig.draw() == SCONCE_TOO_LARGE);

    CHECK(later_calls == 2);
    CHECK(rig.views.resize(rig.views.self, rig.view, 8, 8) == SCONCE_OK);
}

TEST_CASE("a system cannot change the scene that it is drawing") {
    Rig rig;
    const sconce_node node = rig.add("A");
    rig.on_extract = [&](std::string_view /*component*/, const sconce_extraction& /*extraction*/) {
        return rig.scenes.remove_node(rig.scenes.self, node);
    };

    CHECK(rig.draw() == SCONCE_INVALID);

    CHECK(rig.take_codes() == "PLG010");
    CHECK(rig.node("A").id == node.id);
}

TEST_CASE("a system that is contributed after the first frame joins the next") {
    static size_t received = 0;
    static constexpr sconce_system late{
        .component = "Marker", .extract = [](void* /*self*/, const sconce_extraction* extraction) {
            received = extraction->count;
            return SCONCE_OK;
        }};
    Rig rig;
    check(rig.set(rig.add("A"), "Marker", "{}"));
    rig.draw();

    rig.test.context().contribute(late);

    CHECK(rig.drawn() == "A");
    CHECK(received == 1);
}
