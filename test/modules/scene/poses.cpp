// Y-sort, previous poses, and the fields that systems get beside them.
#include "rig.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce;
using namespace sconce::test;

namespace {

std::string marker(const std::string& name, int y, const std::string& more = "", int order = 0) {
    return R"({"name": ")" + name + R"(", "position": [0, )" + std::to_string(y) +
           R"(], "components": {"Marker": {"order": )" + std::to_string(order) + "}}" + more + "},";
}

std::string children(const std::string& nodes, bool sorted) {
    return std::string(R"(, "sortY": )") + (sorted ? "true" : "false") + R"(, "children": [)" +
           nodes + "]";
}

} // namespace

TEST_CASE("below sortY equal orders go from the top down, with ties in tree order") {
    Rig rig;
    rig.load_nodes(marker("First", -9) +
                   marker("S", 0,
                          children(marker("Low", -1) + marker("Tie", -1) +
                                       marker("Roof", 9, "", 1) + marker("High", 2),
                                   true)) +
                   marker("Last", 9));
    CHECK(rig.drawn() == "First S S/High S/Low S/Tie Last S/Roof");

    check(rig.set(rig.node("Tie"), "position", "[0, 3]"));
    CHECK(rig.drawn() == "First S S/Tie S/High S/Low Last S/Roof");

    check(rig.set(rig.node("S"), "scale", "[1, -1]"));
    CHECK(rig.drawn() == "First S S/Low S/High S/Tie Last S/Roof");

    check(rig.set(rig.node("S"), "sortY", "false"));
    CHECK(rig.drawn() == "First S S/Low S/Tie S/High Last S/Roof");
}

TEST_CASE("a sorted child keeps its parts together, unless it sorts them too") {
    const bool merged = GENERATE(false, true);
    Rig rig;
    rig.load_nodes(
        marker("S", 0,
               children(marker("Man", 0, children(marker("Feet", -1) + marker("Hat", 3), merged)) +
                            marker("Tree", 1),
                        true)));

    CHECK(rig.drawn() ==
          (merged ? "S S/Man/Hat S/Tree S/Man S/Man/Feet" : "S S/Tree S/Man S/Man/Feet S/Man/Hat"));
}

TEST_CASE("a blend draws nodes, their children and their order between two poses") {
    Rig rig;
    rig.load_nodes(R"({"sortY": true, "children": [{"name": "A", "position": [0, 4], "rotation": 1,
        "components": {"Marker": {}}, "children": [{"name": "Lamp", "position": [1, 0], "components": {"Glow": {}}}]},
        )" + marker("B", 2) +
                   "]}");
    const sconce_node node = rig.node("A");
    const sconce_pose before;
    check(rig.scenes.set_previous_poses(rig.scenes.self, &node, &before, 1, sizeof before));

    check(rig.draw({.blend = 0.25F}));
    CHECK(rig.seen.at("[0]/A/Lamp").world[5] == Approx(1 + std::sin(0.25)));
    CHECK(rig.runs == "Glow([0]/A/Lamp) Marker([0]/B [0]/A) ");

    check(rig.draw({.blend = 0.75F}));
    CHECK(rig.runs == "Glow([0]/A/Lamp) Marker([0]/A [0]/B) ");

    check(rig.scenes.set_previous_poses(rig.scenes.self, &node, nullptr, 1, 0));
    check(rig.draw({.blend = 0.75F}));
    CHECK(rig.seen.at("[0]/A").world[5] == 4);
}

TEST_CASE("a system gets lists, and which fields were given") {
    Rig rig;
    const std::string points = GENERATE("[[1, 2], [3, 4]]", "[1, 2, 3, 4]");
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {"texture": null, "points": )" +
                   points + R"(, "shades": ["#ff0000", [0, 1, 0]], "indices": [4294967295]}}})");
    check(rig.draw());
    check(rig.set(rig.node("A"), "Marker.flag", "true"));
    check(rig.draw());

    const Seen& seen = rig.seen.at("A");
    CHECK(seen.given == (1U << 3 | 7U << 11));
    REQUIRE(seen.data.points.count == 2);
    CHECK(static_cast<const float*>(seen.data.points.items)[2] == 3);
    CHECK(static_cast<const float*>(seen.data.shades.items)[5] == 1);
    CHECK(*static_cast<const uint32_t*>(seen.data.indices.items) == 4294967295U);

    CHECK(rig.set(rig.node("A"), "Marker.points", "[1, 2, 3]") == SCONCE_INVALID);
    CHECK(rig.set(rig.node("A"), "Marker.indices", "[-1]") == SCONCE_INVALID);
    CHECK(rig.take_codes() == "SCN002 SCN002");
}
