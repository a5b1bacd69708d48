#include "rig.hpp"
#include "support/picture.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

std::string marked(const std::string& name, const std::string& more = "") {
    return R"({"name": ")" + name + R"(", "components": {"Marker": {}})" + more + "},";
}

std::string scene_of(const std::string& nodes, const std::string& more = "") {
    return R"({"nodes": [)" + nodes + "]" + more + "}";
}

} // namespace

TEST_CASE("a reloaded scene keeps its time, and the handles of nodes that still match") {
    Rig rig;
    rig.load(scene_of(marked("Same") + marked("Old", R"(, "id": "x")") + marked("Gone")));
    const std::array before{rig.node("Same"), rig.node("Old"), rig.node("Gone")};
    rig.set_time(0.5);

    CHECK(
        rig.edit(
               "main.scene",
               scene_of(
                   marked("Added") + marked("New", R"(, "id": "x")") + marked("Same"),
                   R"(, "animations": [{"node": "Same", "property": "Marker.range", "keys": [[0, 1], [1, 3]]}])"))
            .empty());

    CHECK(rig.drawn() == "Added New Same");
    CHECK(rig.get(before[0], "Marker.range") == "2");
    CHECK(rig.node("New").id == before[1].id);
    CHECK(rig.set(before[2], "layers", "1") == SCONCE_STALE);
    CHECK(rig.take_codes() == "PLG011");
}

TEST_CASE("a version that cannot be read, or that has a new error, changes nothing until mended") {
    const std::string broken =
        GENERATE(as<std::string>(), "{\"nodes\": [", scene_of(marked("B", R"(, "scale": 1)")),
                 scene_of(marked("B", R"(, "instance": "main.scene")")),
                 scene_of(R"({"components": {"Marker": {"texture": "no.png"}}})"));
    Rig rig;
    rig.load(scene_of(marked("A")));
    const sconce_node node = rig.node("A");

    const std::vector<Problem> problems = rig.edit("main.scene", broken);
    CHECK(std::any_of(problems.begin(), problems.end(),
                      [](const Problem& problem) { return problem.origin.line == 1; }));
    CHECK(rig.drawn() == "A");
    CHECK(rig.get(node, "layers") == "1");

    CHECK(rig.edit("main.scene", scene_of(marked("A", R"(, "layers": 2)"))).empty());
    CHECK(rig.get(node, "layers") == "2");
}

TEST_CASE("an error that the scene already had does not hold up a reload") {
    Rig rig;
    rig.load(scene_of(marked("Bad", R"(, "scale": 1)")));

    rig.edit("main.scene", scene_of(marked("A") + "\n" + marked("Bad", R"(, "scale": 1)")));
    CHECK(rig.drawn() == "A");
}

TEST_CASE("a scene follows its instances, and a reference that is mended") {
    Rig rig;
    rig.folder.write("part.scene", scene_of(marked("P")));
    rig.load(scene_of(R"({"name": "A", "instance": "part.scene"},
                         {"name": "B", "components": {"Marker": {"texture": "late.png"}}})"));
    const sconce_node inner = rig.node("A/P");

    rig.edit("part.scene", scene_of(marked("Q") + marked("P")));
    CHECK(rig.drawn() == "A/Q A/P");
    CHECK(rig.node("A/P").id == inner.id);

    rig.edit("late.png", Picture::filled(1, 1, {}).png());
    CHECK(rig.drawn() == "A/Q A/P B");
}

TEST_CASE("a refused version passes once the file that only it instances is mended") {
    Rig rig;
    rig.folder.write("part.scene", "{");
    rig.load(scene_of(marked("A")));
    CHECK_FALSE(
        rig.edit("main.scene", scene_of(marked("A", R"(, "instance": "part.scene")"))).empty());

    rig.edit("part.scene", scene_of(marked("P")));
    CHECK(rig.drawn() == "A A/P");
}

TEST_CASE("a scene that calls have edited stays, with a warning, until it is saved to its file") {
    Rig rig;
    rig.load(scene_of(marked("A")));
    rig.add("Mine");

    const std::vector<Problem> problems = rig.edit("main.scene", scene_of(marked("B")));
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].code == "SCN044");
    CHECK(rig.drawn() == "A");

    rig.save("main.scene");
    rig.edit("main.scene", scene_of(marked("C")));
    CHECK(rig.drawn() == "C");
}

TEST_CASE("an edited copy stays with no warning, while its original reloads") {
    Rig rig;
    rig.load(scene_of(marked("A")));
    auto copy = own(rig.scenes, rig.scenes.copy, rig.scenes.destroy, rig.scene.get());
    std::swap(rig.scene, copy);
    rig.add("Mine");

    CHECK(rig.edit("main.scene", scene_of(marked("B"))).empty());
    CHECK(rig.drawn() == "A");
    std::swap(rig.scene, copy);
    CHECK(rig.drawn() == "B");
}

TEST_CASE("a load sees the file as it is now, while another scene holds an older version") {
    Rig rig;
    rig.load(scene_of(marked("A")));
    const Owned<sconce_scene> older = std::move(rig.scene);

    rig.load(scene_of(marked("B")));
    CHECK(rig.drawn() == "B");
}
