// `sconce node`, as a user runs it.
#include "desk.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr const char* street = R"({"nodes": [
  {"name": "Camera", "components": {"Camera2D": {}}},
  {"name": "Car", "position": [4, 0], "rotation": 1.5707963, "scale": [-2, 2], "children": [
    {"name": "Wheel", "id": "front", "position": [1, 0]},
    {"name": "Lamp", "components": {"Light2D": {}}}]},
  {"name": "Night", "components": {"LightingEnvironment2D": {"camera": "Camera"}}}],
"animations": [
  {"node": "Lamp", "property": "Light2D.range", "keys": [[0, 1], [1, 2]]},
  {"node": "Night", "property": "position", "keys": [[0, [0, 0]]]}]})";

struct Street : Scratch {
    Street() { write("a.scene", street); }

    /// Runs `sconce node VERB a.scene ...`. Gives the nodes, or the first code of a failure.
    std::string node(const std::string& verb, std::vector<std::string> words) const {
        words.insert(words.begin(), {"--json", "node", verb, path("a.scene")});
        const Outcome outcome = launch(words);
        const Json result = Json::parse(outcome.out, {}, "PLG010");
        return outcome.exit_code == 0 ? result.at("nodes").dump()
                                      : result.at("diagnostics").items().at(0).at("code").string();
    }

    [[nodiscard]] std::string at(const std::string& pointer) const {
        return Opened(host, path("a.scene")).get(pointer);
    }

    TestContext host;
};

} // namespace

TEST_CASE_METHOD(Street, "a new node shows its asset, under a name that no sibling has") {
    write("Lamp.png", Picture::filled(2, 2, red).png());
    write("part.scene", R"({"nodes": []})");

    CHECK(node("add", {"--asset", "Lamp.png", "--parent", "Car", "--index", "0"}) ==
          R"(["/nodes/1/children/0"])");
    CHECK(at("/nodes/1/children/0") == R"({"name": "Lamp 2", "components": {"Sprite": )"
                                       R"({"texture": "Lamp.png", "material": "builtin:Lit"}}})");

    node("add", {"--asset", "part.scene", "--position", "[1, 2]"});
    CHECK(at("/nodes/3") == R"({"name": "part", "position": [1, 2], "instance": "part.scene"})");
    node("add", {"--asset", "builtin:Cube", "--parent", "front"});
    CHECK(at("/nodes/1/children/1/children/0/components/MeshRenderer/mesh") == R"("builtin:Cube")");
    CHECK(node("add", {"Bad", "--components", R"({"Light2D": {"range": -1}})"}) == "LGT001");
}

TEST_CASE_METHOD(Street, "a copy has no ids, and animations of its own") {
    CHECK(node("duplicate", {"Car", "Car/Wheel", "/nodes/0"}) == R"(["/nodes/1", "/nodes/3"])");

    CHECK(at("/nodes/3/name") == R"("Car 2")");
    CHECK(at("/nodes/3/children/0") == R"({"name": "Wheel", "position": [1, 0]})");
    CHECK(at("/animations/0/node") == R"("Car/Lamp")");
    CHECK(at("/animations/2/node") == R"("Car 2/Lamp")");
    CHECK(at("/nodes/4/components/LightingEnvironment2D/camera") == R"("Camera")");
}

TEST_CASE_METHOD(Street, "a removed node takes its animations along, and no field loses its node") {
    CHECK(node("remove", {"Camera"}) == "AST110");
    CHECK(contents_of(path("a.scene")) == street);

    node("remove", {"Car"});
    CHECK(at("/animations/0/node") == R"("Night")");
    node("remove", {"Camera", "Night"});
    CHECK(at("") == R"({"nodes": [], "animations": []})");
}

TEST_CASE_METHOD(Street, "a moved node stays where it is seen") {
    CHECK(node("move", {"front", "Lamp", "--index", "1"}) == R"(["/nodes/1", "/nodes/2"])");
    CHECK(at("/nodes/1") == R"({"name": "Wheel", "id": "front", "position": [4, -2], )"
                            R"("rotation": 1.5708, "scale": [-2, 2]})");

    CHECK(node("move", {"Camera", "--parent", "Night"}) == R"(["/nodes/3/children/0"])");
    CHECK(node("move", {"Wheel", "Car", "--index", "3"}) == R"(["/nodes/1", "/nodes/2"])");
    CHECK(at("/nodes/0/name") == R"("Lamp")");
    CHECK(node("move", {"Night", "--parent", "Camera"}) == "AST110");
}

TEST_CASE_METHOD(Street, "references follow a renamed node, by an id where nothing else will do") {
    node("rename", {"Lamp", "Torch"});
    CHECK(at("/animations/0/node") == R"("Car/Torch")");

    node("rename", {"Camera", "Night"});
    CHECK(at("/nodes/2/components/LightingEnvironment2D/camera") == at("/nodes/0/id"));
    CHECK(at("/animations/1/node") == at("/nodes/2/id"));
    CHECK(at("/nodes/0/id") != at("/nodes/2/id"));
}

TEST_CASE_METHOD(Desk, "edits in one call give what they give one by one, in any order") {
    const Opened together = open("a.scene", street);
    const Opened apart = open("b.scene", street);
    std::vector<sconce_edit> edits{
        {.pointer = "/nodes/2/position", .value = "[1, 1]"},
        {.pointer = "/nodes/2/scale", .value = "[2, 2]"},
        {.operation = SCONCE_EDIT_ADD, .pointer = "/nodes/1/children/1", .value = "{}"},
        {.operation = SCONCE_EDIT_REMOVE, .pointer = "/nodes/1/children/0"},
        {.pointer = "/nodes/1/position", .value = "[30, 40]"},
        {.pointer = "/nodes/0/components/Camera2D/zoom", .value = "8"},
        {.pointer = "/nodes/0/components/Camera2D/order", .value = "1"}};
    std::rotate(edits.begin(), edits.begin() + GENERATE(0, 2, 5), edits.end());

    check(together.table.edit(together.table.self, together.handle, edits.data(), edits.size(),
                              sizeof edits[0], 0));
    for (const sconce_edit& edit : edits) {
        REQUIRE(apart.edit(edit.operation, edit.pointer, edit.value != nullptr ? edit.value : ""));
    }

    REQUIRE((together.save() && apart.save()));
    CHECK(contents_of(together.path) == contents_of(apart.path));
}
