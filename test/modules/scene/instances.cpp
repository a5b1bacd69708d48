#include "rig.hpp"
#include "support/picture.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Catch::EndsWith;

namespace {

constexpr std::string_view car = R"({"nodes": [
    {"name": "Body", "components": {"Marker": {"target": "w", "texture": "paint.png"}}},
    {"name": "Wheel", "id": "w", "components": {"Marker": {}}}],
    "animations": [{"node": "Wheel", "property": "position", "keys": [[0, [0, 0]], [1, [1, 0]]]}]})";

class Garage : public Rig {
public:
    Garage() {
        folder.write("parts/paint.png", Picture::filled(1, 1, {}).png());
        folder.write("parts/car.scene", car);
        load(R"({"nodes": [
            {"name": "A", "position": [10, 0], "instance": "parts/car.scene", "children": [
                {"name": "Driver", "components": {"Marker": {}}}]},
            {"name": "B", "instance": "parts/car.scene"},
            {"name": "Wheel", "id": "w"}],
            "animations": [{"node": "B/Wheel", "property": "position", "keys": [[0, [5, 0]]]}]})");
    }
};

std::string instancing(const std::string& file, int count) {
    std::string text = R"({"nodes": [)";
    for (int index = 0; index < count; ++index) {
        text += R"({"instance": ")" + file + R"("},)";
    }
    return text + "]}";
}

} // namespace

TEST_CASE("an instance's references and animations stay within it") {
    Garage rig;
    rig.set_time(0.5);

    CHECK(rig.drawn() == "A/Body A/Wheel A/Driver B/Body B/Wheel");
    CHECK(rig.seen.at("A/Body").data.target.id == rig.node("A/Wheel").id);
    CHECK(rig.seen.at("B/Body").data.target.id == rig.node("B/Wheel").id);
    CHECK(rig.node("w").id == rig.node("Wheel").id);
    CHECK(rig.seen.at("A/Wheel").world[4] == 10.5F);
    CHECK(rig.seen.at("B/Wheel").world[4] == 5);
    CHECK_THAT(rig.seen.at("A/Body").origin.file, EndsWith("car.scene"));
    CHECK(rig.take_codes().empty());
}

TEST_CASE("a save keeps the reference and not the nodes, and warns of edits to those") {
    Garage rig;
    const std::string saved = rig.save("parts/saved.scene");
    CHECK_THAT(saved, Contains(R"("instance": "car.scene")") && !Contains("Body"));

    rig.load_file(rig.folder.path("parts/saved.scene"));
    CHECK(rig.drawn() == "A/Body A/Wheel A/Driver B/Body B/Wheel");
    CHECK(rig.seen.at("B/Wheel").world[4] == 5);

    check(rig.set(rig.node("A/Body"), "layers", "2"));
    CHECK(rig.save("parts/again.scene") == saved);
    CHECK(rig.take_codes() == "SCN042");
}

TEST_CASE("a copy has instances of its own") {
    Garage rig;
    rig.scene = own(rig.scenes, rig.scenes.copy, rig.scenes.destroy, rig.scene.get());
    rig.set_time(1);

    check(rig.draw());
    CHECK(rig.seen.at("A/Body").data.target.id == rig.node("A/Wheel").id);
    CHECK(rig.seen.at("A/Wheel").world[4] == 11);
    CHECK_THAT(rig.save(), !Contains("Body"));
}

TEST_CASE("a fault in an instanced file names that file, once") {
    Rig rig;
    rig.folder.write("part.scene", GENERATE("{\"nodes\": [\n{\"scale\": 1}]}", "{\"nodes\":\n?}"));
    rig.load_nodes(
        R"({"instance": "part.scene"}, {"name": "A", "instance": "part.scene", "components": {"Marker": {}}})");

    const Problem problem = rig.test.take_one();
    CHECK_THAT(problem.origin.file, EndsWith("part.scene"));
    CHECK(problem.origin.line == 2);
    CHECK(rig.drawn() == "A");
}

TEST_CASE("a cycle of instances is named, and the rest is drawn") {
    Rig rig;
    rig.folder.write("b.scene", instancing("main.scene", 1));
    rig.load_nodes(R"({"name": "A", "instance": "b.scene", "components": {"Marker": {}}})");

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN040");
    CHECK_THAT(problem.message, Catch::Matches(".*main.scene -> .*b.scene -> .*main.scene"));
    CHECK(rig.drawn() == "A");
}

TEST_CASE("a doubling chain and a very long one are refused") {
    const auto [length, count] = GENERATE(table<int, int>({{30, 2}, {40, 1}}));
    Rig rig;
    rig.folder.write("0.scene", instancing("", 0));
    for (int link = 1; link <= length; ++link) {
        rig.folder.write(std::to_string(link) + ".scene",
                         instancing(std::to_string(link - 1) + ".scene", count));
    }

    CHECK_THROWS_AS(rig.load_file(rig.folder.path(std::to_string(length) + ".scene")), Failure);
    CHECK(rig.take_codes() == "SCN041");
}

TEST_CASE("an instance's camera draws only where the outer scene has none") {
    Rig rig;
    rig.folder.write("part.scene", R"({"nodes": [{"name": "Inner", "components": {"Eye": {}}}]})");
    rig.load_nodes(R"({"instance": "part.scene"}, {"name": "Outer", "components": {"Eye": {}}})");
    std::vector<uint64_t> cameras;
    rig.on_extract = [&](std::string_view, const sconce_extraction& extraction) {
        cameras.push_back(extraction.camera.id);
        return SCONCE_OK;
    };

    check(rig.draw());
    check(rig.set(rig.node("Outer"), "Eye.flag", "false"));
    check(rig.draw());
    CHECK(cameras == std::vector{rig.node("Outer").id, rig.node("Inner").id});
}
