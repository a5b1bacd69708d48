/// The list in which the detected roles are reviewed, or a model's material is chosen.
#pragma once

#include "wizard/draft.hpp"

namespace sconce::studio::wizard {

/// These return whether the draft was changed.
bool review_maps(Draft& draft);
bool choose_material(Draft& draft);

} // namespace sconce::studio::wizard
