/// Which lights a view keeps.
#pragma once

#include "geometry.hpp"
#include "light_tiles.hpp"

#include <sconce/draw_queue.h>
#include <sconce/light_reports.h>
#include <sconce/lights2d.h>

namespace sconce::lighting {

constexpr bool has_shadows(const sconce_light2d& light) {
    return (light.flags & SCONCE_LIGHT2D_SHADOWS) != 0;
}

struct SeenLight {
    const sconce_light2d* light = nullptr;
    ScreenCircle circle; ///< Around all that it lights.
    double influence = 0;
};

struct Budget {
    size_t lights = 0;
    size_t shadows = 0;
    Box unknown_casters; ///< No light with shadows may reach into this.
};

/// How many lights in view were left out, by the reason.
struct LeftOut {
    size_t lights = 0;
    size_t shadows = 0;
    size_t near_unknown_casters = 0;
};

/// Puts in `out` the lights that shine into the viewport, in the order given. Past a budget,
/// priority, then influence, then the id decide.
LeftOut select_lights(std::span<const sconce_light2d> lights, const sconce_open_view& view,
                      const Budget& budget, std::vector<SeenLight>& out);

/// Adds what `select_lights` makes of each light in view.
void report_lights(std::span<const sconce_light2d> lights, const sconce_open_view& view,
                   const Budget& budget, uint32_t shadow_resolution,
                   std::vector<sconce_light_report>& out);

} // namespace sconce::lighting
