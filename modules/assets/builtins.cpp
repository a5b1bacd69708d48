#include "builtins.hpp"

#include <sconce/cpp/builtins.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace sconce::assets {
namespace {

std::vector<sconce_builtin> builtins_of_kind(Context context, std::string_view kind) {
    std::vector<sconce_builtin> found;
    for (const sconce_builtin& builtin : all_builtins(context)) {
        if (builtin.kind == kind) {
            found.push_back(builtin);
        }
    }
    return found;
}

std::vector<std::string_view> absent_plugins(Context context) {
    std::vector<std::string_view> names;
    for (size_t index = 0; const auto* plugin = sconce_plugin_at(context.get(), index); ++index) {
        if (plugin->loaded == 0) {
            names.emplace_back(plugin->name);
        }
    }
    return names;
}

Problem unknown_builtin(Context context, const sconce_asset_request& request, std::string_view name,
                        std::span<const sconce_builtin> known) {
    std::vector<std::string_view> names;
    for (const sconce_builtin& builtin : known) {
        names.emplace_back(builtin.name);
    }
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());

    Problem problem{.code = "AST002",
                    .message = fmt::format("no loaded plugin offers the {} '{}'", request.kind,
                                           request.reference),
                    .origin = Origin::from(&request.origin),
                    .status = SCONCE_NOT_FOUND};
    if (!names.empty()) {
        problem.message += fmt::format("; the known ones are {}", fmt::join(names, ", "));
        problem.fix = suggest_name(name, names);
    }

    if (const auto absent = absent_plugins(context); !absent.empty()) {
        problem.severity = SCONCE_WARNING;
        problem.message += fmt::format("; it may come from a plugin that is not loaded: {}",
                                       fmt::join(absent, ", "));
        problem.fix = "Load the plugin that offers it, or use one of the known built-ins.";
    }
    return problem;
}

} // namespace

sconce_builtin find_builtin(Context context, const sconce_asset_request& request) {
    const std::string_view name = std::string_view(request.reference).substr(builtin_prefix.size());
    const std::vector<sconce_builtin> known = builtins_of_kind(context, request.kind);

    const auto found = std::find_if(known.rbegin(), known.rend(),
                                    [name](const auto& builtin) { return builtin.name == name; });
    if (found == known.rend()) {
        fail(unknown_builtin(context, request, name, known));
    }
    return *found;
}

} // namespace sconce::assets
