#include "pack_export.hpp"

#include "unsaved_work.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/pack_format.hpp>
#include <sconce/materials.h>
#include <sconce/project_hooks.h>

#include <set>

namespace sconce::project {
namespace {

void refuse_unsaved_work(Context context, const Folder& folder) {
    std::vector<std::string> paths = unsaved_paths(context);
    std::erase_if(paths,
                  [&](const std::string& path) { return folder.inner(path).starts_with("../"); });
    for (const std::string& path : paths) {
        context.report({.code = "AST027",
                        .message = "the file has unsaved changes, so no pack is written",
                        .fix = "Save or discard them, and export again.",
                        .origin = {.file = path}});
    }
    check(paths.empty() ? SCONCE_OK : SCONCE_FAILED);
}

/// Loads each scene and material as a game would, since cooking one looks only at its references.
class Rehearsal {
public:
    Rehearsal(Project& project, sconce_progress progress)
        : _context(project.context()), _captures(project.captures()) {
        // Loading may import, which replaces the inventory.
        std::vector<std::pair<std::string, bool>> files;
        for (const auto& [path, source] : project.inventory().sources) {
            if (!source.products.empty() && (source.kind == "scene" || source.kind == "material")) {
                files.emplace_back(project.folder().shown(path), source.kind == "scene");
            }
        }

        Crew crew(_context, progress);
        crew.expect(files.size());
        for (const auto& [path, is_scene] : files) {
            crew.check_in();
            std::vector<Problem> found;
            _captures.collect(found, [&, &path = path, is_scene = is_scene] {
                is_scene ? load_scene(path) : load_material(path);
            });

            // The import judges references, and tells of the files that they name.
            std::erase_if(found, [&path = path](const Problem& problem) {
                return problem.severity != SCONCE_ERROR &&
                       (problem.origin.file != path || problem.code.starts_with("AST"));
            });
            add(found);
            crew.step();
        }
    }

    std::vector<Problem> problems;

private:
    void load_material(const std::string& path) const {
        const auto& materials = _context.require<sconce_materials>();
        own(materials, materials.load, materials.release, path.c_str(), nullptr);
    }

    void load_scene(const std::string& path) {
        const auto& scenes = _context.require<sconce_scenes>();
        const Owned<sconce_scene> scene = own(scenes, scenes.load, scenes.destroy, path.c_str());

        std::vector<Problem> found;
        _context.each<sconce_scene_check>([&](const sconce_scene_check& each) {
            _captures.collect(
                found, [&] { check(required(each.check, "check")(each.self, &scenes, scene)); });
        });
        for (Problem& problem : found) {
            problem.severity = SCONCE_ERROR;
        }
        add(found);
    }

    /// A file's faults show again in each scene that uses it.
    void add(const std::vector<Problem>& found) {
        for (const Problem& problem : found) {
            const Origin& origin = problem.origin;
            if (_said.emplace(origin.file, origin.line, origin.column, problem.message).second) {
                problems.push_back(problem);
            }
        }
    }

    Context _context;
    Captures& _captures;
    std::set<std::tuple<std::string, uint32_t, uint32_t, std::string>> _said;
};

/// A pack's index, and where its artifacts come from. Equal ones are stored once.
struct Plan {
    PackIndex index;
    std::vector<std::pair<const Source*, const Product*>> origins;
    std::map<Digest, uint32_t> numbers;

    void add(const Source& source) {
        PackIndex::Asset asset{.path = source.path, .id = source.id, .kind = source.kind};
        for (const Product& product : source.products) {
            const auto [number, is_new] =
                numbers.try_emplace(product.artifact.digest, static_cast<uint32_t>(origins.size()));
            if (is_new) {
                index.artifacts.push_back({product.artifact.size, product.artifact.digest});
                origins.emplace_back(&source, &product);
            }
            const bool for_any = source.meta.has_role || source.is_group();
            asset.forms.push_back(
                {for_any ? any_role : product.form.role, product.form.options, number->second});
        }
        for (const SubAsset& part : source.meta.sub_assets) {
            if (!part.gone) {
                asset.parts.push_back({part.id, part.name});
            }
        }
        index.assets.push_back(std::move(asset));
    }
};

} // namespace

void refuse_to_replace_a_source(const Folder& folder, const std::string& output) {
    std::error_code ignored;
    const std::string real = from_path(std::filesystem::weakly_canonical(to_path(output), ignored));
    for (const std::string& inner : {folder.inner(output), folder.inner(real)}) {
        if (inner == manifest_name || inner.starts_with("assets/") ||
            inner.starts_with(".cache/")) {
            fail({.code = "AST027",
                  .message = "the export would be written among the project's own files",
                  .fix = "Choose a name outside assets/ and .cache/.",
                  .origin = {.file = output}});
        }
    }
}

size_t export_pack(Project& project, const std::string& path, sconce_progress progress) {
    refuse_to_replace_a_source(project.folder(), path);
    refuse_unsaved_work(project.context(), project.folder());

    // All that may import comes first, since the plan must be of the import that is reported.
    Crew importers(project.context(), progress);
    sconce_import_counts counts{};
    project.import({.quiet = true}, importers, counts);
    Plan plan;
    if (const Source* scene = project.main_scene()) {
        plan.index.scene = scene->path;
    }
    const Rehearsal rehearsal(project, progress);

    // After a failed import, loading has mostly the same to say.
    const bool imported = project.import({}, importers, counts, SCONCE_ERROR);
    for (const Problem& problem : imported ? rehearsal.problems : std::vector<Problem>()) {
        project.context().report(problem);
    }
    if (!imported || has_error(rehearsal.problems)) {
        fail({.code = "AST027",
              .message = "the project has errors, so no pack is written",
              .origin = {.file = path},
              .status = SCONCE_FAILED});
    }
    for (const auto& [inner, source] : project.inventory().sources) {
        if (!source.products.empty()) {
            plan.add(source);
        }
    }

    Crew writer(project.context(), progress);
    writer.expect(plan.origins.size());
    NewFile file(path, "AST021");
    file.write(write_pack_head(plan.index));
    for (const auto& [source, product] : plan.origins) {
        writer.check_in();
        file.write(project.artifact_of(*source, *product));
        file.write(pack_padding(product->artifact.size));
        writer.step();
    }
    file.sync();
    file.commit();
    return plan.index.assets.size();
}

} // namespace sconce::project
