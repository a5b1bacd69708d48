#include "rig.hpp"

#include "support/picture.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

std::string compact(std::string_view text) {
    return Json::parse(text, {}, "TST001").dump();
}

/// Makes the scene a chain, and returns its last node.
sconce_node chain(const Rig& rig, int depth) {
    sconce_node node{};
    for (int level = 0; level < depth; ++level) {
        node = rig.add("Link", node);
    }
    return node;
}

} // namespace

TEST_CASE("a save keeps what was not understood and what was in error") {
    const std::string text = R"({"format": 1, "nodes": [
        {"name": "A", "id": "a", "position": [0.1, 2], "rotation": 7.5, "scale": [1, 1, 2],
         "layers": 3, "enabled": false, "sortY": true,
         "components": {
           "Marker": {"tint": "#ffd9a0", "range": "far", "new": [1, {"a": null}],
                      "texture": {"id": "0f", "path": "gone.png"}},
           "Absent": {"owner": 18446744073709551615}, "Badge": 5},
         "children": [42, {"rotation": [0, 1, 0, 0], "scale": "big", "name": 7, "children": 1}]}],
        "animations": [{"node": "A", "keys": [[0, 1]]}]})";
    Rig rig;
    rig.load(text);

    const std::string saved = rig.save();
    CHECK(compact(saved) == compact(text));
    CHECK_THAT(saved, Contains("18446744073709551615"));

    rig.load(saved);
    CHECK(rig.save() == saved);
    rig.test.take();
}

TEST_CASE("a scene that was made in code loads again as it was") {
    Rig rig;
    const sconce_node wheel = rig.add("Wheel", rig.add("Car"));
    const sconce_pose pose{{0.1F, 1e-9F, 3}, {0, 0, 0.6F, 0.8F}, {-1, 2, 1}};
    check(rig.scenes.set_poses(rig.scenes.self, &wheel, &pose, 1, sizeof pose));
    check(rig.set(wheel, "Marker", R"({"range": 3})"));
    check(rig.set(wheel, "Marker.target", R"("Car")"));
    rig.draw();
    const Seen before = rig.seen.at("Car/Wheel");

    rig.load(rig.save());

    REQUIRE(rig.drawn() == "Car/Wheel");
    CHECK(rig.seen.at("Car/Wheel").world == before.world);
    CHECK(rig.seen.at("Car/Wheel").data.range == 3);
    CHECK(rig.seen.at("Car/Wheel").data.target.id == rig.node("Car").id);
    CHECK(rig.take_codes().empty());
}

TEST_CASE("a save to another folder rebases relative references, and no others") {
    Rig rig;
    rig.folder.write("art/wall.png", Picture::filled(2, 2, {9, 9, 9, 255}).png());
    rig.load_nodes(R"({"name": "A", "components": {
        "Marker": {"texture": "art\\wall.png", "material": "builtin:Unlit"},
        "Badge": {"texture": {"id": "0f", "path": "art/run.png#2"}, "material": "/abs/a.material"},
        "Glow": {"texture": "id:0f", "material": {"shader": "levels/fade.glsl", "blend": "alpha",
          "parameters": {"Map": "n.png", "Grain": {"path": "g.png"}, "Glow": "#ff0000", "A": 1}}}
        }})");

    rig.save("levels/one.scene");
    rig.load_file(rig.folder.path("levels/one.scene"));

    const sconce_node node = rig.node("A");
    CHECK(rig.get(node, "Marker") ==
          R"({"texture": "../art/wall.png", "material": "builtin:Unlit"})");
    CHECK(rig.get(node, "Badge") == compact(R"({
        "texture": {"id": "0f", "path": "../art/run.png#2"}, "material": "/abs/a.material"})"));
    CHECK(rig.get(node, "Glow") == compact(R"({"texture": "id:0f",
        "material": {"shader": "fade.glsl", "blend": "alpha", "parameters":
          {"Map": "../n.png", "Grain": {"path": "../g.png"}, "Glow": "#ff0000", "A": 1}}})"));
    REQUIRE(rig.drawn() == "A");
    CHECK(rig.seen.at("A").data.texture.id != 0);
    rig.test.take();
}

TEST_CASE("a save to another folder rebases the texture of a map that has settings") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "components": {"Glow": {"material": {"shader": "fade.glsl",
        "parameters": {"Map": {"texture": "n.png", "wrap": "clamp"},
                       "Grain": {"texture": {"id": "0f", "path": "g.png"}}}}}}})");

    const std::string saved = compact(rig.save("levels/one.scene"));

    CHECK_THAT(saved, Contains(compact(R"({"texture": "../n.png", "wrap": "clamp"})")));
    CHECK_THAT(saved, Contains(compact(R"({"texture": {"id": "0f", "path": "../g.png"}})")));
    rig.test.take();
}

TEST_CASE("a scene that was made in code starts its references from the working directory") {
    Rig rig;
    const std::string image = rig.folder.write("a.png", Picture::filled(1, 1, {}).png());
    const std::string relative = std::filesystem::relative(image).string();
    check(rig.set(rig.add("A"), "Marker", Json::object({{"texture", relative}}).dump()));

    CHECK_THAT(rig.save(), Contains(R"("texture": "a.png")"));
}

TEST_CASE("a scene keeps its folder when the working directory changes") {
    Rig rig;
    rig.folder.write("a.png", Picture::filled(1, 1, {}).png());
    rig.folder.write("main.scene", R"({"nodes": [{"name": "A"}]})");
    const auto start = std::filesystem::current_path();
    std::filesystem::current_path(rig.folder.path());
    rig.load_file("main.scene");
    std::filesystem::current_path(start);

    CHECK(rig.set(rig.node("A"), "Marker", R"({"texture": "a.png"})") == SCONCE_OK);
    CHECK_THAT(rig.save(), Contains(R"("texture": "a.png")"));
}

TEST_CASE("a saved reference still means its node after a namesake is added") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {"target": "Door"}}},
                      {"name": "Car", "children": [{"name": "Door", "layers": 8}]})");
    rig.add("Door", GENERATE(false, true) ? rig.node("Car") : sconce_node{});

    rig.load(rig.save());

    REQUIRE(rig.drawn() == "A");
    CHECK(rig.get(rig.seen.at("A").data.target, "layers") == "8");
}

TEST_CASE("a file holds nodes 500 deep, and a deeper scene leaves the old file alone") {
    Rig rig;
    const sconce_node last = chain(rig, 500);
    check(rig.set(last, "Marker", R"({"extent": [1, 1]})"));
    const std::string saved = rig.save();

    rig.add("Beyond", last);
    const std::string path = rig.folder.path("saved.scene");
    CHECK(rig.scenes.save(rig.scenes.self, rig.scene, path.c_str()) == SCONCE_TOO_LARGE);
    CHECK_THAT(rig.test.take_one().message, Contains("500"));
    CHECK(contents_of(path) == saved);

    rig.load(saved);
    rig.draw();
    CHECK(rig.seen.size() == 1);

    std::string deeper = saved;
    deeper.insert(deeper.find("\"components\""), "\"children\": [{}], ");
    CHECK_THROWS_AS(rig.load(deeper), Failure);
    CHECK(rig.take_codes() == "SCN010");
}

TEST_CASE("a save to a folder that is not there fails and names the file") {
    Rig rig;
    const std::string path = rig.folder.path("absent/a.scene");

    CHECK(rig.scenes.save(rig.scenes.self, rig.scene, path.c_str()) != SCONCE_OK);

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN009");
    CHECK(problem.origin.file == path);
}
