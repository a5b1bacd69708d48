#include "console.hpp"

#include "platform.hpp"

#include <sconce/commands.h>

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace sconce::launcher {
namespace {

Json text_or_null(const char* text) {
    return text != nullptr ? Json(text) : Json();
}

Json value_of(const sconce_diagnostic& diagnostic) {
    const sconce_origin& origin = diagnostic.origin;
    return Json::object({{"code", diagnostic.code},
                         {"severity", diagnostic.severity == SCONCE_ERROR ? "error" : "warning"},
                         {"message", diagnostic.message},
                         {"fix", diagnostic.fix},
                         {"file", text_or_null(origin.file)},
                         {"line", origin.file != nullptr && origin.line > 0 ? origin.line : Json()},
                         {"node", text_or_null(origin.node)}});
}

} // namespace

void Console::receive(void* user, const sconce_diagnostic* diagnostic) {
    auto& console = *static_cast<Console*>(user);
    const std::string key = diagnostic->key != nullptr ? diagnostic->key : "";
    if (diagnostic->severity == SCONCE_CLEARED) {
        console._unmended.erase(key);
        return;
    }

    console.hide_progress();
    sconce_print(nullptr, diagnostic);

    if (diagnostic->severity == SCONCE_ERROR && key.starts_with(SCONCE_MENDABLE_KEY)) {
        console._unmended.insert(key);
    } else if (diagnostic->severity == SCONCE_ERROR) {
        console._saw_error = true;
    }
    if (console._json) {
        console._diagnostics.push_back(value_of(*diagnostic));
    }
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

void Console::finish(const Json& result) {
    hide_progress();
    if (!_json) {
        return;
    }

    Json whole = Json::object({{"ok", !saw_error()}});
    whole.set("diagnostics", Json::array(std::exchange(_diagnostics, {})));
    for (const Json& member : result.members()) {
        if (whole.find(member.key()) == nullptr) {
            whole.set(member.key(), member);
        }
    }
    write_out(whole.dump() + '\n');
}

void Console::write_out(std::string_view text) {
    if (_output_failed || (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
                           std::fflush(stdout) == 0)) {
        return;
    }
    _output_failed = true;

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
