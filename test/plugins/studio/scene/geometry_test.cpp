// The arithmetic of the scene view's camera, handles and markers.
#include "scene/handles.hpp"
#include "scene/keys.hpp"
#include "scene/marker_index.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>
#include <glm/gtc/quaternion.hpp>

using namespace sconce::studio::scene;
using sconce::test::Random;

namespace {

Viewpoint any_view(Random& random, bool spatial) {
    return {.spatial = spatial,
            .size = {640, 400},
            .centre = {random.between(-2, 2), random.between(-2, 2)},
            .zoom = random.between(20, 60),
            .orbit = {.theta = random.between(0.3F, 1.2F),
                      .phi = random.between(0.5F, 1.2F),
                      .radius = 12}};
}

const Handle& find(const std::vector<Handle>& handles, Grip grip, size_t index = 0) {
    const auto found = std::find_if(handles.begin(), handles.end(), [&](const Handle& each) {
        return each.grip == grip && each.index == index;
    });
    REQUIRE(found != handles.end());
    return *found;
}

glm::dmat4 matrix_of(const sconce_pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    return glm::translate(glm::dmat4(1), {pose.position[0], pose.position[1], pose.position[2]}) *
           glm::mat4_cast(glm::dquat(w, x, y, z));
}

} // namespace

TEST_CASE("the editor's camera puts a point where the renderer does") {
    sconce::test::Stage stage;
    const auto& views = stage.service<sconce_views>();
    const auto target = sconce::own(views, views.create, views.destroy, 640U, 400U);
    Random random(1);
    for (int round = 0; round < 8; ++round) {
        const Viewpoint view = any_view(random, round % 2 == 1);
        const sconce_camera camera = view.camera({});
        sconce::check(views.begin(views.self, target, &camera));
        sconce::check(views.end(views.self, target));

        float point[] = {random.between(-3, 3), random.between(-3, 3),
                         view.spatial ? random.between(-3, 3) : 0};
        const Point world(point[0], point[1], point[2]);
        sconce::check((view.spatial ? views.project : views.to_screen)(views.self, target, point));
        CHECK(glm::distance(*view.project(world), {point[0], point[1]}) < 0.01);
        CHECK(glm::distance(*view.on_plane(*view.project(world), world, view.back()), world) <
              1e-6);
    }
}

TEST_CASE("an arrow follows the pointer along its axis alone, whatever the parent") {
    Random random(GENERATE(range(0U, 8U)));
    const Viewpoint view = any_view(random, random.below(2) == 1);
    const glm::dmat4 parent = glm::scale(
        glm::rotate(glm::dmat4(1), double{random.between(-3, 3)}, {0, 0, 1}), {-2, 0.5, 1});
    const sconce_pose pose{.position = {0.5F, 1, 0}};
    const glm::dmat4 world = parent * matrix_of(pose);
    std::vector<Handle> handles;
    add_transform_handles(view, Tool::move, world, 60, handles);

    const Handle& arrow = find(handles, Grip::move_along, 1);
    const Point pivot(world[3]);
    const Stroke stroke{*view.project(pivot + Point(0, 1, 0)),
                        *view.project(pivot + Point(0, 3, 0))};
    const Point after =
        (parent * matrix_of(moved(pose, parent, motion_of(view, arrow, world, stroke))))[3];

    CHECK(handle_at(handles, *arrow.knob + Pixel(2, 2), 8) == &arrow);
    CHECK(glm::distance(after, pivot + Point(0, 2, 0)) < 0.01);
}

TEST_CASE("a node turns with the pointer, in a mirror too") {
    const Viewpoint view{.size = {200, 200}};
    const glm::dmat4 parent = glm::scale(glm::dmat4(1), {GENERATE(1, -1), 1, 1});
    const Motion motion = motion_of(view, {Grip::turn, 2}, parent, {{160, 100}, {103, 40}, true});

    const glm::dmat4 after = parent * matrix_of(moved({}, parent, motion));
    CHECK(glm::distance(Point(after[1]), Point(-1, 0, 0)) < 1e-6);
}

