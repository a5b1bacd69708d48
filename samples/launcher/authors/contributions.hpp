#pragma once

#include <sconce/cpp/context.hpp>

namespace sconce::launcher {

/// Reports, at `origin`, each contributed table that lacks what its header requires. Its reader
/// would pass over it in silence, or call a null function.
void check_contributions(Context context, const Origin& origin);

} // namespace sconce::launcher
