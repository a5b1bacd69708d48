/// The child's half of `plugin validate`.
#pragma once

#include "command_line.hpp"

#include <functional>

namespace sconce::launcher {

/// As the first argument, has the launcher try the plugin of the last `--plugin-path`.
inline constexpr const char* trial_option = "--try-plugin";
inline constexpr const char* last_step = "the process was ending";

/// Starts and stops the plugin in several ways. As it goes, it writes JSON objects to standard
/// output, one to a line: a diagnostic, a "step" that is about to be taken, or the "plugin" that
/// has loaded. `offer_commands` reports each contributed command that cannot be offered.
void try_plugin(const GlobalOptions& globals, const std::function<void(Context)>& offer_commands);

} // namespace sconce::launcher
