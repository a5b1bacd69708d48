#pragma once

#include "painting.hpp"

namespace sconce::demo {

Surface paint_sconce(vec2 point);
Surface paint_flame(vec2 point);
Surface paint_banner(vec2 point);
Surface paint_barrel(vec2 point);
Surface paint_gems(vec2 point);
Surface paint_orb(vec2 point);

/// A white blur, to be tinted as a halo or as a shadow.
Surface paint_haze(vec2 point);

} // namespace sconce::demo
