/// The platformer's hero, who faces right.
#pragma once

#include "painting.hpp"

namespace sconce::art {

constexpr int runner_side = 112;

/// Two rows of six frames: eight that run, two that stand, a jump and a fall.
Surface paint_runner(vec2 point);
/// One frame, in mid-stride.
Surface paint_runner_alone(vec2 point);

} // namespace sconce::art
