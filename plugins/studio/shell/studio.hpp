#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/context.hpp>

namespace sconce::studio {

struct StudioOptions {
    std::string project; ///< Empty shows the start screen.
    std::string probe;
    uint64_t frames = 0; ///< If not 0, it draws this many once the project is open, and ends.
};

/// Opens the window, and returns how many frames it had drawn when it was closed. The problems that
/// stand then are reported to `context`.
uint64_t run_studio(Context context, const sconce_invocation& invocation,
                    const StudioOptions& options);

} // namespace sconce::studio
