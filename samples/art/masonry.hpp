#pragma once

#include "painting.hpp"

namespace sconce::art {

constexpr vec3 mortar(0.20, 0.19, 0.19);
constexpr vec3 granite(0.52, 0.52, 0.55);
constexpr vec3 sandstone(0.66, 0.61, 0.54);

/// Lays a weathered block. `own`, from 0 to 1, sets it apart from its neighbours.
void add_stone(Surface& surface, vec2 point, float inside, vec3 color, float own, float base = 0);
/// Courses of blocks of uneven length, which repeat every eight courses and four blocks.
Surface courses(vec2 point, vec2 block);

Surface paint_wall(vec2 point);
/// The same at half the size.
Surface paint_small_wall(vec2 point);
Surface paint_floor(vec2 point);
Surface paint_pillar(vec2 point);
Surface paint_arch(vec2 point);
Surface paint_pedestal(vec2 point);

} // namespace sconce::art
