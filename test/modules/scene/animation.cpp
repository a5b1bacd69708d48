#include "rig.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

/// The node A has a marker. The animations start on line 3.
class Animated : public Rig {
public:
    explicit Animated(const std::string& animations = "") {
        load(
            R"({"nodes": [{"name": "A", "position": [7, 0], "components": {"Marker": {"range": 3}}},
            {"name": "B", "components": {"Marker": {}}}], "animations": [
            )" +
            animations + "]}");
    }

    Seen at(double time) {
        set_time(time);
        check(draw());
        return seen.at("A");
    }
};

std::string keyed(const std::string& property, const std::string& keys,
                  const std::string& more = "") {
    return R"({"node": "A", "property": ")" + property + R"(", "keys": )" + keys + more + "},";
}

} // namespace

TEST_CASE("each easing follows its formula, and the value holds outside the keys") {
    const auto [easing, quarter, three_quarters] =
        GENERATE(table<std::string, float, float>({{"linear", 4, 12},
                                                   {"step", 0, 0},
                                                   {"easeIn", 1, 9},
                                                   {"easeOut", 7, 15},
                                                   {"easeInOut", 2, 14}}));
    Animated rig(
        keyed("position", "[[1, [0, 0]], [5, [16, 0]]]", R"(, "easing": ")" + easing + '"'));

    CHECK(rig.get(rig.node("A"), "position") == "[0, 0]");
    CHECK(rig.at(4).world[4] == three_quarters);
    CHECK(rig.at(100).world[4] == 16);
    CHECK(rig.at(2).world[4] == quarter);
    CHECK(rig.at(5).world[4] == 16);
    CHECK(rig.at(-1).world[4] == 0);
}

TEST_CASE("a loop repeats from time 0, and two keys at one time make a jump") {
    Animated rig(
        keyed("Marker.range", "[[0, 1], [0.1, 2], [0.1, 5], [0.3, 7]]", R"(, "loop": true)"));

    CHECK(rig.at(0.05).data.range == Approx(1.5));
    CHECK(rig.at(0.1).data.range == 5);
    CHECK(rig.at(0.9).data.range == 1);
    CHECK(rig.at(3000.2).data.range == Approx(6));
}

TEST_CASE("each kind of field goes between its keys in its own way") {
    Animated rig(keyed("Marker.tint", R"([[0, "#000000"], [1, "#ffffff"]])") +
                 keyed("Marker.extent", "[[0, [0, 2]], [1, [2, 6]]]") +
                 keyed("Marker.flag", "[[0, false], [1, true]]") +
                 keyed("Marker.mode", R"([[0, "slow"], [1, "fast"]])") +
                 keyed("Marker.mask", "[[0, 1], [1, 4294967295]]") +
                 keyed("Marker.count", "[[0, 2147483597], [1, 2147483605]]"));

    const Probe middle = rig.at(0.5).data;
    CHECK(middle.tint[0] == 0.5F);
    CHECK(middle.extent == std::array<float, 2>{1, 4});
    CHECK(std::tuple(middle.flag, middle.mode, middle.mask) == std::tuple(0U, 0U, 1U));
    CHECK(middle.count == 2147483601);

    const Probe end = rig.at(1).data;
    CHECK(std::tuple(end.flag, end.mode, end.mask) == std::tuple(1U, 1U, 0xffffffffU));
    CHECK(rig.get(rig.node("A"), "Marker.mode") == R"("fast")");
}

TEST_CASE("angles turn through their whole difference, and quaternions the shorter way") {
    Animated angles(keyed("rotation", "[[0, 0], [1, 6.28]]"));
    CHECK(angles.at(0.5).world[0] == Approx(std::cos(3.14)));

    Animated quaternions(keyed("rotation", "[[0, [0, 0, 0, 1]], [1, [0, 0, -2, -2]]]"));
    CHECK(quaternions.at(1.0 / 3).world[1] == Approx(0.5));
}

TEST_CASE("an animated order changes the turn") {
    Animated rig(keyed("Marker.order", "[[0, 0], [1, 2]]"));
    CHECK(rig.drawn() == "A B");
    rig.set_time(1);
    CHECK(rig.drawn() == "B A");

    check(rig.scenes.stop(rig.scenes.self, rig.node("A"), "Marker.order"));
    CHECK(rig.drawn() == "A B");
}

TEST_CASE("a component is left out while it is animated to a value that it refuses") {
    Animated rig(keyed("Marker.range", "[[0, 1], [2, -1]]"));
    for (int round = 0; round < 2; ++round) {
        rig.set_time(1.5);
        CHECK(rig.drawn() == "B");
        CHECK(rig.at(0.5).data.range == 0.5F);
    }
    CHECK(rig.take_codes() == "SCN018");
}

TEST_CASE("a bad animation is located, leaves out only itself, and survives a save") {
    const auto [bad, code] = GENERATE(table<std::string, std::string>(
        {{keyed("position", "[]"), "SCN017"},
         {keyed("position", "[[1, [0, 0]], [0, [1, 1]]]"), "SCN017"},
         {keyed("position", "[[0, 1]]"), "SCN017"},
         {keyed("position", "[0, 1]"), "SCN017"},
         {keyed("rotation", "[[0, 1], [1, [0, 0, 0, 1]]]"), "SCN017"},
         {keyed("rotation", "[[0, 1]]", R"(, "easing": "bounce")"), "SCN017"},
         {keyed("Marker.count", "[[0, 2147483648]]"), "SCN017"},
         {keyed("Marker.extent", "[[0, null]]"), "SCN017"},
         {keyed("Marker.height", "[[0, 9]]"), "SCN017"},
         {keyed("Marker.rnage", "[[0, 1]]"), "SCN006"},
         {keyed("Marker.texture", "[[0, 1]]"), "SCN006"},
         {keyed("Badge.range", "[[0, 1]]"), "SCN006"},
         {keyed("PostProcess.0.Gain", "[[0, 1]]"), "SCN006"},
         {R"({"node": "C", "property": "scale", "keys": [[0, [1, 1]]]})", "SCN005"},
         {"7", "SCN017"}}));
    CAPTURE(bad);
    Animated rig(keyed("Marker.height", "[[0, 2]]") + "\n" + bad);

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == code);
    CHECK(problem.origin.line == 4);
    CHECK(rig.at(0).data.height == 2);
    CHECK(rig.at(0).world[4] == 7);

    rig.load(rig.save());
    CHECK(rig.take_codes() == code);
}

TEST_CASE("a save has the authored values and the keys, not the animated state") {
    Animated rig(keyed("Marker.range", "[[0, 1], [1, 2]]"));
    const sconce_node node = rig.node("A");
    check(rig.animate(node, R"({"property": "position", "keys": [[0, [0, 0]], [1, [4, 0]]]})"));
    check(rig.tween(node, "Marker.height", {.to = sconce_float(9)}));
    const std::string at_start = rig.save();
    rig.set_time(0.5);
    REQUIRE(rig.save() == at_start);

    rig.load(at_start);
    CHECK(rig.at(0.5).world[4] == 2);
    CHECK(rig.at(0.5).data.height == 1);
    check(rig.scenes.stop(rig.scenes.self, rig.node("A"), "position"));
    check(rig.scenes.stop(rig.scenes.self, rig.node("A"), "Marker.range"));
    CHECK(rig.at(0.5).world[4] == 7);
    CHECK(rig.at(0.5).data.range == 3);
    CHECK_THAT(rig.save(), !Contains("animations"));
}

TEST_CASE("a tween starts from the value and the time now, and ends where it is stopped or set") {
    Animated rig(keyed("Marker.range", "[[0, 1], [2, 3]]"));
    const sconce_node node = rig.node("A");
    rig.set_time(1);
    check(rig.tween(node, "Marker.range", {.to = sconce_float(6), .seconds = 2}));
    check(rig.tween(node, "position", {.to = sconce_vec2(9, 0), .seconds = 0.1F}));

    CHECK(rig.at(1.1).world[4] == 9);
    CHECK(rig.at(2).data.range == 4);
    check(rig.scenes.stop(rig.scenes.self, node, "Marker.range"));
    check(rig.set(node, "position", "[1, 1]"));
    CHECK(rig.at(3).data.range == 4);
    CHECK(rig.at(3).world[4] == 1);
}

TEST_CASE("a bad tween fails and changes nothing") {
    const auto [property, tween] = GENERATE(
        table<const char*, sconce_tween>({{"position", {.to = sconce_float(1)}},
                                          {"position", {.to = sconce_vec2(NAN, 0)}},
                                          {"position", {.to = sconce_vec2(1, 0), .seconds = -1}},
                                          {"position", {.easing = 9, .to = sconce_vec2(1, 0)}},
                                          {"rotation", {.to = sconce_vec4(0, 0, 0, 0)}},
                                          {"Marker.mode", {.to = sconce_int(2)}},
                                          {"Marker.tint", {.to = sconce_vec4(1, 1, 1, 1)}}}));
    Animated rig;

    CHECK(rig.tween(rig.node("A"), property, tween) == SCONCE_INVALID);
    CHECK(rig.take_codes() == "SCN019");
    CHECK(rig.at(1).world[4] == 7);
}

TEST_CASE("animations follow a replaced component, and end with it or with their node") {
    Animated rig(keyed("Badge.range", "[[0, 1]]"));
    rig.test.take();
    const sconce_node node = rig.node("B");
    check(rig.set(node, "Badge", "{}"));
    check(rig.animate(node, R"({"property": "Badge.range", "keys": [[0, 1], [1, 2]]})"));
    check(rig.set(node, "Marker", "null"));
    check(rig.set(node, "Badge", R"({"height": 4})"));
    rig.at(1);
    CHECK(rig.seen.at("B").data.range == 2);

    check(GENERATE(false, true) ? rig.set(node, "Badge", "null")
                                : rig.scenes.remove_node(rig.scenes.self, node));
    rig.set_time(2);
    CHECK(rig.drawn() == "A");
    CHECK_THAT(rig.save(), !Contains(R"("node": "B")"));
}
