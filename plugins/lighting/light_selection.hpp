/// Which lights a view keeps.
#pragma once

#include "light_tiles.hpp"

#include <sconce/draw_queue.h>
#include <sconce/lights2d.h>

namespace sconce::lighting {

struct SeenLight {
    const sconce_light2d* light = nullptr;
    ScreenCircle circle;
    double influence = 0;
};

/// Puts in `out` the lights that shine into the viewport, in the order given. Past `budget`,
/// priority, then influence, then the id decide. Returns how many were left out for that.
size_t select_lights(std::span<const sconce_light2d> lights, const sconce_open_view& view,
                     size_t budget, std::vector<SeenLight>& out);

} // namespace sconce::lighting
