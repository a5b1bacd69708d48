#include "platform.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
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

/// Returns an error's number, or 0.
int spawn_self(pid_t& child, std::vector<std::string> arguments, int output) {
    arguments.insert(arguments.begin(), "sconce");
    std::vector<char*> pointers(arguments.size() + 1);
    for (size_t index = 0; index < arguments.size(); ++index) {
        pointers[index] = arguments[index].data();
    }

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    const int error =
        posix_spawn(&child, "/proc/self/exe", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/// Waits a moment for bytes, and returns whether any came. Stops watching at the pipe's end.
bool read_some(pollfd& pipe, std::string& bytes) {
    char buffer[4096];
    if (poll(&pipe, 1, 10) <= 0) {
        return false;
    }
    const ssize_t count = ::read(pipe.fd, buffer, sizeof buffer);
    if (count <= 0) {
        pipe.fd = -1;
        return false;
    }
    bytes.append(buffer, count);
    return true;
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

ChildEnd run_self(std::vector<std::string> arguments, const std::function<bool()>& give_up) {
    int ends[2] = {-1, -1};
    pid_t child = 0;
    const int error =
        pipe2(ends, O_CLOEXEC) != 0 ? errno : spawn_self(child, std::move(arguments), ends[1]);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw std::system_error(error, std::generic_category(), "a child process cannot start");
    }

    ChildEnd end;
    pollfd pipe{.fd = ends[0], .events = POLLIN};
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        read_some(pipe, end.output);
        if (!end.given_up && give_up()) {
            end.given_up = true;
            kill(child, SIGKILL);
        }
    }
    while (read_some(pipe, end.output)) {
    }
    close(ends[0]);

    if (WIFSIGNALED(status)) {
        end.signal = strsignal(WTERMSIG(status));
    } else {
        end.exit_code = WEXITSTATUS(status);
    }
    return end;
}

} // namespace sconce::launcher
