/// Signals and the terminal.
#pragma once

namespace sconce::launcher {

/// From here on, the first Ctrl-C only asks to stop, and a closed pipe only fails a write.
void handle_signals();
bool stop_requested();

bool standard_error_is_terminal();

} // namespace sconce::launcher
