#include "platform.hpp"

#include <atomic>
#include <csignal>

#include <unistd.h>

namespace sconce::launcher {
namespace {

std::atomic<bool> stop;

} // namespace

void handle_signals() {
    // A second signal ends the process, for a command that does not ask.
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { stop = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);

    std::signal(SIGPIPE, SIG_IGN);
}

bool stop_requested() {
    return stop;
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace sconce::launcher
