#include "rig.hpp"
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
