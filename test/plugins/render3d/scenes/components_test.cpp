#include "puppet.hpp"

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

const std::string square =
    R"({"name": "Square", "components": {"MeshRenderer": {"mesh": "puppet.gltf#mesh/Square"}}},)";

/// Emits red, and reflects nothing that shows without light.
const std::string glow =
    R"({"shader": "builtin:PBR", "parameters": {"BaseColor": "#000000", "Emissive": [1, 0, 0]}})";

std::string environment(const std::string& fields) {
    return R"({"name": "Sky", "components": {"Environment3D": )" + fields + "}},";
}

const std::string white_cube =
    R"({"components": {"MeshRenderer": {"mesh": "builtin:Cube", "materials": [
    {"shader": "builtin:PBR", "parameters": {"BaseColor": "#ffffff", "Metallic": 0, "Roughness": 1}}]}}},)";

} // namespace

TEST_CASE("a camera looks along its node's -Z, or at a point, with a vertical field of view") {
    const std::string aim = GENERATE(
        R"("rotation": [0, 1, 0, 1], "components": {"Camera3D": {"fovDegrees": 90}})",
        R"("scale": [3, 3, 3], "components": {"Camera3D": {"fovDegrees": 90, "lookAt": [0, 1, 0]}})");
    Theatre theatre;
    theatre.view.resize({64, 32});
    const Scene scene = theatre.load(
        R"({"position": [4, 0, 0], "children": [{"position": [0, 1, 0], )" + aim + "}]}");

    scene.draw(theatre.view);

    // From (4, 1, 0), -Z is to the right, and at a distance of 4 a unit is 4 pixels.
    CHECK_THAT(listed(theatre.space.project(theatre.view, {0, 2, -3})), near({44, 12, 4}));
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a camera's point to look at can be animated") {
    Theatre theatre;
    const Scene scene = theatre.load(R"({"name": "Eye", "components": {"Camera3D": {}}})");
    scene.animate(scene.find("Eye"),
                  R"({"property": "Camera3D.lookAt", "keys": [[0, [0, 0, -2]], [2, [4, 2, -2]]]})");

    scene.set_time(1);
    scene.draw(theatre.view);

    CHECK_THAT(listed(theatre.space.project(theatre.view, {2, 1, -2})), near({16, 16, 3}));
}

TEST_CASE("a bad value leaves its component out, and is reported by its field") {
    const auto [component, field] = GENERATE(table<std::string, std::string>({
        {R"("Camera3D": {"fovDegrees": 180})", "fovDegrees"},
        {R"("Camera3D": {"near": 0})", "near"},
        {R"("Camera3D": {"near": 5, "far": 5})", "far"},
        {R"("Camera3D": {"orthographicHeight": 0})", "orthographicHeight"},
        {R"("Camera3D": {"lookAt": [1, 2]})", "lookAt"},
        {R"("Camera3D": {"viewport": [0.5, 0, 1, 1]})", "viewport"},
        {R"("Environment3D": {"exposure": 0})", "exposure"},
        {R"("Environment3D": {"ambient": [-1, 0, 0]})", "ambient"},
        {R"("MeshRenderer": {"mesh": "builtin:Cube", "inverseBinds": [1]})", "inverseBinds"},
        {R"("MeshRenderer": {"mesh": "builtin:Cube", "materials": "builtin:Metal"})", "materials"},
    }));
    Theatre theatre;
    const Scene scene = theatre.load(front_camera + square + "\n" +
                                     R"({"name": "Bad", "components": {)" + component + "}}");

    const Problem problem = theatre.take_one();
    CHECK(problem.code == "SCN002");
    CHECK_THAT(problem.message, Contains(field));
    CHECK(problem.origin.line == 3);
    CHECK(problem.origin.node == "Bad");
    CHECK(seen_at(theatre.shoot(scene), 0.3, 0.3) == red);
}

