#include "platform.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace sconce::launcher {
namespace {

std::atomic<bool> stop;

/// A copy that child processes do not get.
int private_copy(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copy < 0) {
        throw std::system_error(errno, std::generic_category(), "a standard stream is unusable");
    }
    return copy;
}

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

std::FILE* reserve_standard_output() {
    std::FILE* reserved = fdopen(private_copy(STDOUT_FILENO), "w");
    if (reserved == nullptr || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        throw std::system_error(errno, std::generic_category(), "a standard stream is unusable");
    }
    return reserved;
}

bool write_whole(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

ReservedInput::ReservedInput() : _descriptor(private_copy(STDIN_FILENO)) {
    const int empty = open("/dev/null", O_RDONLY);
    dup2(empty, STDIN_FILENO);
    close(empty);
}

ReservedInput::~ReservedInput() {
    close(_descriptor);
}

std::optional<size_t> ReservedInput::read(std::span<char> buffer) const {
    pollfd wait{.fd = _descriptor, .events = POLLIN};
    if (poll(&wait, 1, 100) <= 0) {
        return 0;
    }

    const ssize_t count = ::read(_descriptor, buffer.data(), buffer.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) {
        return 0;
    }
    return count > 0 ? std::optional<size_t>(count) : std::nullopt;
}

void set_variable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 1);
}

} // namespace sconce::launcher
