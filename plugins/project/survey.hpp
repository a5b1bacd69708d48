/// Bringing the inventory up to date with `assets/`. It writes no .meta and cooks nothing.
#pragma once

#include "workshop.hpp"

namespace sconce::project {

struct Survey {
    std::vector<const Source*> changed; ///< New, or with other bytes.
    std::vector<Problem> problems;      ///< Those that belong to no source.
};

/// Reads only the files whose stamps have changed, or that `again` picks. Each asset then has an
/// id.
Survey survey(const Workshop& shop, const std::function<bool(const Source&)>& again);

/// Reads a source's .meta. [any thread]
void examine_meta(const Workshop& shop, Source& source);

} // namespace sconce::project
