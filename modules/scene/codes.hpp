#pragma once

#include <sconce/diagnostics.h>

namespace sconce::scene {

extern const sconce_codes codes;

} // namespace sconce::scene
