#include "project.hpp"

#include "import_review.hpp"
#include "references.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/uuids.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <utility>

namespace sconce::project {
namespace {

/// Provisional answers depend on this file, so that writing it has them asked for again.
constexpr std::string_view provisional_marker = ".cache/provisional";
constexpr int64_t largest_quick_source = 64 << 10;

bool is_locked(const Folder& folder) {
    try {
        const FolderLock lock(folder.root(), "AST022", [] { throw Failure(SCONCE_FAILED); });
        return false;
    } catch (const Failure&) {
        return true;
    }
}

void note(sconce_writer dependencies, const std::string& path) {
    if (dependencies.write != nullptr) {
        write(dependencies, path);
    }
}

bool is_running(Context context, const std::string& folder) {
    std::error_code error;
    const std::string wanted = from_path(std::filesystem::canonical(to_path(folder), error) / "");
    for (size_t index = 0; const auto* plugin = sconce_plugin_at(context.get(), index); ++index) {
        std::error_code ignored;
        const auto manifest = std::filesystem::weakly_canonical(to_path(plugin->manifest), ignored);
        if (!error && plugin->loaded != 0 && from_path(manifest).starts_with(wanted)) {
            return true;
        }
    }
    return false;
}

} // namespace

Project::Project(Context context, Captures& captures, Folder folder)
    : _context(context), _captures(captures), _folder(std::move(folder)),
      _manifest(read_manifest(context, _folder)), _cache(_folder) {
    warn_of_plugins();
}

void Project::reopen(Folder folder) {
    _manifest = read_manifest(_context, folder);
    _folder = std::move(folder);
}

bool Project::are_plugins_running() const {
    return std::all_of(_manifest.plugins.begin(), _manifest.plugins.end(),
                       [this](const std::string& plugin) { return is_running(_context, plugin); });
}

void Project::warn_of_plugins() const {
    for (const std::string& plugin : _manifest.plugins) {
        if (!is_running(_context, plugin)) {
            _context.warn(_folder.shown(
                {.code = "AST028",
                 .message = fmt::format("the project's plugins in '{}' are not running", plugin),
                 .origin = {.file = _folder.absolute(manifest_name)}}));
        }
    }
}

bool Project::import(const ImportOptions& options, Crew& crew, sconce_import_counts& counts,
                     uint32_t unresolved) {
    const auto shop = [&] {
        return Workshop{_context, _captures, _folder, _inventory, _cache, *_kitchen, crew};
    };

    ImportOutcome outcome;
    try {
        const FolderLock lock(_folder.root(), "AST022", [&] { crew.check_in(); });
        _kitchen.emplace(_context, _captures, _folder, _inventory);
        outcome = run_import(shop(), options);
    } catch (...) {
        _kitchen.reset();
        _inventory = {};
        _cache.forget();
        throw;
    }

    const std::vector<Problem> problems =
        review_import(shop(), options, outcome, unresolved, counts);
    report(problems);
    return !has_error(problems);
}

void Project::report(const std::vector<Problem>& problems) const {
    for (const Problem& problem : problems) {
        _context.report(_folder.shown(problem));
    }
}

bool Project::refresh() {
    if (_following && _kitchen && is_locked(_folder)) {
        return false;
    }
    Crew crew(_context, {});
    sconce_import_counts counts{};
    import({.quiet = true}, crew, counts);
    return true;
}

void Project::follow() {
    _following = true;
    if (std::exchange(_provisional, false)) {
        write_file(_folder.absolute(provisional_marker), new_uuid(), "AST021");
    }
}

bool Project::read_provisionally(const Source* source, const sconce_asset_request& request,
                                 const Form& asked, sconce_writer dependencies, sconce_writer out) {
    _provisional = true;
    note(dependencies, _folder.absolute(provisional_marker));
    if (source == nullptr || source->kind != required_text(request.kind, "kind")) {
        return false;
    }

    // What an editor has just saved must not flash back to what it was.
    const FileStamp now = stamp_of(_folder.absolute(source->path));
    const bool slow = source->is_group() || (now.size > largest_quick_source &&
                                             source->kind != "scene" && now != source->seen.stamp);
    const Product* known = source->find(source->form_for(asked));
    return slow && known != nullptr && _cache.send(known->artifact, out);
}

bool Project::is_current(const std::string& path) const {
    const std::string file(without_meta_suffix(path));
    if (!_kitchen || !is_surveyed(file)) {
        return _kitchen.has_value();
    }

    const FileStamp stamp = stamp_of(_folder.absolute(file));
    const Source* source = _inventory.find(file);
    return source == nullptr
               ? !stamp.exists
               : source->seen.holds_for(stamp) &&
                     source->meta.seen.holds_for(stamp_of(_folder.absolute(file + ".meta")));
}

bool Project::is_listing_current() const {
    return _kitchen &&
           std::all_of(_inventory.folders.begin(), _inventory.folders.end(), [&](const auto& one) {
               return one.second.holds_for(stamp_of(_folder.absolute(one.first)));
           });
}

const Source* Project::source_at(const std::string& path) {
    if (!is_current(path)) {
        refresh();
    }
    return _inventory.find(path);
}

Target Project::source_with(const std::string& id, const std::string& hint) {
    const Source* known = _inventory.with_id(id).source;
    if (known != nullptr ? !is_current(known->path) : !is_listing_current() || !is_current(hint)) {
        refresh();
    }
    return _inventory.with_id(id);
}

const Source* Project::main_scene() {
    if (_manifest.scene.empty()) {
        return nullptr;
    }
    const Reference reference = Reference::parse(_manifest.scene);
    const Source* source = reference.has_id ? source_with(reference.id, "").source
                                            : source_at(join_inner("", reference.path));

    Use use{.kind = "scene", .reference = _manifest.scene, .origin = _manifest.scene_origin};
    use.origin.file = manifest_name;
    NearMisses near_misses;
    if (const auto problem = judge_use(_folder, _inventory, *_kitchen, use, near_misses)) {
        fail(_folder.shown(*problem));
    }
    return source;
}

/// The inner paths whose change could change the product.
std::vector<std::string> Project::files_behind(const Product* product) const {
    std::vector<std::string> paths;
    bool awaits_an_id = false;
    for (const Dependency& dependency :
         product != nullptr ? std::span(product->dependencies) : std::span<const Dependency>()) {
        if (dependency.type == Dependency::Type::id) {
            const Source* source = _inventory.with_id(dependency.name).source;
            awaits_an_id = awaits_an_id || source == nullptr;
            if (source != nullptr) {
                paths.push_back(source->path + ".meta");
            }
        } else if (dependency.type != Dependency::Type::builtin) {
            paths.push_back(dependency.name);
        }
    }
    for (size_t index = 0; awaits_an_id && index < _inventory.folders.size(); ++index) {
        paths.push_back(_inventory.folders[index].first + "/.");
    }
    return paths;
}

/// Each file is noted before it is looked at for the last time, so that no change is missed.
/// Returns false where `refresh` does.
bool Project::bring_up_to_date(const std::string& path, const Form& asked,
                               sconce_writer dependencies) {
    std::set<std::string> noted;
    for (bool refreshed = false;; refreshed = true) {
        const Source* source = _inventory.find(path);
        const Product* product =
            source != nullptr ? source->find(source->form_for(asked)) : nullptr;

        bool current =
            refreshed || (is_current(path) && (product == nullptr || source->is_unreadable() ||
                                               _kitchen->is_fresh(*source, *product)));
        for (const std::string& file : files_behind(product)) {
            if (noted.insert(file).second) {
                note(dependencies, _folder.absolute(file));
                current =
                    current && (file.ends_with("/.") ? is_listing_current() : is_current(file));
            }
        }
        if (current || !refresh()) {
            return current;
        }
    }
}

bool Project::read(const sconce_asset_request& request, sconce_writer dependencies,
                   sconce_writer out) {
    const std::string reference(required_text(request.reference, "reference"));
    if (reference.starts_with(id_prefix)) {
        // No file has the id, and one that gets it will show in its folder.
        for (const auto& [path, seen] : _inventory.folders) {
            note(dependencies, _folder.absolute(path));
        }
        return false;
    }

    const std::string path = _folder.inner(reference);
    if (!is_surveyed(path) && _inventory.find(path) == nullptr) {
        return false;
    }
    const Form asked{request.role, request.options != nullptr ? request.options : ""};
    const bool current = bring_up_to_date(path, asked, dependencies);
    const Source* source = _inventory.find(path);
    if (!current) {
        return read_provisionally(source, request, asked, dependencies, out);
    }
    if (source == nullptr || source->kind != required_text(request.kind, "kind")) {
        return false;
    }

    // Only an import can tell of a group's new members.
    if (source->is_group()) {
        note(dependencies, _cache.index_path());
    }
    const Product* known = source->find(source->form_for(asked));
    if (known != nullptr && !source->is_unreadable() && !has_error(known->problems) &&
        _cache.send(known->artifact, out)) {
        report(known->problems);
        return true;
    }

    const std::optional<std::string> bytes =
        produce(*source, source->form_for(asked), dependencies);
    check(bytes ? SCONCE_OK : SCONCE_INVALID);
    write(out, *bytes);
    return true;
}

/// Reports what is wrong, and then gives the last good artifact if there is one.
std::optional<std::string> Project::produce(const Source& source, const Form& form,
                                            sconce_writer dependencies) {
    const Product* known = source.find(form);
    std::optional<std::string> bytes;
    if (known != nullptr && known->artifact.exists()) {
        bytes = _cache.read(known->artifact);
    }
    if (source.is_unreadable()) {
        report(source.seen.problems);
        report(source.meta.seen.problems);
        return bytes;
    }
    if (bytes && !has_error(known->problems)) {
        report(known->problems);
        return bytes;
    }

    // This form is new, or the cache has lost it or could not take it.
    Product product{.form = form};
    std::string fresh;
    const bool cooked = _kitchen->cook(source, product, append_to(fresh));
    for (const std::string& file : files_behind(&product)) {
        note(dependencies, _folder.absolute(file));
    }
    report(product.problems);
    if (!cooked) {
        return bytes;
    }

    if (known != nullptr && !bytes) {
        std::vector<Problem> unheard;
        _captures.collect(unheard, [&] {
            Cache::Deposit deposit(_cache);
            write(deposit.writer(), fresh);
            deposit.finish();
        });
    }
    return fresh;
}

std::string Project::artifact_of(const Source& source, const Product& product) {
    std::optional<std::string> bytes = _cache.read(product.artifact);
    if (!bytes) {
        bytes = produce(source, product.form, {});
        if (!bytes || digest_of(*bytes) != product.artifact.digest) {
            fail({.code = "AST027",
                  .message = "the file has changed during the export, so no pack is written",
                  .fix = "Export again.",
                  .origin = {.file = _folder.shown(source.path)}});
        }
    }
    return std::move(*bytes);
}

} // namespace sconce::project
