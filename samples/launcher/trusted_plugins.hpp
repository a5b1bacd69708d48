/// `--trust-project`: finding a project's plugins before the context that is to run them starts.
#pragma once

#include "command_line.hpp"

namespace sconce::launcher {

/// The path that says which project is meant: the first argument that the command may write to,
/// or else its first, or ".". So a copy from a stranger's project runs none of that one's code.
std::string subject_of(const Request& request);

/// The plugin folders in the `sconce.json` of the project that `path` lies in. Fails where there
/// is no project.
std::vector<std::string> plugin_folders_of(Context context, const std::string& path);

} // namespace sconce::launcher
