#include "reporter.hpp"

#include <fmt/core.h>

#include <utility>

namespace sconce::core {
namespace {

/// Users' text must not move a terminal's cursor or pass for another diagnostic.
std::string printable(std::string_view text) {
    std::string shown;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        shown +=
            code < 0x20 || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
    }
    return shown;
}

} // namespace

void Reporter::report(Problem problem, std::string key) {
    {
        const std::lock_guard lock(_mutex);
        _pending.push_back({std::move(problem), std::move(key)});
    }
    deliver();
}

void Reporter::deliver() {
    if (std::this_thread::get_id() != _thread) {
        return;
    }

    std::vector<Pending> taken;
    {
        const std::lock_guard lock(_mutex);
        taken.swap(_pending);
    }
    for (const Pending& pending : taken) {
        if (pending.key.empty() || _lasting.emplace(pending.key, pending.problem).second) {
            send(pending);
        }
    }
}

void Reporter::clear(std::string_view key) {
    deliver();
    const auto found = _lasting.find(key);
    if (found == _lasting.end()) {
        return;
    }

    Pending mended{std::move(found->second), found->first};
    _lasting.erase(found);
    mended.problem.severity = SCONCE_CLEARED;
    send(mended);
}

void Reporter::send(const Pending& pending) const {
    const sconce_diagnostic diagnostic{.severity = pending.problem.severity,
                                       .code = pending.problem.code.c_str(),
                                       .message = pending.problem.message.c_str(),
                                       .fix = pending.problem.fix.c_str(),
                                       .key = pending.key.empty() ? nullptr : pending.key.c_str(),
                                       .origin = pending.problem.origin.view()};
    _sink(_user, &diagnostic);
}

std::string describe(const sconce_diagnostic& diagnostic) {
    const sconce_origin& origin = diagnostic.origin;
    std::string line = origin.file != nullptr ? origin.file : "sconce";
    if (origin.file != nullptr && origin.line > 0) {
        line += fmt::format(":{}", origin.line);
        line += origin.column > 0 ? fmt::format(":{}", origin.column) : "";
    }

    line += fmt::format(": {} {}: {}", diagnostic.severity == SCONCE_ERROR ? "error" : "warning",
                        diagnostic.code, diagnostic.message);
    if (origin.node != nullptr) {
        line += fmt::format(" (node '{}')", origin.node);
    }
    return fmt::format("{}\n  fix: {}\n", printable(line), printable(diagnostic.fix));
}

} // namespace sconce::core
