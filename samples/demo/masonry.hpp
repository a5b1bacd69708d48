#pragma once

#include "painting.hpp"

namespace sconce::demo {

Surface paint_wall(vec2 point);
Surface paint_floor(vec2 point);
Surface paint_pillar(vec2 point);
Surface paint_arch(vec2 point);
Surface paint_pedestal(vec2 point);

} // namespace sconce::demo
