#include "puppet.hpp"
#include "support/allocations.hpp"

#include <thread>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

std::string puppet(const std::string& name, const std::string& animator) {
    return R"({"name": ")" + name +
           R"(", "instance": "puppet.gltf#hierarchy", "components": {"Animator": )" + animator +
           "}},";
}

Matrix world_of(const Theatre& theatre, const Scene& scene, const char* node) {
    return theatre.space.world_matrix(scene.find(node)).value_or(Matrix{});
}

std::vector<float> place_of(const Theatre& theatre, const Scene& scene,
                            const char* node = "Slider") {
    const Matrix world = world_of(theatre, scene, node);
    return {world[12], world[13], world[14]};
}

std::vector<float> bounds_of(const Theatre& theatre, const Scene& scene, const char* node) {
    return listed(theatre.space.slots(scene, scene.find(node)).at(0).bounds);
}

} // namespace

TEST_CASE("step, linear and cubic keys give the values that are worked out from glTF's formulas") {
    // The cubic is 4 (3t^2 - 2t^3) + 2 * 3 (t^3 - 2t^2 + t) + 2 * -1 (t^3 - t^2), with t = time
    // / 2.
    const auto [animator, time, x, y] = GENERATE(table<std::string, double, float, float>({
        {R"({})", 0.5, 0, 0},
        {R"({"clip": "Linear"})", 1.5, 1, 0},
        {R"({"clip": "Linear"})", 3.5, 4, 1},
        {R"({"clip": "Linear"})", 4002, 2, 0},
        {R"({"clip": "Linear", "loop": false})", 6, 4, 2},
        {R"({"clip": "Linear", "time": 1, "speed": 2})", 0.75, 3, 0},
        {R"({"clip": "Linear", "time": 2, "speed": 0})", 99, 2, 0},
        {R"({"clip": "Linear", "speed": -1})", 0.5, 4, 1},
        {R"({"clip": "Step"})", 2.999, 0, 0},
        {R"({"clip": 1})", 3, 4, 0},
        {R"({"clip": "Cubic"})", 0.5, 1.5625F, 0},
        {R"({"clip": "Cubic"})", 1, 3, 0},
        {R"({"clip": "Cubic", "loop": false})", 5, 4, 0},
    }));
    CAPTURE(animator, time);
    Theatre theatre;
    const Scene scene = theatre.load(puppet("A", animator));

    scene.set_time(time);

    CHECK_THAT(place_of(theatre, scene), near({x, y, 0}));
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a rotation turns evenly, and the shorter way round") {
    Theatre theatre;
    const Scene scene = theatre.load(puppet("A", R"({"clip": "Turn"})"));

    scene.set_time(0.5);

    // A quarter of 90 degrees, at a scale of 1.5.
    const Matrix world = world_of(theatre, scene, "Slider");
    CHECK_THAT(listed(std::span(world).first(3)), near({1.38582F, 0.57403F, 0}));
}

