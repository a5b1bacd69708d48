/// Patterns.
#pragma once

#include "painting.hpp"

namespace sconce::art {

/// A sun in a stone tile. Its colour has little of its shape.
Surface paint_carving(vec2 point);
/// A band that tiles across.
Surface paint_enamel(vec2 point);
/// A white disc, to be tinted.
Surface paint_pane(vec2 point);

} // namespace sconce::art
