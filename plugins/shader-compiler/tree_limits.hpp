/// Limits on a parsed shader, past which a few lines would take the later passes, or the driver,
/// any amount of time, memory or stack.
#pragma once

#include "listing.hpp"

class TIntermNode;

namespace sconce::shader_compiler {

/// Refuses deep nesting and huge variables.
void check_tree_size(TIntermNode& root, const Listing& listing);

/// Refuses calls that nest too deeply, or multiply. The tree is linked, so it has no recursion.
void check_calls(TIntermNode& root, const Listing& listing);

} // namespace sconce::shader_compiler
