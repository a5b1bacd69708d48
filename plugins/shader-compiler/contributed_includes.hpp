#pragma once

#include "includes.hpp"

#include <sconce/cpp/context.hpp>

namespace sconce::shader_compiler {

/// What the context's plugins offer. Of two includes with one name, the later plugin's wins.
Includes contributed_includes(Context context);

} // namespace sconce::shader_compiler
