#include "references.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

#include <set>

namespace sconce::project {
namespace {

/// A file of that name in another folder, or one of nearly that name in the same.
std::string find_near_miss(const Inventory& inventory, const Use& use, std::string_view path) {
    const size_t name_start = path.rfind('/') + 1;
    std::string_view meant;
    std::vector<std::string_view> neighbours;
    for (const auto& [other, source] : inventory.sources) {
        const size_t start = other.rfind('/') + 1;
        const std::string_view name = std::string_view(other).substr(start);
        if (source.kind == use.kind && name == path.substr(name_start)) {
            meant = other;
        } else if (source.kind == use.kind && start == name_start &&
                   other.starts_with(path.substr(0, start))) {
            neighbours.push_back(name);
        }
    }

    if (!meant.empty()) {
        return std::string(meant);
    }
    const std::string_view nearest = nearest_name(path.substr(name_start), neighbours);
    return nearest.empty() ? "" : std::string(path.substr(0, name_start)).append(nearest);
}

std::string suggest_file(const Inventory& inventory, const Use& use, std::string_view path,
                         NearMisses& near_misses) {
    // Each search goes through all the sources.
    constexpr size_t most_searches = 100;

    const auto [entry, is_new] = near_misses.try_emplace(with_kind(use.kind, path));
    if (is_new && near_misses.size() <= most_searches) {
        entry->second = find_near_miss(inventory, use, path);
    }
    return entry->second.empty()
               ? ""
               : fmt::format("Did you mean '{}'?", path_from(use.holder, entry->second));
}

Problem unresolved(const Folder& folder, const Inventory& inventory, const Use& use,
                   const Reference& reference, NearMisses& near_misses) {
    if (reference.has_id) {
        return {.code = "AST003",
                .message = fmt::format(
                    "the {} 'id:{}'{} does not resolve: no file of the project has that id",
                    use.kind, reference.id,
                    reference.path.empty() ? "" : fmt::format(" ({})", reference.path))};
    }

    const std::string path = join_inner(use.holder, reference.path);
    if (!is_surveyed(path) && stamp_of(folder.absolute(path)).exists) {
        return {.code = "AST025",
                .message = fmt::format("the {} '{}' is not reached from within assets/, so no pack "
                                       "can have it",
                                       use.kind, use.reference)};
    }
    return {.code = "AST001",
            .message = fmt::format("the {} '{}' is not found: there is no file '{}'", use.kind,
                                   use.reference, folder.absolute(path)),
            .fix = suggest_file(inventory, use, path, near_misses)};
}

std::optional<Problem> judge_builtin(const Kitchen& kitchen, const Use& use,
                                     const Reference& reference) {
    if (kitchen.builtin(use.kind, reference.path) == nullptr) {
        return Problem{
            .code = "AST002",
            .message = fmt::format("no loaded plugin offers the {} '{}'", use.kind, use.reference)};
    }
    if (!use.form.options.empty()) {
        return Problem{.code = "AST006",
                       .message =
                           fmt::format("'{}' is prepared in one form only, and cannot take '{}'",
                                       use.reference, use.form.options)};
    }
    return std::nullopt;
}

std::optional<Problem> judge_target(const Folder& folder, const Use& use, const Target& target) {
    const Source& source = *target.source;
    const std::string name = folder.absolute(source.path);
    if (source.has_failed()) {
        return std::nullopt;
    }

    // A "file" is one that an importer has read, and has only to be the project's own.
    if (use.kind == "file") {
        return std::nullopt;
    }
    if (source.kind.empty()) {
        return Problem{.code = "AST012",
                       .message =
                           fmt::format("'{}' is in a format that no loaded plugin reads as a {}",
                                       name, use.kind)};
    }

    const SubAsset* named = source.part_named(target.part);
    const bool of_a_model = is_model(source.path) && !target.part.empty();
    if (of_a_model ? named != nullptr && named->kind != use.kind : source.kind != use.kind) {
        return Problem{.code = "AST013",
                       .message = fmt::format("'{}' is a {}, and a {} is needed here",
                                              of_a_model ? name + '#' + target.part : name,
                                              of_a_model ? named->kind : source.kind, use.kind)};
    }
    if (target.part.empty() || named != nullptr) {
        return std::nullopt;
    }

    std::vector<std::string_view> names;
    for (const SubAsset& part : source.meta.sub_assets) {
        if (!part.gone) {
            names.emplace_back(part.name);
        }
    }
    return Problem{.code = "AST026",
                   .message = fmt::format("'{}' has no sub-asset '{}'", name, target.part),
                   .fix = names.empty() ? "" : suggest_name(target.part, names)};
}

/// An id that is missing is listed too.
std::string id_of_use(const Inventory& inventory, const Use& use) {
    const Target target = inventory.resolve(use.reference, use.holder);
    if (target.source == nullptr) {
        return Reference::parse(use.reference).id;
    }
    const SubAsset* part = target.source->part_named(target.part);
    return part != nullptr ? part->id : target.source->id;
}

Json dependencies_of(const Inventory& inventory, const Source& source) {
    std::set<std::string> ids;
    for (const Product& product : source.products) {
        for (const Use& use : product.contents.uses) {
            ids.insert(id_of_use(inventory, use));
        }
        for (const Dependency& dependency : product.dependencies) {
            const Source* read = inventory.find(join_inner("", dependency.name));
            if (dependency.type == Dependency::Type::file && read != nullptr) {
                ids.insert(read->id);
            }
        }
    }
    ids.erase("");
    ids.erase(source.id);
    return Json::array({ids.begin(), ids.end()});
}

} // namespace

std::optional<Problem> judge_use(const Folder& folder, const Inventory& inventory,
                                 const Kitchen& kitchen, const Use& use, NearMisses& near_misses) {
    const Reference reference = Reference::parse(use.reference);
    const Target target = inventory.resolve(use.reference, use.holder);

    std::optional<Problem> problem;
    if (reference.is_builtin()) {
        problem = judge_builtin(kitchen, use, reference);
    } else if (target.source != nullptr) {
        problem = judge_target(folder, use, target);
    } else if (!inventory.offers.contains(with_kind(use.kind, use.reference))) {
        problem = unresolved(folder, inventory, use, reference, near_misses);
    }

    if (problem) {
        problem->origin = use.origin;
        problem->origin.file = folder.absolute(use.origin.file);
    }
    return problem;
}

Json list_assets(const Inventory& inventory) {
    std::vector<Json> assets;
    for (const auto& [path, source] : inventory.sources) {
        if (source.id.empty()) {
            continue;
        }
        assets.push_back(Json::object({{"id", source.id},
                                       {"path", path},
                                       {"kind", source.kind.empty() ? Json() : source.kind},
                                       {"dependencies", dependencies_of(inventory, source)}}));
        for (const SubAsset& part : source.meta.sub_assets) {
            if (!part.gone) {
                assets.push_back(Json::object({{"id", part.id},
                                               {"path", path + '#' + part.name},
                                               {"kind", part.kind},
                                               {"dependencies", Json::array({source.id})}}));
            }
        }
    }
    return Json::array(std::move(assets));
}

} // namespace sconce::project
