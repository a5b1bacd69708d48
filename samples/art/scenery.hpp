/// Plants, and what is far away. The wide pictures tile across.
#pragma once

#include "painting.hpp"

namespace sconce::art {

Surface paint_grass(vec2 point);
Surface paint_ivy(vec2 point);
Surface paint_mushrooms(vec2 point);
Surface paint_moon(vec2 point);
Surface paint_mountains(vec2 point);
Surface paint_town(vec2 point);
/// All round a hall with tall windows at dusk, for metal to reflect.
Surface paint_hall(vec2 point);

} // namespace sconce::art
