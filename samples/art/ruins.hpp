/// The platformer's stonework.
#pragma once

#include "painting.hpp"

namespace sconce::art {

/// For nine-slice borders of 32, 40, 32 and 0 texels. What lies within them tiles.
Surface paint_platform(vec2 point);
/// One bay of a wall, with a window.
Surface paint_arcade(vec2 point);
Surface paint_ledge(vec2 point);
Surface paint_gate(vec2 point);

} // namespace sconce::art
