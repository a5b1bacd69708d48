// Quadratic work at these sizes would run into the test's time limit.
#include "rig.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr size_t many = 100000;

/// Keeps the count of the Markers, and the X of the last.
struct Tally {
    explicit Tally(Rig& rig) {
        rig.on_extract = [this](std::string_view component, const sconce_extraction& extraction) {
            if (component == "Marker") {
                count = extraction.count;
                last_x = extraction.instances[count - 1].world[4];
            }
            return SCONCE_OK;
        };
    }

    size_t count = 0;
    float last_x = 0;
};

} // namespace

TEST_CASE("100,000 nodes load, draw, are found, save and go") {
    std::string nodes;
    for (size_t index = 0; index < many; ++index) {
        nodes += fmt::format(R"({{"name": "Tile", "id": "t{0}", "position": [{0}, 0], )"
                             R"("components": {{"Marker": {{"target": "t0"}}}}}},)",
                             index);
    }
    Rig rig;
    Tally tally(rig);
    rig.load_nodes(nodes);

    rig.draw();
    CHECK(tally.count == many);
    CHECK(tally.last_x == many - 1);
    CHECK_THAT(rig.save(), Catch::Contains("t99999"));

    for (size_t index = 1; index < many; ++index) {
        check(rig.scenes.remove_node(rig.scenes.self, rig.node(fmt::format("t{}", index).c_str())));
    }
    rig.draw();
    CHECK(tally.count == 1);
    CHECK(rig.take_codes().empty());
}

TEST_CASE("a chain 100,000 deep draws, moves and goes") {
    Rig rig;
    Tally tally(rig);
    std::vector<sconce_node> links;
    for (sconce_node link{}; links.size() < many; links.push_back(link)) {
        link = rig.add("Link", link);
        check(rig.set(link, "Marker", "{}"));
    }
    rig.draw();

    const std::vector<sconce_pose> steps(many, {.position = {1, 0, 0}});
    check(rig.scenes.set_poses(rig.scenes.self, links.data(), steps.data(), many, sizeof steps[0]));
    rig.draw();
    CHECK(tally.last_x == many);

    check(rig.scenes.remove_node(rig.scenes.self, links[many / 2]));
    rig.draw();
    CHECK(tally.count == many / 2);
}

TEST_CASE("an object with 100,000 unknown members survives a save") {
    std::string members;
    for (size_t index = 0; index < many; ++index) {
        members += fmt::format("\"field{0}\": {0},", index);
    }
    Rig rig;
    rig.load_nodes(fmt::format("{{{}}}", members));

    CHECK(rig.test.take().size() == many);
    CHECK_THAT(rig.save(), Catch::Contains("\"field99999\": 99999"));
}
