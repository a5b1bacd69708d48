#pragma once

#include "painting.hpp"

namespace sconce::art {

constexpr vec3 iron(0.27, 0.27, 0.30);
constexpr vec3 gold(0.90, 0.70, 0.30);

/// Lays a hammered shape whose edge is rounded over `radius`.
void add_metal(Surface& surface, vec2 point, float inside, vec3 color, float radius,
               float base = 0);

Surface paint_sconce(vec2 point);
Surface paint_flame(vec2 point);
Surface paint_banner(vec2 point);
Surface paint_barrel(vec2 point);
Surface paint_gems(vec2 point);
Surface paint_orb(vec2 point);

/// A white blur, to be tinted as a halo or as a shadow.
Surface paint_haze(vec2 point);

} // namespace sconce::art
