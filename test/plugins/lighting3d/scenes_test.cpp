#include "../render3d/space.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/lights3d.h>

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

/// A dark floor from above, 8 units across, and a node "Lamp" 2 units over it.
std::string room_with(const std::string& components, const std::string& environment = {}) {
    return R"({"format": 1, "nodes": [
        {"position": [0, 1, 0], "components": {"Camera3D": {"lookAt": [0, 0, 0], "orthographicHeight": 8}}},
        {"components": {"Environment3D": {)" +
           environment + R"(}}},
        {"scale": [9, 1, 9], "components": {"MeshRenderer": {"mesh": "builtin:Plane",
            "materials": [{"shader": "builtin:PBR", "parameters": {"Metallic": 0}}]}}},
        {"name": "Lamp", "position": [0, 2, 0], "components": {)" +
           components + "}}]}";
}

class Set : public Space {
public:
    explicit Set(const std::string& text = room_with({}))
        : scene(renderer.load_scene(files.write("room.scene", text).c_str())) {}

    [[nodiscard]] sconce_status set(const std::string& name, const std::string& fields) const {
        return lights.set(lights.self, lamp, name.c_str(), fields.c_str());
    }
    [[nodiscard]] Json list() const { return Json::parse(scene.get(lamp, "Lights"), {}, "TEST"); }

    Picture draw() {
        scene.draw(view);
        stats = view.stats();
        return picture_of(view);
    }

    const sconce_lights3d& lights = service<sconce_lights3d>();
    const Scene scene;
    const sconce_node lamp = scene.find("Lamp");
    const View view = renderer.create_view({33, 33});
};

} // namespace

TEST_CASE("setting a light by name makes or updates it, and removing says if it was there") {
    Set set;
    check(set.set("torch", R"({"range": 4})"));
    CHECK(set.draw().linear(16, 16) == Approx(0.25).epsilon(0.05));
    check(set.set("torch", R"({"intensity": 2})"));
    CHECK(set.draw().linear(16, 16) == Approx(0.5).epsilon(0.05));
    CHECK(set.list().items().size() == 1);

    const Scene copy = set.scene.copy();
    for (const uint32_t expected : {1, 0}) {
        uint32_t existed = 2;
        check(set.lights.remove(set.lights.self, set.lamp, "torch", &existed));
        CHECK(existed == expected);
    }
    CHECK(set.draw().linear(16, 16) == 0);
    copy.draw(set.view);
    CHECK(set.view.stats().lights == 1);
    CHECK(set.take_codes().empty());
}

TEST_CASE("each invalid field is refused with its range, and the old light stays") {
    Set set;
    check(set.set("torch", R"({"kind": "spot", "direction": [0, -1, 0], "shadows": true})"));
    const Picture before = set.draw();
    const std::string written = set.list().dump();

    const std::pair<const char*, const char*> cases[] = {
        {R"({"kind": "sun"})", "spot"},
        {R"({"position": [1, 2]})", "3 numbers"},
        {R"({"direction": [0, 0, 0]})", "not all 0"},
        {R"({"color": [1.5, 0, 0]})", "from 0 to 1"},
        {R"({"intensity": -1})", "from 0 to 10,000"},
        {R"({"intensity": 10001})", "from 0 to 10,000"},
        {R"({"range": 0.04})", "from 0.05 to 10,000"},
        {R"({"range": 2, "innerDegrees": 26})", "from 0 to 'outerDegrees'"},
        {R"({"outerDegrees": 90})", "from 0.5 to 85"},
        {R"({"innerDegrees": 0, "outerDegrees": 0.4})", "from 0.5 to 85"},
        {R"({"shadows": 1})", "true or false"},
        {R"({"name": "other"})", "another name"},
    };
    for (const auto& [fields, range] : cases) {
        CAPTURE(fields);
        CHECK(set.set("torch", fields) == SCONCE_INVALID);
        const Problem problem = set.take_one();
        CHECK(problem.code == "LGT020");
        CHECK_THAT(problem.message + problem.fix, Catch::Contains(range));
    }
    for (const size_t length : {0, 65}) {
        CHECK(set.set(std::string(length, 'x'), "{}") == SCONCE_INVALID);
        CHECK_THAT(set.take_one().message, Catch::Contains("from 1 to 64 bytes"));
    }
    CHECK(set.list().dump() == written);
    CHECK(difference(set.draw(), before) == 0);
    CHECK(set.stats.caster_draws == 0);

    for (int count = 1; count < 16; ++count) {
        check(set.set(std::to_string(count), "{}"));
    }
    CHECK(set.set("one more", "{}") == SCONCE_INVALID);
    CHECK_THAT(set.take_one().message, Catch::Contains("0 to 16"));
}

TEST_CASE("a file's faulty lights are reported at their lines, left out, and saved as they were") {
    Set set(room_with(R"("Lights": [{"name": "a"},
        {"name": "b", "range": 0}, {"name": "a"}, {"name": "off", "enabled": false}])"));
    const std::vector<Problem> problems = set.take();
    REQUIRE(problems.size() == 2);
    CHECK(problems[0].origin.line == 7);
    CHECK_THAT(problems[1].message, Catch::Contains("name 'a'"));
    set.draw();
    CHECK(set.stats.lights == 1);

    set.scene.save(set.files.path("saved.scene").c_str());
    const Scene saved = set.renderer.load_scene(set.files.path("saved.scene").c_str());
    CHECK(saved.get(saved.find("Lamp"), "Lights") == set.list().dump());
    CHECK(set.list().items().size() == 4);
}

TEST_CASE("a file's faulty lights do not stand in the way of edits to the others") {
    Set set(room_with(R"("Lights": [{"name": "b", "range": 0}, {"name": "a"}, {"name": "a"}, 7])"));
    CHECK(set.take().size() == 3);

    check(set.set("a", R"({"range": 4})"));
    check(set.lights.set_headlights(set.lights.self, set.lamp, 0));
    CHECK(set.draw().linear(16, 16) == Approx(0.25).epsilon(0.05));
    CHECK(set.list().items().size() == 6);
    CHECK(set.take_codes().empty());

    CHECK(set.set("b", R"({"range": -1})") == SCONCE_INVALID);
    CHECK(set.take_codes() == "LGT020");
    check(set.set("b", R"({"range": 4})"));
    CHECK(set.draw().linear(16, 16) == Approx(0.5).epsilon(0.05));
}

TEST_CASE("a scene with lights of its own has no studio, unless it asks for it") {
    const std::string component =
        GENERATE(R"("Lights": [{"range": 4}])", R"("Sun": {"intensity": 0.25})");
    std::string text = room_with(component);
    const std::string_view environment = R"("Environment3D": {})";
    Set set(text.erase(text.find(environment), environment.size()));
    CHECK(set.draw().linear(16, 16) == Approx(0.25).epsilon(0.05));

    set.scene.set(set.lamp, "Environment3D", R"({"studio": true})");
    CHECK(set.draw().linear(16, 16) > 0.75);

    for (const char* name : {"Environment3D", "Lights", "Sun"}) {
        set.scene.set(set.lamp, name, "null");
    }
    CHECK(set.draw().linear(16, 16) > 0.5);
}

TEST_CASE("a light's place follows its node's scale, and its direction and range do not") {
    Set set(room_with(
        R"("Lights": [{"kind": "spot", "position": [0.25, 0, 0], "direction": [-1, 0, -1], "innerDegrees": 3, "outerDegrees": 5, "range": 4}])"));
    set.scene.set_pose(set.lamp, {{0, 2, 0}, {-0.70710678F, 0, 0, 0.70710678F}, {8, 3, 0.5F}});
    const double fade = 1 - std::sqrt(8) / 4;
    CHECK(set.draw().linear(16, 16) == Approx(fade * fade * std::sqrt(0.5)).epsilon(0.06));
}

TEST_CASE("a Sun and a model's light shine, within the environment's budget") {
    Set sunny(room_with(R"("Sun": {"intensity": 0.5, "shadows": true})", R"("shadowFaces": 0)"));
    CHECK(sunny.draw().linear(16, 16) == Approx(0.5).epsilon(0.05));

    check(sunny.set("torch", R"({"shadows": true})"));
    sunny.draw();
    CHECK(sunny.stats.shadows_omitted == 1);

    sunny.scene.set(sunny.lamp, "Sun", "null");
    sunny.scene.set(sunny.lamp, "PunctualLight", R"({"intensity": 6.2832})");
    CHECK(sunny.draw().linear(16, 16) == Approx(0.5).epsilon(0.05));
}

TEST_CASE("headlights sit ahead of the mesh, and keep their tuning as they are switched") {
    Set set(room_with(R"("MeshRenderer": {"mesh": "builtin:Cube"})"));
    check(set.lights.set_headlights(set.lights.self, set.lamp, 0));
    set.draw();
    CHECK(set.stats.lights == 0);

    check(set.set("headlight_left", R"({"direction": [0, -1, -1]})"));
    check(set.lights.set_headlights(set.lights.self, set.lamp, 1));
    CHECK(set.draw().linear(15, 6) > 0.5);
    CHECK(set.stats.shadow_lights == 2);

    const Json list = set.list();
    CHECK(list.items().at(0).at("direction").dump() == Json::array({0, -1, -1}).dump());
    CHECK(list.items().at(1).at("range").real() == 30);
    Vec3 place{};
    list.items().at(1).at("position").reals(place);
    CHECK(place[0] > 0);
    CHECK(place[2] == Approx(-0.52));
}

TEST_CASE("the headlights of a node with no mesh sit ahead of the meshes below it") {
    Set set;
    set.scene.set_pose(set.lamp, {{5, 2, 0}, {0, 0.70710678F, 0, 0.70710678F}, {2, 2, 2}});
    const sconce_node body = set.scene.add("Body", set.lamp);
    for (const float z : {-2.0F, 2.0F}) {
        const sconce_node part = set.scene.add("Part", body);
        set.scene.set(part, "MeshRenderer", R"({"mesh": "builtin:Cube"})");
        set.scene.set_pose(part, {.position = {0, 1, z}});
    }
    set.scene.set(set.scene.add("Bystander"), "MeshRenderer", R"({"mesh": "builtin:Cube"})");
    check(set.lights.set_headlights(set.lights.self, set.lamp, 1));

    Vec3 place{};
    set.list().items().at(0).at("position").reals(place);
    CHECK(place[0] == Approx(-0.3).margin(1e-4));
    CHECK(place[1] == Approx(1));
    CHECK(place[2] == Approx(-2.6));
}

TEST_CASE("a record carries lights to another context, and no other version is taken") {
    Set sender(room_with(
        R"("Lights": [{"color": "#80ff40", "range": 5}, {"name": "b", "kind": "spot"}])"));
    std::string record;
    check(sender.lights.write_record(sender.lights.self, sender.lamp, append_to(record)));

    Set receiver(room_with(R"("Lights": [{"name": "old"}])"));
    const auto apply = [&](const std::string& bytes) {
        return receiver.lights.apply_record(receiver.lights.self, receiver.lamp, bytes.data(),
                                            bytes.size());
    };
    check(apply(record));
    CHECK(difference(sender.draw(), receiver.draw()) == 0);

    for (const std::string& bad :
         {std::string(R"({"version": 2, "lights": []})"), record.substr(0, 30), std::string("[]"),
          std::string(70000, ' ')}) {
        CHECK(apply(bad) != SCONCE_OK);
        CHECK(receiver.take_codes() == "LGT021");
    }
    CHECK(receiver.list().dump() == sender.list().dump());
}

TEST_CASE("without the plugin, a scene with lights is drawn in its environment") {
    Space space(SCONCE_API_GL, 0, {.without = {"lighting3d"}});
    const std::string text = room_with(R"("Lights": [{}])", R"("ambient": [0.25, 0.25, 0.25])");
    const Picture picture = space.render_scene({8, 8}, space.files.write("room.scene", text));
    CHECK(picture.linear(4, 4) == Approx(0.25).epsilon(0.03));
    CHECK(space.take_codes() == "SCN004");
}

} // namespace sconce::test