TEST_CASE("a slot takes the material that is listed for it, or else the model's") {
    Theatre theatre;
    const Scene scene =
        theatre.load(front_camera + R"({"name": "All", "components": {"MeshRenderer":
        {"mesh": "puppet.gltf", "materials": [null, null, "puppet.gltf#material/Green"]}}})");

    // The blue square is a quarter wider than the two in front of it.
    const Picture picture = theatre.shoot(scene);
    CHECK(seen_at(picture, 0.5, 0.5) == red);
    CHECK(seen_at(picture, 1.1, 0.5) == green);

    scene.set(scene.find("All"), "MeshRenderer.materials", "[]");
    CHECK(seen_at(theatre.shoot(scene), 1.1, 0.5) == blue);
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a mesh that is missing is left out, and a material that is missing gives way") {
    Theatre theatre;
    const Scene scene = theatre.load(front_camera + R"(
        {"position": [-2, 0], "components": {"MeshRenderer": {"mesh": "gone.glb"}}},
        {"components": {"MeshRenderer": {"mesh": "puppet.gltf#mesh/Square", "materials": ["gone.material"]}}})");

    CHECK(theatre.take().size() == 2);
    CHECK(seen_at(theatre.shoot(scene), 0.5, 0.5) == red);
    CHECK(theatre.view.stats().meshes == 1);
}

TEST_CASE("overrides reach listed and generated materials, and break no batch") {
    Theatre theatre;
    const Scene scene = theatre.load(front_camera + environment("{}") + square + R"(
        {"name": "B", "position": [2, 0], "components": {"MeshRenderer": {"mesh": "puppet.gltf#mesh/Square"},
                                                         "MaterialOverride": {"BaseColor": "#ffff00"}}},
        {"position": [-2, 0], "components": {"MeshRenderer": {"mesh": "builtin:Cube", "materials": [)" +
                                     glow + R"(]},
                                             "MaterialOverride": {"Emissive": [0, 0, 1]}}})");

    const Picture picture = theatre.shoot(scene);
    CHECK(seen_at(picture, 0.5, 0.5) == red);
    CHECK(seen_at(picture, 2.5, 0.5) == yellow);
    CHECK(seen_at(picture, -2, 0) == blue);
    CHECK(theatre.view.stats().draw_calls == 2);

    scene.set_override(scene.find("Square"), "BaseColor", Color{0, 1, 0});
    scene.reset_override(scene.find("B"), "BaseColor");
    const Picture changed = theatre.shoot(scene);
    CHECK(seen_at(changed, 0.5, 0.5) == green);
    CHECK(seen_at(changed, 2.5, 0.5) == red);
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a save in another folder keeps meshes and lists of materials pointing at their files") {
    Theatre theatre;
    theatre.folder.write("glow.material", glow);
    theatre.folder.write("deeper/keep", "");
    const Scene scene =
        theatre.load(front_camera + environment("{}") + R"({"components": {"MeshRenderer":
        {"mesh": "puppet.gltf", "materials": [null, "puppet.gltf#material/Red", "glow.material"]}}})");

    const std::string path = theatre.folder.path("deeper/saved.scene");
    scene.save(path.c_str());

    CHECK(seen_at(theatre.shoot(theatre.space.load_scene(path.c_str())), 1.1, 0.5) == red);
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("an environment's ambient and exposure multiply, and a scene with none has the studio") {
    Theatre theatre;
    const auto brightness = [&](const std::string& nodes) {
        return theatre.shoot(theatre.load(front_camera + white_cube + nodes)).linear(16, 16);
    };

    CHECK(brightness(environment("{}")) == 0);
    CHECK(brightness(environment(R"({"ambient": [0.4, 0.4, 0.4]})")) == Approx(0.4).margin(0.03));
    CHECK(brightness(environment(R"({"ambient": [0.4, 0.4, 0.4], "exposure": 0.5})")) ==
          Approx(0.2).margin(0.02));
    CHECK(brightness("") > 0.1);
    CHECK(brightness("") == brightness(environment(R"({"studio": true})")));
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a map lights the scene, and shows behind it as a skybox") {
    Theatre theatre;
    theatre.folder.write("sky.png", Picture::filled(8, 4, green).png());
    const Scene scene = theatre.load(front_camera + white_cube +
                                     environment(R"({"map": "sky.png", "intensity": 0.5})"));
    const Picture plain = theatre.shoot(scene);
    CHECK(plain.linear(16, 16, 1) == Approx(0.5).margin(0.04));
    CHECK(plain.linear(16, 16, 0) == 0);
    CHECK(plain.at(1, 1) == black);

    scene.set(scene.find("Sky"), "Environment3D.skybox", "true");
    CHECK(theatre.shoot(scene).linear(1, 1, 1) == Approx(0.5).margin(0.01));
}

