#pragma once

#include "console.hpp"

#include <sconce/commands.h>

namespace sconce::launcher {

/// Runs a command with the console as its surroundings, and puts its result object into `result`.
/// Afterwards, a status that is not `SCONCE_OK` has an error diagnostic to explain it.
sconce_status invoke(Context context, const sconce_command& command, const std::string& arguments,
                     Console& console, Json& result);

} // namespace sconce::launcher
