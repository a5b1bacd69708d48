// 3D cameras: their edges, viewports and projections.
#include "space.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

TEST_CASE("an edge is as bright as it is covered, however bright the surface") {
    Space space(GENERATE(from_range(apis)));
    const Material effect = space.shader("#pragma domain post\n#pragma needs hdr\n"
                                         "void fragment() { sconce_out = sconce_sample(); }");
    const sconce_mesh square = space.create();
    const sconce_material& glowing = space.flat("[100, 100, 100]");
    const int path = GENERATE(0, 1, 2);
    const bool clear = GENERATE(false, true);
    space.camera.clear[3] = clear ? 0 : 1;

    // Its right edge halves column 8.
    const Picture picture = space.render({16, 16}, space.camera, [&](const View& view) {
        view.set_output({.tone_map = SCONCE_TONE_MAP_NEUTRAL,
                         .mode = path == 1 ? uint32_t{SCONCE_MODE_HDR} : SCONCE_MODE_AUTO});
        if (path == 2) {
            view.add_effect(effect);
        }
        space.submit(view, {placed(square, glowing, {0.0625F - 1, 0, 0})});
    });

    CHECK(space.stats.hdr_cameras == (path > 0 ? 1 : 0));
    CHECK(picture.at(7, 8) == white);
    CHECK(difference(picture.at(8, 8),
                     clear ? Rgba{255, 255, 255, 128} : Rgba{188, 188, 188, 255}) <= 2);
    CHECK(picture.at(9, 8) == (clear ? Rgba{} : black));
}

TEST_CASE("cameras share a picture: 3D in a viewport, 3D over that, and 2D over all") {
    Space space;
    space.output.mode = GENERATE(SCONCE_MODE_AUTO, SCONCE_MODE_HDR);
    const sconce_mesh square = space.create();
    const View view = space.renderer.create_view({32, 16});
    const auto draw = [&](sconce_camera camera, const char* color, float scale) {
        camera.flags |= GENERATE(0U, SCONCE_CAMERA_ALIASED);
        view.begin(camera);
        view.set_output(space.output);
        view.draw({.width = 2, .height = 2, .tint = {1, 1, 0, 1}});
        space.submit(view, {placed(square, space.flat(color), {}, {scale, scale, 1})});
        view.end();
    };

    sconce_camera right = square_camera;
    right.viewport[0] = right.viewport[2] = 0.5F;
    right.clear[2] = 1;
    draw(right, "[1, 0, 0]", 0.75F);
    right.flags |= SCONCE_CAMERA_SAME_FRAME | SCONCE_CAMERA_NO_CLEAR;
    draw(right, "[0, 1, 0]", 0.25F);
    draw({.flags = SCONCE_CAMERA_SAME_FRAME | SCONCE_CAMERA_NO_CLEAR, .zoom = 1}, "[1, 1, 1]", 9);

    const Picture picture = picture_of(view);
    CHECK(picture.at(4, 8) == Rgba{});
    CHECK(picture.at(16, 8) == yellow);
    CHECK(picture.at(17, 8) == blue);
    CHECK(picture.at(19, 8) == red);
    CHECK(picture.at(24, 8) == green);
}

TEST_CASE("a point is drawn where it is projected, and the ray through there meets it") {
    Space space;
    const sconce_views& views = space.service<sconce_views>();
    const Vec3 point{1000.4F, 0.3F, -0.2F};
    const sconce_camera camera{.flags = SCONCE_CAMERA_3D,
                               .viewport = {0.25F, 0, 0.75F, 1},
                               .eye = {1002, 1, 3},
                               .forward = {-2, -1, -3},
                               .orthographic_height = GENERATE(0.0F, 3.0F)};
    const View view = space.renderer.create_view({64, 48});
    view.begin(camera);
    space.submit(view, {placed(space.load("builtin:Sphere"), space.flat("[1, 0, 0]"), point,
                               {0.25F, 0.25F, 0.25F})});
    view.end();

    Vec3 screen = point;
    Vec3 origin{};
    Vec3 direction{};
    check(views.project(views.self, view, screen.data()));
    check(views.to_ray(views.self, view, screen.data(), origin.data(), direction.data()));

    CHECK(picture_of(view).at(static_cast<int>(screen[0]), static_cast<int>(screen[1])) == red);
    CHECK(screen[2] == Approx((3.2 + 0.7 + 9.6) / std::sqrt(14)).margin(1e-3));
    const float distance =
        std::hypot(point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]);
    for (size_t axis = 0; axis < 3; ++axis) {
        CHECK(origin[axis] + distance * direction[axis] ==
              Approx(point[axis]).epsilon(0).margin(1e-3));
    }
}

TEST_CASE("a camera that can see nothing is refused") {
    Space space;
    const View view = space.renderer.create_view({4, 4});
    sconce_camera camera =
        GENERATE(sconce_camera{.forward = {0, 0, 0}}, sconce_camera{.fov = 4},
                 sconce_camera{.near_plane = 0}, sconce_camera{.far_plane = 0.01F});
    camera.flags = SCONCE_CAMERA_3D;

    CHECK_THROWS(view.begin(camera));
    CHECK(space.take_codes() == "GPU021");
}
