#include "sources.hpp"

#include "location.hpp"

#include <sconce/cpp/large_buffers.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::assets {
namespace {

std::vector<sconce_asset_source> newest_first(Context context) {
    std::vector<sconce_asset_source> sources;
    context.each<sconce_asset_source>([&](const sconce_asset_source& source) {
        if (source.read != nullptr) {
            sources.insert(sources.begin(), source);
        }
    });
    return sources;
}

std::string near_miss(std::span<const sconce_asset_source> sources, const std::string& name) {
    for (const sconce_asset_source& source : sources) {
        std::string path;
        if (source.suggest != nullptr &&
            source.suggest(source.self, name.c_str(), append_to(path)) == SCONCE_OK &&
            !path.empty()) {
            return path;
        }
    }
    return {};
}

Problem unresolved(std::span<const sconce_asset_source> sources,
                   const sconce_asset_request& request, const std::string& name) {
    Problem problem{.code = "AST001",
                    .message = fmt::format("the {} '{}' ", request.kind, request.reference),
                    .origin = Origin::from(&request.origin),
                    .status = SCONCE_NOT_FOUND};
    problem.severity = problem.origin.file.empty() ? SCONCE_ERROR : SCONCE_WARNING;

    if (name.starts_with(id_prefix)) {
        const Reference reference = Reference::parse(name);
        problem.code = "AST003";
        problem.message = fmt::format(
            "the {} 'id:{}'{} does not resolve: no open project or pack has that id", request.kind,
            reference.id, reference.path.empty() ? "" : fmt::format(" ({})", reference.path));
    } else if (sources.empty()) {
        problem.message += "cannot be loaded: no pack has it, and no loaded plugin reads files";
        problem.fix = "Load the 'import' plugin, or another that contributes an asset source.";
    } else {
        problem.message += fmt::format("is not found: there is no file '{}'", name);
        if (const std::string path = near_miss(sources, name); !path.empty()) {
            problem.fix =
                fmt::format("Did you mean '{}'?", reference_to(path, problem.origin.file));
        }
    }
    return problem;
}

} // namespace

std::optional<Located> locate_in_sources(Context context, const std::string& id,
                                         const std::string& hint) {
    for (const sconce_asset_source& source : newest_first(context)) {
        Located found;
        if (source.locate != nullptr &&
            source.locate(source.self, id.c_str(), hint.c_str(), append_to(found.path),
                          append_to(found.part)) == SCONCE_OK) {
            return found;
        }
    }
    return std::nullopt;
}

std::vector<uint8_t> read_from_sources(Context context, const sconce_asset_request& request,
                                       const std::string& name, Watches& watches) {
    sconce_asset_request joined = request;
    joined.reference = name.c_str();

    const std::vector<sconce_asset_source> sources = newest_first(context);
    for (const sconce_asset_source& source : sources) {
        std::vector<uint8_t> bytes;
        sconce_watch watch{};
        const sconce_status status =
            can_watch(source)
                ? source.read_watched(source.self, &joined, append_to_large(bytes), &watch)
                : source.read(source.self, &joined, append_to_large(bytes));
        watches.add(context, source, watch);
        if (status != SCONCE_NOT_FOUND) {
            check(status);
            return bytes;
        }
    }
    fail(unresolved(sources, request, name));
}

} // namespace sconce::assets
