#include "rig.hpp"
#include "shaders.hpp"
#include "support/allocations.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

TEST_CASE("a frame in which nodes only move allocates nothing") {
    Rig rig;
    rig.on_extract = [](std::string_view, const sconce_extraction&) { return SCONCE_OK; };
    std::vector<sconce_node> nodes(100);
    for (sconce_node& node : nodes) {
        node = rig.add("A name too long to be kept inside its string");
        check(rig.set(node, "Marker", "{}"));
    }
    if (GENERATE(false, true)) {
        check(rig.set(nodes[0], "Eye", "{}"));
    }
    const std::vector<sconce_pose> poses(nodes.size(), {.position = {1, 2, 0}});

    // That the first frames do allocate shows that the count sees into the plugins.
    const size_t before_first = allocations();
    for (int frame = 0; frame < 3; ++frame) {
        check(rig.draw());
    }
    REQUIRE(allocations() > before_first);

    const size_t before_steady = allocations();
    for (const size_t moved : {0, 3, 100}) {
        check(rig.scenes.set_poses(rig.scenes.self, nodes.data(), poses.data(), moved,
                                   sizeof poses[0]));
        check(rig.draw());
    }
    const size_t after_steady = allocations();
    CHECK(after_steady == before_steady);
}

TEST_CASE("a frame that animates, overrides, blends and sorts allocates nothing") {
    Rig rig;
    rig.on_extract = [](std::string_view, const sconce_extraction&) { return SCONCE_OK; };
    rig.folder.write("a.glsl", sprite_shader(numbered_floats(1) +
                                             "uniform float ALongNameForAParameter; // @instance"));
    rig.load(R"({"nodes": [{"sortY": true, "children": [
        {"name": "A", "components": {"Marker": {"material": "a.glsl"}, "MaterialOverride": {"ALongNameForAParameter": 1}}},
        {"name": "B", "components": {"Badge": {}}}, {"name": "C", "components": {"Marker": {}}}]}],
        "animations": [
        {"node": "A", "property": "MaterialOverride.P0", "keys": [[0, 0], [9, 1]]},
        {"node": "C", "property": "Marker.order", "keys": [[0, 0], [5, 0], [9, -4]]},
        {"node": "B", "property": "position", "keys": [[0, [0, 4]], [9, [0, -4]]]}]})");
    const sconce_node node = rig.node("A");
    const sconce_pose before;
    check(rig.tween(node, "Marker.range", {.to = sconce_float(9), .seconds = 9}));

    const auto frame = [&](float time) {
        const sconce_value value = sconce_float(time);
        check(rig.scenes.set_override(rig.scenes.self, node, "ALongNameForAParameter", &value));
        check(rig.scenes.set_previous_poses(rig.scenes.self, &node, &before, 1, sizeof before));
        rig.set_time(time);
        check(rig.draw({.blend = time / 9}));
    };
    for (const float time : {0.0F, 1.0F, 2.0F}) {
        frame(time);
    }

    const size_t before_steady = allocations();
    for (const float time : {3.0F, 5.0F, 7.0F, 9.0F}) {
        frame(time);
    }
    const size_t after_steady = allocations();
    CHECK(after_steady == before_steady);
}
