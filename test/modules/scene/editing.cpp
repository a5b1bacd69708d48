#include "rig.hpp"

#include "support/picture.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

TEST_CASE("a node is found by id, by path, or by a name that only it has") {
    Rig rig;
    rig.load_nodes(
        R"({"name": "Car", "children": [{"name": "Wheel", "id": "w1"}, {"name": "Door"}]},
                      {"name": "Bus", "children": [{"name": "Wheel"}]})");
    sconce_node found{};

    CHECK(rig.node("w1").id == rig.node("Car/Wheel").id);
    CHECK(rig.node("Bus/Wheel").id != rig.node("Car/Wheel").id);
    CHECK(rig.node("Door").id == rig.node("Car/Door").id);

    CHECK(rig.scenes.find_node(rig.scenes.self, rig.scene, "Wheel", &found) == SCONCE_INVALID);
    CHECK_THAT(rig.test.take_one().message, Contains("more than one"));
    CHECK(rig.scenes.find_node(rig.scenes.self, rig.scene, "Dor", &found) == SCONCE_NOT_FOUND);
    CHECK_THAT(rig.test.take_one().fix, Contains("'Door'"));

    const sconce_node kept = rig.node("Bus/Wheel");
    check(rig.scenes.remove_node(rig.scenes.self, rig.node("Car")));
    CHECK(rig.node("Wheel").id == kept.id);
}

TEST_CASE("a property gives what was set, or its default") {
    const Rig rig;
    const sconce_node node = rig.add("A");
    CHECK(rig.get(node, "Marker") == "null");

    check(rig.set(node, "Marker", R"({"tint": "#ff8000"})"));
    check(rig.set(node, "Marker.range", "0.1"));
    check(rig.set(node, "position", "[1, 2, 3]"));
    check(rig.set(node, "rotation", "0.5"));

    CHECK(rig.get(node, "Marker") == R"({"tint": "#ff8000", "range": 0.1})");
    CHECK(rig.get(node, "Marker.range") == "0.1");
    CHECK(rig.get(node, "Marker.mode") == R"("fast")");
    CHECK(rig.get(node, "Marker.mask") == "4294967295");
    CHECK(rig.get(node, "Marker.extent") == "[1, 2]");
    CHECK(rig.get(node, "Marker.texture") == "null");
    CHECK(rig.get(node, "position") == "[1, 2, 3]");
    CHECK(rig.get(node, "rotation") == "0.5");
    CHECK(rig.get(node, "scale") == "[1, 1]");
    CHECK(rig.get(node, "layers") == "1");
    CHECK(rig.get(node, "enabled") == "true");
}

TEST_CASE("a bad path or value fails, says why, and changes nothing") {
    const auto [property, json, code] = GENERATE(table<const char*, std::string, std::string>(
        {{"position", "[1, true]", "SCN002"},
         {"position", "[1, 2", "SCN002"},
         {"rotation", "[0, 0, 0, 0]", "SCN002"},
         {"Marker.range", "-1", "SCN002"},
         {"Marker.extent", "[1, 1e39]", "SCN002"},
         {"Marker.target", R"("Nobody")", "SCN005"},
         {"Marker.texture", R"("gone.png")", "AST001"},
         {"Marker", R"({"range": 9, "height": 0})", "SCN002"},
         {"Marker", "3", "SCN002"},
         {"Marker.rang", "1", "SCN006"},
         {"Badge.range", "1", "SCN006"},
         {"Markr", "{}", "SCN006"},
         {"position.x", "1", "SCN006"},
         {"", "1", "SCN006"}}));
    CAPTURE(property, json);
    Rig rig;
    rig.load_nodes(R"({"name": "A", "position": [7, 8], "components": {"Marker": {"range": 2}}})");
    const std::string before = rig.save();

    CHECK(rig.set(rig.node("A"), property, json) != SCONCE_OK);

    CHECK(rig.take_codes() == code);
    CHECK(rig.save() == before);
    REQUIRE(rig.drawn() == "A");
    CHECK(rig.seen.at("A").data.range == 2);
    CHECK(rig.seen.at("A").world[4] == 7);
}

TEST_CASE("each kind of change shows in the next frame") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {}}},
                      {"name": "B", "components": {"Marker": {}}})");
    const sconce_node a = rig.node("A");
    REQUIRE(rig.drawn() == "A B");

    check(rig.set(a, "Marker.range", "9"));
    check(rig.set(a, "layers", "6"));
    rig.draw();
    CHECK(rig.seen.at("A").data.range == 9);
    CHECK(rig.seen.at("A").layers == 6);

    check(rig.set(a, "Marker.order", "1"));
    CHECK(rig.drawn() == "B A");

    check(rig.set(rig.add("C", a), "Badge", "{}"));
    CHECK(rig.drawn() == "A/C B A");

    check(rig.set(a, "enabled", "false"));
    CHECK(rig.drawn() == "B");

    check(rig.set(a, "enabled", "true"));
    check(rig.set(a, "Marker", "null"));
    CHECK(rig.drawn() == "A/C B");

    check(rig.scenes.remove_node(rig.scenes.self, a));
    CHECK(rig.drawn() == "B");
}

