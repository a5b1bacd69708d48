#pragma once

#include <sconce/diagnostics.h>

#include <string>

namespace sconce::tools {

extern const sconce_codes codes;

/// Fails with `SCONCE_WRONG_USAGE`.
[[noreturn]] void wrong_usage(std::string message, std::string fix);

} // namespace sconce::tools
