#include "findings.hpp"

#include <sconce/commands.h>

#include <fmt/core.h>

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

void Findings::add(const sconce_diagnostic& diagnostic) {
    const std::string key = diagnostic.key != nullptr ? diagnostic.key : "";
    if (diagnostic.severity == SCONCE_CLEARED) {
        _unmended.erase(key);
        return;
    }

    // The first error is listed however many warnings came before it.
    const bool error = diagnostic.severity == SCONCE_ERROR;
    if (_diagnostics.size() < _most || (error && !saw_error())) {
        _diagnostics.push_back(value_of(diagnostic));
    } else {
        ++_unlisted;
    }

    if (error && key.starts_with(SCONCE_MENDABLE_KEY)) {
        _unmended.insert(key);
    } else if (error) {
        _saw_error = true;
    }
}

Json Findings::report_with(const Json& result) const {
    Json diagnostics = Json::array(_diagnostics);
    if (_unlisted > 0) {
        const std::string message = fmt::format("{} more diagnostics are not listed", _unlisted);
        diagnostics.items().push_back(value_of({.severity = SCONCE_WARNING,
                                                .code = "PLG027",
                                                .message = message.c_str(),
                                                .fix = "Standard error has them all."}));
    }

    Json whole = Json::object({{"ok", !saw_error()}});
    whole.set("diagnostics", std::move(diagnostics));
    for (const Json& member : result.members()) {
        if (whole.find(member.key()) == nullptr) {
            whole.set(member.key(), member);
        }
    }
    return whole;
}

} // namespace sconce::launcher
