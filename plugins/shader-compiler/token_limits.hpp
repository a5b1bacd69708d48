#pragma once

#include "listing.hpp"

namespace sconce::shader_compiler {

/// Fails where a statement is so long, or macros grow so far, that glslang would run out of stack
/// or memory. It does not follow `#if` or `##`: of a macro's definitions, it takes the longest.
void check_token_limits(const Listing& listing);

} // namespace sconce::shader_compiler
