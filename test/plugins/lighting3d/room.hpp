#pragma once

#include "../render3d/space.hpp"

#include <sconce/lights3d.h>

#include <numbers>

namespace sconce::test {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr int side = 64;
inline constexpr const char* chalk = R"("Metallic": 0, "Roughness": 1)";

/// A floor at y = 0 in the dark, seen from above: 8 units across, with +X right and +Z down.
class Room : public Space {
public:
    explicit Room(uint32_t api = SCONCE_API_GL, uint32_t flags = 0) : Space(api, flags) {
        environment = {};
        camera = {.flags = SCONCE_CAMERA_3D | SCONCE_CAMERA_ALIASED,
                  .eye = {0, 20, 0},
                  .forward = {0, -1, 0},
                  .orthographic_height = 8};
    }

    sconce_status try_draw() {
        view.begin(camera);
        submit(view, things);
        check(table.configure(table.self, view, &lighting));
        const sconce_status status =
            table.submit(table.self, view, lights.data(), lights.size(), sizeof lights[0]);
        view.end();
        stats = view.stats();
        return status;
    }

    Picture draw() {
        check(try_draw());
        return picture_of(view);
    }

    /// A caster that faces +Y.
    sconce_mesh_instance& add_roof(sconce_mesh mesh, const sconce_material& look, float height) {
        return things.emplace_back(
            sconce_mesh_instance{.mesh = mesh,
                                 .world = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, height, 0, 1},
                                 .material_count = 1,
                                 .materials = &look});
    }

    const sconce_lights3d& table = service<sconce_lights3d>();
    const sconce_material& matte = pbr(chalk);
    const sconce_mesh cube = load("builtin:Cube");
    const sconce_mesh plane = load("builtin:Plane");
    const View view = renderer.create_view({side, side});
    std::vector<sconce_mesh_instance> things{placed(plane, matte, {}, {40, 1, 40})};
    std::vector<sconce_light3d> lights;
    sconce_lighting3d lighting;
};

inline double floor_at(const Picture& picture, float x, float z) {
    return picture.linear(static_cast<int>((x + 4) * side / 8),
                          static_cast<int>((z + 4) * side / 8));
}

inline int brightest(const Picture& picture, int first_column = 0) {
    int most = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = first_column; x < picture.width; ++x) {
            most = std::max(most, picture.at(x, y)[0]);
        }
    }
    return most;
}

inline sconce_light3d point_at(Vec3 place) {
    return {.flags = SCONCE_LIGHT3D_SHADOWS, .position = {place[0], place[1], place[2]}};
}

inline sconce_light3d spot_at(Vec3 place, Vec3 direction, float degrees) {
    sconce_light3d light = point_at(place);
    light.kind = SCONCE_LIGHT3D_SPOT;
    std::copy(direction.begin(), direction.end(), light.direction);
    light.inner_degrees = 0.9F * degrees;
    light.outer_degrees = degrees;
    return light;
}

inline sconce_light3d sun_toward(Vec3 direction) {
    sconce_light3d light = spot_at({}, direction, 25);
    light.kind = SCONCE_LIGHT3D_SUN;
    return light;
}

inline Vec3 anywhere(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach),
            random.between(-reach, reach)};
}

} // namespace sconce::test
