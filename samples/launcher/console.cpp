#include "console.hpp"

#include "platform.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace sconce::launcher {

void Console::receive(void* user, const sconce_diagnostic* diagnostic) {
    auto& console = *static_cast<Console*>(user);
    if (diagnostic->severity != SCONCE_CLEARED) {
        console.hide_progress();
        sconce_print(nullptr, diagnostic);
    }
    console._findings->add(*diagnostic);
}

void Console::print(std::string_view text) {
    if (!_json) {
        hide_progress();
        write_out(text);
    }
}

void Console::show_progress(uint32_t done, uint32_t total) {
    if (total == 0 || Clock::now() < _next_progress || !standard_error_is_terminal()) {
        return;
    }
    _next_progress = Clock::now() + std::chrono::milliseconds(100);

    const uint64_t percent = uint64_t{100} * done / total;
    std::fputs(fmt::format("\r{} of {} ({}%)\033[K", done, total, percent).c_str(), stderr);
    _progress_shown = true;
}

void Console::hide_progress() {
    if (std::exchange(_progress_shown, false)) {
        std::fputs("\r\033[K", stderr);
    }
}

bool Console::cancelled() const {
    return stop_requested();
}

void Console::finish(const Json& result) {
    hide_progress();
    if (_json) {
        write_out(_own.report_with(result).dump() + '\n');
    }
}

std::FILE* Console::hand_over_output() {
    return std::exchange(_output, nullptr);
}

void Console::write_out(std::string_view text) {
    if (_output == nullptr || write_whole(_output, text)) {
        return;
    }
    _output = nullptr;

    // A reader that has seen enough, such as `head`, is no failure.
    if (errno != EPIPE) {
        const std::string message =
            "standard output cannot be written: " + std::generic_category().message(errno);
        const sconce_diagnostic diagnostic{
            .code = "PLG024", .message = message.c_str(), .fix = "Check where it leads."};
        receive(this, &diagnostic);
    }
}

} // namespace sconce::launcher
