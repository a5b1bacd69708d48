/// Which lights a camera keeps.
#pragma once

#include <sconce/draw_queue.h>
#include <sconce/light_reports.h>
#include <sconce/lights3d.h>

#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace sconce::lighting3d {

inline glm::vec3 vector_of(const float* lanes) {
    return {lanes[0], lanes[1], lanes[2]};
}

inline bool has_perspective(const sconce_open_space& camera) {
    return camera.projection[15] == 0;
}

inline constexpr uint32_t cascade_count = 4;

/// A light that shines for a camera.
struct SeenLight {
    const sconce_light3d* given = nullptr;
    glm::vec3 offset{0}; ///< From the eye.
    glm::vec3 axis{0};   ///< Of length 1.
    glm::vec3 light{0};  ///< What a white surface shows, before the falloff.
    float range = 0;
    glm::vec3 center{0}; ///< Of a sphere around all that it lights, as an offset.
    float radius = 0;
    float rank = 0;
    uint32_t face_count = 0;

    [[nodiscard]] bool is_sun() const { return given->kind == SCONCE_LIGHT3D_SUN; }
    [[nodiscard]] bool is_point() const { return given->kind == SCONCE_LIGHT3D_POINT; }
    [[nodiscard]] bool is_physical() const { return (given->flags & SCONCE_LIGHT3D_PHYSICAL) != 0; }
};

struct LeftOut {
    uint32_t lights = 0;  ///< Past `SCONCE_MAX_LIGHTS3D`.
    uint32_t shadows = 0; ///< Points and spots whose faces do not fit.
    uint32_t suns = 0;    ///< With shadows, after the one that has the cascades.
};

/// Fills `out` with the valid `lights` that reach the picture and fit the budgets, in their order.
/// The higher rank wins, and then the earlier.
LeftOut select_lights(std::span<const sconce_light3d> lights, const sconce_open_space& space,
                      uint32_t face_budget, std::vector<SeenLight>& out);

/// Adds what became of each light that reaches the picture, given those that were `kept`.
void report_lights(std::span<const sconce_light3d> lights, const sconce_open_space& space,
                   std::span<const SeenLight> kept, const sconce_lighting3d& lighting,
                   std::vector<sconce_light_report>& out);

} // namespace sconce::lighting3d
