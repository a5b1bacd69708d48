#include "importer_choice.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/signatures.hpp>

#include <fmt/core.h>

#include <optional>

namespace sconce::import {
namespace {

std::optional<sconce_importer> find_importer(Context context, std::string_view kind,
                                             const sconce_source& source) {
    std::optional<sconce_importer> last;
    context.each<sconce_importer>([&](const sconce_importer& importer) {
        const bool whole =
            importer.kind != nullptr && importer.accepts != nullptr && importer.cook != nullptr;
        if (whole && (kind.empty() || importer.kind == kind) &&
            importer.accepts(importer.self, &source) != 0) {
            last = importer;
        }
    });
    return last;
}

Problem unreadable(Context context, std::string_view kind, const sconce_source& source) {
    const FileGuess guess = guess_file(contents_as_text(source));
    if (!guess.fix.empty()) {
        return {.code = "AST014",
                .message = fmt::format("'{}' is {}", source.path, guess.what),
                .fix = std::string(guess.fix)};
    }

    if (const auto other = find_importer(context, {}, source)) {
        return {.code = "AST013",
                .message = fmt::format("'{}' is a {}, and a {} is needed here", source.path,
                                       other->kind, kind),
                .fix = fmt::format("Refer to a {} instead.", kind)};
    }

    const std::string what =
        guess.what.empty() ? "in a format that" : fmt::format("{}, which", guess.what);
    const std::string purpose = kind.empty() ? "" : fmt::format(" as a {}", kind);
    return {.code = "AST012",
            .message =
                fmt::format("'{}' is {} no loaded plugin reads{}", source.path, what, purpose),
            .status = SCONCE_UNSUPPORTED};
}

} // namespace

sconce_importer choose_importer(Context context, std::string_view kind, const sconce_source& source,
                                const Origin& asked_at) {
    if (const auto importer = find_importer(context, kind, source)) {
        return *importer;
    }

    Problem problem = unreadable(context, kind, source);
    problem.origin = asked_at.file.empty() ? Origin{.file = source.path} : asked_at;
    fail(std::move(problem));
}

} // namespace sconce::import
