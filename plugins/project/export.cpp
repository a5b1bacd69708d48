#include "project.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/pack_format.hpp>

#include <fmt/core.h>

namespace sconce::project {
namespace {

void refuse_to_replace_a_source(const Folder& folder, const std::string& output) {
    std::error_code ignored;
    const std::string real = from_path(std::filesystem::weakly_canonical(to_path(output), ignored));
    for (const std::string& inner : {folder.inner(output), folder.inner(real)}) {
        if (inner == manifest_name || inner.starts_with("assets/") ||
            inner.starts_with(".cache/")) {
            fail({.code = "AST027",
                  .message = "the pack would be written among the project's own files",
                  .fix = "Choose a name outside assets/ and .cache/.",
                  .origin = {.file = output}});
        }
    }
}

void refuse_unsaved_work(Context context, const Folder& folder) {
    std::vector<std::string> paths;
    const auto add = [](void* self, const void* bytes, size_t size) -> sconce_status {
        try {
            static_cast<decltype(paths)*>(self)->emplace_back(static_cast<const char*>(bytes),
                                                              size);
            return SCONCE_OK;
        } catch (const std::exception&) {
            return SCONCE_TOO_LARGE;
        }
    };
    context.each<sconce_unsaved_work>([&](const sconce_unsaved_work& work) {
        check(required(work.list, "list")(work.self, {&paths, add}));
    });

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

size_t export_pack(Project& project, const std::string& path, sconce_progress progress) {
    refuse_to_replace_a_source(project.folder(), path);
    refuse_unsaved_work(project.context(), project.folder());

    // The scene is looked for first, since that may import, and the plan must be of this import.
    Crew importers(project.context(), progress);
    sconce_import_counts counts{};
    project.import({.quiet = true}, importers, counts);
    Plan plan;
    if (const Source* scene = project.main_scene()) {
        plan.index.scene = scene->path;
    }
    if (!project.import({}, importers, counts, SCONCE_ERROR)) {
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
