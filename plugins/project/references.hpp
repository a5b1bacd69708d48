/// Following what artifacts refer to.
#pragma once

#include "kitchen.hpp"

namespace sconce::project {

/// Why a use would fail in a pack, if it would. A source that has failed is left to say so itself.
std::optional<Problem> judge_use(const Folder& folder, const Inventory& inventory,
                                 const Kitchen& kitchen, const Use& use);

/// `[{id, path, kind, dependencies}]`, for each asset and then its sub-assets.
Json list_assets(const Inventory& inventory);

} // namespace sconce::project
