#pragma once

#include "cache.hpp"
#include "crew.hpp"
#include "kitchen.hpp"

namespace sconce::project {

/// What the steps of an import share.
struct Workshop {
    Context context;
    Captures& captures;
    const Folder& folder;
    Inventory& inventory;
    Cache& cache;
    const Kitchen& kitchen;
    Crew& crew;
};

} // namespace sconce::project
