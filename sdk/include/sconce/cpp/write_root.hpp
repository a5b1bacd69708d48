/// The one folder that a process may write in, as `sconce mcp` sets it.
#pragma once

#include <string>

namespace sconce {

/// It is in the environment so that it holds for every plugin, and for child processes.
inline constexpr const char* write_root_variable = "SCONCE_WRITE_ROOT";

/// False where the variable is set and `path` leads out of that folder, by symbolic links too. The
/// path need not exist.
bool may_write(const std::string& path);
/// Fails for such a path, with the given code. The SDK's own writes all call this.
void check_write_root(const std::string& path, const char* code);

} // namespace sconce