TEST_CASE("what was in error is drawn once each of its faults is mended") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "scale": 2,
                       "components": {"Marker": {"range": 0, "height": 0, "mode": 1}}})");
    const sconce_node node = rig.node("A");
    rig.test.take();

    for (const auto& [property, json] : {std::pair{"Marker.range", "1"},
                                         {"Marker.mode", "null"},
                                         {"scale", "[2, 2]"},
                                         {"Marker.height", "1"}}) {
        CHECK(rig.drawn().empty());
        CHECK(rig.set(node, property, json) == SCONCE_OK);
    }
    CHECK(rig.drawn() == "A");
}

TEST_CASE("a texture is loaded from beside the scene, and released with its last user") {
    Rig rig;
    const auto& textures = rig.test.service<sconce_textures>();
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {"texture": "late.png"}}})");
    rig.folder.write("late.png", Picture::filled(3, 2, {9, 9, 9, 255}).png());
    uint32_t width = 0;
    uint32_t height = 0;

    check(rig.set(rig.node("A"), "Marker.texture", R"("late.png")"));
    REQUIRE(rig.drawn() == "A");
    const sconce_texture texture = rig.seen.at("A").data.texture;
    check(textures.pixel_size(textures.self, texture, &width, &height));
    CHECK(width == 3);

    check(rig.set(rig.node("A"), "Marker.texture", "null"));
    CHECK(textures.pixel_size(textures.self, texture, &width, &height) == SCONCE_STALE);
    rig.test.take();
}

TEST_CASE("a component whose target is removed is left out, and reported once") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {"target": "Car/Wheel"}}},
                      {"name": "Car", "children": [{"name": "Wheel"}]})");
    REQUIRE(rig.drawn() == "A");

    check(rig.scenes.remove_node(rig.scenes.self, rig.node("Car")));
    CHECK(rig.drawn().empty());
    CHECK(rig.drawn().empty());
    CHECK(rig.take_codes() == "SCN005");

    check(rig.set(rig.node("A"), "Marker.target", R"("")"));
    CHECK(rig.drawn() == "A");
}

TEST_CASE("poses are read with a stride, and one bad pose or handle sets none") {
    struct Body {
        sconce_pose pose;
        double mass = 0;
    };
    Rig rig;
    const sconce_node nodes[] = {rig.add("A"), rig.add("B")};
    Body bodies[] = {{{.position = {1, 2, 0}}}, {{.position = {3, 4, 0}}}};
    const auto set_poses = [&] {
        return rig.scenes.set_poses(rig.scenes.self, nodes, &bodies[0].pose, 2, sizeof(Body));
    };

    REQUIRE(set_poses() == SCONCE_OK);
    CHECK(rig.get(nodes[1], "position") == "[3, 4]");

    bodies[0].pose.position[0] = 9;
    bodies[1].pose.scale[0] = NAN;
    CHECK(set_poses() == SCONCE_INVALID);
    check(rig.scenes.remove_node(rig.scenes.self, nodes[1]));
    CHECK(set_poses() == SCONCE_STALE);

    CHECK(rig.get(nodes[0], "position") == "[1, 2]");
    CHECK(rig.take_codes() == "SCN002 PLG011");
}

TEST_CASE("nodes of a destroyed scene are stale, and those of another scene are refused") {
    Rig rig;
    const sconce_node old = rig.add("Old");
    sconce_node added{};

    const auto other = own(rig.scenes, rig.scenes.create, rig.scenes.destroy);
    CHECK(rig.scenes.add_node(rig.scenes.self, other, old, "New", &added) == SCONCE_INVALID);

    rig.scene = {};
    CHECK(rig.set(old, "layers", "2") == SCONCE_STALE);
    CHECK(rig.take_codes() == "PLG010 PLG011");
}

TEST_CASE("a component that no system takes can be visited") {
    static constexpr uint32_t nothing = 0;
    static constexpr sconce_component tag{.data_size = 4, .name = "Tag", .defaults = &nothing};
    Rig rig;
    rig.test.context().contribute(tag);
    rig.load_nodes(R"({"position": [1, 0], "components": {"Tag": {}, "Eye": {}}},
                      {"position": [2, 0], "enabled": false, "components": {"Tag": {}}},
                      {"position": [3, 0], "components": {"Marker": {}, "Tag": {}}})");

    std::vector<float> places;
    const auto collect = [](void* with, const sconce_extraction* found) -> sconce_status {
        for (const sconce_instance& instance : std::span(found->instances, found->count)) {
            static_cast<std::vector<float>*>(with)->push_back(instance.world[4]);
        }
        return SCONCE_OK;
    };
    check(rig.scenes.visit(rig.scenes.self, rig.scene, "Tag", collect, &places));

    CHECK(places == std::vector<float>{1, 3});
}
