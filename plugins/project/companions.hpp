/// The files that must move with an asset, because it finds them in a way that no move mends: a
/// texture by its own name, and a model or a shader by a path in its text.
#pragma once

#include "inventory.hpp"
#include "relinking.hpp"

namespace sconce::project {

/// `move`, and then those of its companions. Fails where a file would still lose another.
/// `inventory` is of an import that has just run.
Moves with_companions(Context context, const Folder& folder, const Inventory& inventory,
                      const Move& move);

} // namespace sconce::project
