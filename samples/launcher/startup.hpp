#pragma once

#include "command_line.hpp"

#include <memory>

namespace sconce::launcher {

using OwnedContext = std::unique_ptr<sconce_context, decltype(&sconce_destroy)>;

/// Null, after a diagnostic, where there is not enough memory.
OwnedContext start_plugins(const GlobalOptions& globals, sconce_sink sink, void* sink_user);

/// A `sconce_sink` for a start whose faults are of no interest.
inline void ignore_diagnostic(void* /*user*/, const sconce_diagnostic* /*diagnostic*/) {}

/// All that were found, loaded or not.
std::vector<const sconce_plugin_info*> plugins_of(Context context);

} // namespace sconce::launcher