TEST_CASE("a camera takes the environment that names it, and a second for it is reported") {
    Theatre theatre;
    const Scene scene = theatre.load(
        front_camera + white_cube + environment(R"({"ambient": [0, 1, 0]})") +
        R"({"name": "Own", "components": {"Environment3D": {"ambient": [1, 0, 0], "camera": "Eye"}}})");
    CHECK(theatre.shoot(scene).linear(16, 16, 0) > 0.9);
    CHECK(theatre.take_codes().empty());

    scene.set(scene.find("Own"), "Environment3D.camera", R"("")");
    CHECK(theatre.shoot(scene).linear(16, 16, 1) > 0.9);
    const Problem problem = theatre.take_one();
    CHECK(problem.code == "MDL041");
    CHECK(problem.origin.node == "Own");
}

TEST_CASE("a 2D camera draws over a 3D one, and each has only its own things and environment") {
    const std::string over = GENERATE(R"("clear": null, "order": 1)", R"("overlay": true)");
    Theatre theatre;
    const Scene scene =
        theatre.load(R"({"components": {"Camera2D": {"zoom": 4, )" + over + "}}}," + front_camera +
                     square + environment(R"({"exposure": 0.5})") + R"(
        {"position": [1, 1], "components": {"Sprite": {"tint": "#00ff00"}, "LightingEnvironment2D": {}}})");

    const Picture picture = theatre.shoot(scene);

    CHECK(difference(seen_at(picture, 0.3, 0.3), {188, 0, 0, 255}) <= 1);
    CHECK(seen_at(picture, 0.8, 0.8) == green);
    CHECK(theatre.view.stats().sprites == 1);
    CHECK(theatre.view.stats().meshes == 1);
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a 3D camera runs its effects, and can draw into a texture") {
    Theatre theatre;
    theatre.folder.write(
        "swap.glsl",
        "#pragma domain post\nvoid fragment() { sconce_out = sconce_sample().grba; }\n");
    const Scene scene = theatre.load(square + R"(
        {"position": [0, 0, 10], "components": {"Camera3D": {"orthographicHeight": 8, "target": "feed"},
                                                "PostProcess": {"effects": [{"effect": "swap.glsl"}]}}},
        {"components": {"Camera2D": {}, "Sprite": {"texture": "feed", "size": [1, 1]}}})");

    CHECK(seen_at(theatre.shoot(scene), 0.5, 0.5) == green);
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a 3D scene with no camera is framed whole, at any scale") {
    const std::string scale = GENERATE("1e-4", "1", "1e5");
    Theatre theatre;
    const Scene scene =
        theatre.load(R"({"scale": [)" + scale + "," + scale + "," + scale +
                     R"(], "children": [{"position": [7, 0, 0], "children": [)" + square + "]}]}");

    const Picture picture = theatre.shoot(scene);

    CHECK(picture.at(16, 16) == red);
    for (int along = 0; along < 32; ++along) {
        CHECK(std::max({picture.at(along, 0), picture.at(along, 31), picture.at(0, along),
                        picture.at(31, along)}) == black);
    }
    CHECK(theatre.take_codes() == "SCN007");
}

TEST_CASE("a scene may still hold meshes when its context is destroyed") {
    TestContext context;
    const auto& scenes = context.service<sconce_scenes>();
    sconce_scene scene{};

    CHECK(scenes.parse(scenes.self,
                       R"({"nodes": [{"components": {"MeshRenderer": {"mesh": "builtin:Cube"}}}]})",
                       nullptr, &scene) == SCONCE_OK);
    CHECK(context.take_codes().empty());
}
