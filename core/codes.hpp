#pragma once

#include <sconce/diagnostics.h>

namespace sconce::core {

extern const sconce_codes codes;

} // namespace sconce::core
