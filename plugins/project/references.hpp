/// Following what artifacts refer to.
#pragma once

#include "kitchen.hpp"

namespace sconce::project {

/// The file that a missing one may stand for, or empty; by `with_kind` of the missing one's path.
using NearMisses = std::map<std::string, std::string>;

/// Why a use would fail in a pack, if it would. A source that has failed is left to say so itself.
/// Calls share `near_misses` while the inventory stays the same.
std::optional<Problem> judge_use(const Folder& folder, const Inventory& inventory,
                                 const Kitchen& kitchen, const Use& use, NearMisses& near_misses);

/// `[{id, path, kind, dependencies}]`, for each asset and then its sub-assets.
Json list_assets(const Inventory& inventory);

} // namespace sconce::project
