// What an editor asks of a scene.
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/light_reports.h>
#include <sconce/scene_trees.h>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

template <class Item>
std::vector<Item> items_in(const std::string& bytes) {
    std::vector<Item> items(bytes.size() / sizeof(Item));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(items.data()));
    return items;
}

struct Editor : Stage {
    void load(const std::string& nodes) {
        const std::string path = folder.write("a.scene", R"({"nodes": [)" + nodes + "]}");
        scene = own(scenes, scenes.load, scenes.destroy, path.c_str());
    }

    [[nodiscard]] sconce_node node(const char* reference) const {
        sconce_node found{};
        check(trees.find(trees.self, scene, reference, &found));
        return found;
    }

    [[nodiscard]] std::string pick(std::array<float, 4> area) const {
        std::string bytes;
        trees.pick(trees.self, scene, area.data(), 1, append_to(bytes));
        std::string names;
        for (const sconce_node each : items_in<sconce_node>(bytes)) {
            sconce_node_info info;
            check(trees.describe(trees.self, each, &info));
            names += info.name;
        }
        return names;
    }

    Rgba draw(const sconce_scene_look& look, const sconce_camera& camera = {}) const {
        check(trees.draw(trees.self, scene, view, &camera, &look));
        std::array<uint8_t, size_t{8} * 8 * 4> bytes{};
        check(views.read(views.self, view, bytes.data(), bytes.size()));
        return {bytes[0], bytes[1], bytes[2], bytes[3]};
    }

    Scratch folder;
    const sconce_scenes& scenes = service<sconce_scenes>();
    const sconce_scene_trees& trees = service<sconce_scene_trees>();
    const sconce_views& views = service<sconce_views>();
    Owned<sconce_scene> scene;
    Owned<sconce_view> view = own(views, views.create, views.destroy, 8U, 8U);
};

} // namespace

TEST_CASE_METHOD(Editor, "a node's pointer counts only what its own file has") {
    folder.write("part.scene", R"({"nodes": [{"name": "Inner"}]})");
    load(R"({}, {"instance": "part.scene", "children": [{}, {"name": "Own"}]})");

    std::string pointer;
    CHECK(trees.pointer(trees.self, node("Inner"), append_to(pointer)) == SCONCE_NOT_FOUND);
    check(trees.pointer(trees.self, node("Own"), append_to(pointer)));
    CHECK(pointer == "/nodes/1/children/1");

    sconce_node found{};
    check(trees.node_at(trees.self, scene, pointer.c_str(), &found));
    CHECK(found.id == node("Own").id);
    for (const char* wrong : {"", "/nodes/2", "/nodes/", "/nodes/1/name", "/nodes/1/children/2"}) {
        CHECK(trees.node_at(trees.self, scene, wrong, &found) == SCONCE_NOT_FOUND);
    }
}

TEST_CASE_METHOD(Editor, "a click finds what shows there, from the top down") {
    folder.write("corner.png", Picture::drawn(2, 2, [](int x, int y) {
                                   return x == 0 && y == 0 ? red : Rgba{};
                               }).png());
    load(R"({"name": "A", "components": {"Sprite": {"texture": "corner.png", "size": [2, 2],
                                                    "flipX": true, "order": 1}}},
            {"name": "B", "rotation": 1.5708, "components": {"Sprite": {"size": [8, 2]}}},
            {"name": "C", "components": {"Mesh2D": {"positions": [0, 0, 3, 0, 0, 3]}}},
            {"name": "D", "layers": 2, "components": {"Sprite": {"size": [9, 9]}}})");

    CHECK(pick({0.5F, 0.5F, 0.5F, 0.5F}) == "ACB");
    CHECK(pick({-0.5F, 0.5F, -0.5F, 0.5F}) == "B");
    CHECK(pick({0.5F, 3.5F, 0.5F, 3.5F}) == "B");
    CHECK(pick({2, 2, 2, 2}).empty());
    CHECK(pick({-2, -2, 3.5F, 3.5F}) == "AC");
}

TEST_CASE_METHOD(Editor, "a camera from outside borrows an environment, and shows a preview") {
    load(R"({"name": "Eye", "components": {"Camera2D": {}}},
            {"name": "Other", "components": {"Camera2D": {"active": false}}},
            {"components": {"Sprite": {"material": "builtin:Lit"}}},
            {"components": {"LightingEnvironment2D": {"ambient": "#ff0000"}}},
            {"components": {"LightingEnvironment2D": {"ambient": "#00ff00", "camera": "Eye"}}},
            {"name": "Blue", "components": {"LightingEnvironment2D": {"ambient": "#0000ff", "camera": "Other"}}})");
    const sconce_scene_look chosen{
        .camera = node("Eye"), .alone = node("Blue"), .component = "LightingEnvironment2D"};

    CHECK(draw({}) == red);
    CHECK(draw({.camera = node("Eye")}) == green);
    CHECK(draw(chosen) == blue);

    std::string refusal;
    const auto preview = [&](const char* property, const char* value) {
        return trees.preview(trees.self, node("Blue"), property, value, append_to(refusal));
    };
    CHECK(preview("LightingEnvironment2D.exposure", "-1") != SCONCE_OK);
    CHECK_THAT(refusal, Catch::Contains("exposure"));
    check(preview("LightingEnvironment2D.ambient", R"("#ffff00")"));
    CHECK(draw(chosen) == yellow);

    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Editor, "each light in view has its fate reported") {
    const bool spatial = GENERATE(false, true);
    load(R"({"components": {"LightingEnvironment2D": {"maxLights": 2, "shadowBudget": 1},
                            "Environment3D": {"shadowFaces": 6}}},
            {"position": [1, 0], "components": {"Light2D": {"shadows": true, "priority": 2},
                                                "Lights": [{"shadows": true, "intensity": 9}]}},
            {"position": [2, 0], "components": {"Light2D": {"shadows": true, "priority": 1},
                                                "Lights": [{"shadows": true}]}},
            {"position": [3, 0], "components": {"Light2D": {"priority": 1}, "Lights": [{}]}},
            {"position": [4, 0], "components": {"Light2D": {}}},
            {"position": [900, 0], "components": {"Light2D": {}}})");

    context().each<sconce_light_reports>(
        [&](const auto& reports) { check(reports.watch(reports.self, view)); });
    draw({}, {.flags = spatial ? SCONCE_CAMERA_3D : 0});
    std::string bytes;
    context().each<sconce_light_reports>(
        [&](const auto& reports) { check(reports.list(reports.self, view, append_to(bytes))); });

    std::vector<std::array<uint32_t, 3>> fates;
    for (const auto& report : items_in<sconce_light_report>(bytes)) {
        fates.push_back(
            {static_cast<uint32_t>(report.position[0]), report.fate, report.shadow_faces});
    }
    std::vector<std::array<uint32_t, 3>> expected{{1, SCONCE_LIGHT_SHINES, spatial ? 6U : 1U},
                                                  {2, SCONCE_LIGHT_SHADOW_OMITTED, 0},
                                                  {3, SCONCE_LIGHT_SHINES, 0},
                                                  {4, SCONCE_LIGHT_EXCLUDED, 0}};
    expected.resize(spatial ? 3 : 4);
    CHECK(fates == expected);
    take();
}
