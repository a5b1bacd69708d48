/// Things of iron and wood.
#pragma once

#include "painting.hpp"

namespace sconce::art {

/// Lays a lit lantern that is 44 texels wide and 70 high, times `size`.
void add_lantern(Surface& surface, vec2 point, float size, float base = 0);

Surface paint_lamp(vec2 point);
/// It hangs from a chain.
Surface paint_lantern(vec2 point);
Surface paint_crate(vec2 point);
Surface paint_lift(vec2 point);
/// For nine-slice borders of 28 texels, behind a HUD's text.
Surface paint_panel(vec2 point);

} // namespace sconce::art