TEST_CASE("a skin follows its joints and not its own node, in pictures and in bounds") {
    Theatre theatre;
    const Scene scene =
        theatre.load(front_camera + puppet("A", R"({"clip": "Bend", "loop": false})"));
    CHECK_THAT(bounds_of(theatre, scene, "Skin"), near({0, 0, -1, 1, 1, -1}));
    CHECK(seen_at(theatre.shoot(scene), 0.1, 2.1) == black);

    // The tip is at (0, 3) and has turned a quarter, so the top corners are (0, 3) and (0, 4).
    scene.set_time(2);
    CHECK_THAT(bounds_of(theatre, scene, "Skin"), near({0, 0, -1, 1, 4, -1}));
    CHECK(seen_at(theatre.shoot(scene), 0.1, 2.1) == green);

    scene.set(scene.find("A"), "scale", "[-1, 1, 1]");
    CHECK(seen_at(theatre.shoot(scene), -0.1, 2.1) == green);
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("morph weights come from the clip, and otherwise from the node") {
    Theatre theatre;
    const Scene scene = theatre.load(front_camera + puppet("A", R"({"clip": "Swell"})"));

    scene.set_time(1.5);
    CHECK_THAT(bounds_of(theatre, scene, "Blob"), near({0, 0, -2, 1.75F, 1.75F, -2}));
    CHECK(seen_at(theatre.shoot(scene), 1.4, 1.4) == blue);

    scene.set(scene.find("A"), "Animator", "null");
    CHECK_THAT(bounds_of(theatre, scene, "Blob"), near({0, 0, -2, 1.25F, 1, -2}));
    CHECK(seen_at(theatre.shoot(scene), 1.4, 1.4) == black);
}

TEST_CASE("two instances of a model, and a copy of their scene, play apart") {
    Theatre theatre;
    const Scene scene =
        theatre.load(puppet("A", R"({"clip": "Linear"})") + puppet("B", R"({"clip": "Swell"})") +
                     puppet("C", R"({"clip": "Bend", "loop": false, "speed": 9})"));
    const Scene copy = scene.copy();

    scene.set_time(1.5);
    copy.set_time(2.5);

    CHECK_THAT(place_of(theatre, scene, "A/Slider"), near({1, 0, 0}));
    CHECK_THAT(place_of(theatre, copy, "A/Slider"), near({3, 0, 0}));
    CHECK_THAT(place_of(theatre, scene, "B/Slider"), near({0, 0, 0}));
    CHECK(bounds_of(theatre, scene, "A/Blob")[3] == Approx(1.25));
    CHECK(bounds_of(theatre, scene, "B/Blob")[3] == Approx(1.75));
    CHECK(bounds_of(theatre, scene, "B/Skin")[4] == Approx(1));
    CHECK(bounds_of(theatre, scene, "C/Skin")[4] == Approx(4));
}

TEST_CASE("another clip puts back what the last one moved, and no pose is an edit") {
    Theatre theatre;
    const Scene scene = theatre.load(puppet("A", R"({"clip": "Linear"})"));
    scene.set_time(2);
    REQUIRE_THAT(place_of(theatre, scene), near({2, 0, 0}));

    scene.set(scene.find("A"), "Animator.clip", R"("Swell")");
    CHECK_THAT(place_of(theatre, scene), near({0, 0, 0}));

    scene.save(theatre.folder.path("saved.scene").c_str());
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a clip, a model or a joint that is missing is reported once, and the rest draws") {
    const auto [node, code, words] = GENERATE(table<std::string, std::string, std::string>({
        {puppet("A", R"({"clip": "Bent"})"), "MDL042", "Did you mean 'Bend'?"},
        {R"({"name": "A", "components": {"Animator": {}}}, {"instance": "puppet.gltf#hierarchy"})",
         "MDL043", "#hierarchy"},
        {R"({"name": "A", "components": {"MeshRenderer": {"mesh": "puppet.gltf#mesh/Square", "joints": ["Knee"]}}})",
         "MDL040", "'Knee'"},
    }));
    Theatre theatre;
    const Scene scene = theatre.load(front_camera + "\n" + node);

    CHECK(seen_at(theatre.shoot(scene), 0.5, 0.5) == red);
    CHECK(seen_at(theatre.shoot(scene), 0.5, 0.5) == red);

    const Problem problem = theatre.take_one();
    CHECK(problem.code == code);
    CHECK_THAT(problem.message + problem.fix, Contains(words));
    CHECK(problem.origin.file == theatre.folder.path("main.scene"));
    CHECK(problem.origin.line == 3);
    CHECK(problem.origin.node == "A");
}

TEST_CASE("an Animator follows its model when that is exported again") {
    using namespace std::chrono_literals;
    Theatre theatre;
    const Scene scene = theatre.load(puppet("A", "{}"));
    scene.set_time(2);
    REQUIRE(place_of(theatre, scene)[0] == Approx(2));

    write_puppet(theatre.folder, "puppet", 10);
    for (int attempt = 0; attempt < 500 && place_of(theatre, scene)[0] < 3; ++attempt) {
        std::this_thread::sleep_for(10ms);
        theatre.renderer.reload();
    }

    CHECK(place_of(theatre, scene)[0] == Approx(5));
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a frame that plays skins and morphs, with overrides, allocates nothing") {
    Theatre theatre;
    const Scene scene = theatre.load(
        front_camera + puppet("A", R"({"clip": "Bend"})") + puppet("B", R"({"clip": "Swell"})") +
        R"({"components": {"MeshRenderer": {"mesh": "builtin:Cube"}, "Environment3D": {"studio": true},
                                        "MaterialOverride": {"BaseColor": "#ff8000"}}})");
    const auto draw = [&](std::initializer_list<double> times) {
        for (const double time : times) {
            scene.set_time(time);
            scene.draw(theatre.view);
        }
    };
    draw({0.1, 0.2, 0.3, 0.4});

    const size_t before = allocations();
    draw({0.5, 1, 1.5, 2.5});
    const size_t after = allocations();
    CHECK(after == before);
}