TEST_CASE("a cone keeps its inner angle within its outer one, and that within its limit") {
    const Viewpoint view{.size = {200, 200}};
    const Beam spot{.range = 2,
                    .aimed = true,
                    .has_cone = true,
                    .inner = 0.5,
                    .outer = 1,
                    .least_outer = 0.01,
                    .most_outer = 1.5};
    const auto to = [&](Grip grip, double angle) {
        return dragged(view, spot, {grip},
                       {{}, *view.project({std::cos(angle), std::sin(angle), 0})});
    };

    CHECK(to(Grip::outer_cone, -0.8).outer == Approx(0.8).margin(0.002));
    CHECK(to(Grip::outer_cone, 0.3).inner == Approx(0.3).margin(0.002));
    CHECK(to(Grip::outer_cone, 3).outer == 1.5);
    CHECK(to(Grip::inner_cone, 1.2).inner == 1);
}

TEST_CASE("the markers in view are found without a look at most of the others") {
    Random random(5);
    std::vector<MarkerIndex::Ball> balls;
    for (size_t item = 0; item < 10000; ++item) {
        balls.push_back({{random.between(-300, 300), random.between(-300, 300), 0}, 0, item});
    }
    Viewpoint view = any_view(random, GENERATE(false, true));
    view.orbit.phi = 1.5;
    view.orbit.theta = 0.2;

    std::vector<size_t> expected;
    for (const MarkerIndex::Ball& ball : balls) {
        const Pixel at = view.project(ball.centre).value_or(Pixel(-1));
        if (at.x >= 0 && at.y >= 0 && at.x <= view.size.x && at.y <= view.size.y) {
            expected.push_back(ball.item);
        }
    }
    std::vector<size_t> found;
    const size_t tested = MarkerIndex(balls).find(view, 0, SIZE_MAX, found);
    std::sort(found.begin(), found.end());

    REQUIRE_FALSE(expected.empty());
    CHECK(found == expected);
    CHECK(tested < 150);
}

TEST_CASE("a pose's keys go along with the first, and other keys do not") {
    const auto carried = [](const char* property, const char* keys, const char* value) {
        const auto parsed = [](const char* text) {
            return sconce::Json::parse(text, {}, "SCN002");
        };
        return carried_keys(property, parsed(keys), parsed(value)).value_or("none").dump();
    };
    CHECK(carried("position", "[[0, [1, 1]], [2, [3, 1, 1]]]", "[0, 2]") ==
          "[[0, [0, 2]], [2, [2, 2, 1]]]");
    CHECK(carried("scale", "[[0, [0, 2]], [1, [1, 3]]]", "[1, 4]") == "[[0, [1, 4]], [1, [2, 6]]]");
    CHECK(carried("rotation", "[[0, 0], [1, 6]]", "0.5") == "[[0, 0.5], [1, 6.5]]");
    // Half a turn about X, after half a turn about Y, is half a turn about Z.
    CHECK(carried("rotation", "[[0, [0, 0, 0, 1]], [1, [0, 1, 0, 0]]]", "[1, 0, 0, 0]") ==
          "[[0, [1, 0, 0, 0]], [1, [0, 0, 1, 0]]]");

    CHECK(carried("rotation", "[[0, 0], [1, 6]]", "[1, 0, 0, 0]") == R"("none")");
    CHECK(carried("position", "[]", "[0, 2]") == R"("none")");
    CHECK(carried("Light2D.range", "[[0, 1], [1, 6]]", "2") == R"("none")");
}

TEST_CASE("a new node lands where it is dropped, from an eye on the ground too") {
    const double tilt = GENERATE(0.0, 1e-6, 1e-3, 0.5);
    const Viewpoint view{
        .spatial = true, .size = {800, 600}, .orbit = {.phi = std::acos(0.0) - tilt, .radius = 8}};
    const Pixel pixel(500, GENERATE(100, 301, 500));

    const std::optional<Pixel> seen = view.project(view.ground_at(pixel));

    CHECK(glm::distance(seen.value_or(Pixel(0)), pixel) < 0.01);
}
