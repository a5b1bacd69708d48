#include "asset_commands.hpp"

#include "asset_files.hpp"
#include "companions.hpp"
#include "meta_file.hpp"
#include "platform.hpp"
#include "project.hpp"
#include "templates.hpp"
#include "unsaved_work.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/new_file.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/projects.h>

#include <fmt/core.h>

namespace sconce::project {
namespace {

namespace fs = std::filesystem;

constexpr const char* new_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true,
             "description": "A new .scene, .glsl, .shader or .material under assets/; with no extension, a folder"},
    "domain": {"type": "string", "enum": ["sprite", "mesh3d", "post"], "default": "sprite",
               "description": "What a .glsl or a .shader draws"},
    "shader": {"type": "string", "x-path": "read", "default": "builtin:Lit",
               "description": "The shader of a .material"}
  },
  "required": ["file"]
})";

constexpr const char* copy_schema = R"({
  "type": "object",
  "properties": {
    "from": {"type": "string", "x-positional": true, "x-path": "read",
             "description": "A file or a folder, in the project or not"},
    "to": {"type": "string", "x-positional": true, "description": "The copy's path under assets/"}
  },
  "required": ["from", "to"]
})";

constexpr const char* move_schema = R"({
  "type": "object",
  "properties": {
    "from": {"type": "string", "x-positional": true, "description": "A file or a folder under assets/"},
    "to": {"type": "string", "x-positional": true, "description": "Its new path under assets/"}
  },
  "required": ["from", "to"]
})";

constexpr const char* remove_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "description": "A file or a folder under assets/"}
  },
  "required": ["file"]
})";

constexpr const char* start_schema = R"({
  "type": "object",
  "properties": {
    "scene": {"type": "string", "x-positional": true, "description": "A .scene under assets/"}
  },
  "required": ["scene"]
})";

Json arguments_of(const sconce_invocation* invocation) {
    return Json::parse(invocation->arguments, {}, "PLG010");
}

void answer(const sconce_invocation* invocation, const Json& result, const std::string& text) {
    write(invocation->result, result.dump());
    write(invocation->text, text + '\n');
}

/// Keeps imports out, which would give a file that has not got its .meta yet a new id.
FolderLock lock_project(const Folder& folder, const sconce_invocation* invocation) {
    return {folder.root(), "AST022", [invocation] {
                if (invocation->cancelled(invocation->self) != 0) {
                    fail({.code = "AST029", .message = "the work was stopped before its start"});
                }
            }};
}

std::vector<std::string> unsaved_in(Context context, const Folder& folder) {
    std::vector<std::string> paths = unsaved_paths(context);
    for (std::string& path : paths) {
        path = folder.inner(path);
    }
    return paths;
}

[[noreturn]] void refuse_unsaved(const Folder& folder, const std::string& inner) {
    refuse_change(folder.absolute(inner), fmt::format("'{}' has unsaved edits", inner),
                  "Save or discard them first.");
}

/// Only an import knows what each file reads. Its faults are not the move's to report.
std::unique_ptr<Project> imported_project(Context context, Captures& captures, const Folder& folder,
                                          const sconce_invocation* invocation) {
    std::unique_ptr<Project> project;
    std::vector<Problem> problems;
    const bool imported = captures.collect(problems, [&] {
        Crew crew(context, {.self = invocation->self, .cancelled = invocation->cancelled});
        sconce_import_counts counts{};
        project = std::make_unique<Project>(context, captures, folder);
        project->import({.quiet = true}, crew, counts);
    });
    if (!imported) {
        problems.empty() ? throw Failure(SCONCE_FAILED) : fail(problems.back());
    }
    return project;
}

/// A last slash says "into this folder", unless a folder is to take that name, which is free.
Place destination_of(const std::string& from, const std::string& to) {
    const bool into = to.ends_with('/') && (!is_folder(from) || is_folder(to));
    Place place = Place::of(into ? to + from_path(to_path(from).filename()) : to);
    if (!into && is_folder(place.path)) {
        refuse_change(place.path, fmt::format("'{}' is taken", place.inner),
                      "Choose another name, or end it with / to mean this folder.");
    }
    return place;
}

void check_movable(const Project& project, const Place& from, const Place& to) {
    if (!project.are_plugins_running()) {
        fail({.code = "AST028",
              .message = "the project's plugins are not all running, so the paths in their "
                         "components could not be mended, and nothing is moved",
              .origin = {.file = from.folder.shown(manifest_name)}});
    }

    const Source* source = project.inventory().find(from.inner);
    const std::string extension = from_path(to_path(from.inner).extension());
    if (source != nullptr && !source->kind.empty() && !extension.empty() &&
        !has_extension(to.inner, extension)) {
        refuse_change(to.path, fmt::format("'{}' would lose its extension", from.inner),
                      fmt::format("End the name with {}, or with / if it is a folder's. To change "
                                  "an extension, rename the file and its .meta yourself.",
                                  extension));
    }
}

Json shader_reference(const Place& material, const std::string& shader) {
    if (shader.starts_with(builtin_prefix)) {
        return shader;
    }
    const Place place = Place::of(shader);
    place.require_present();

    const std::string path = path_from(material.inner, place.inner);
    Meta meta;
    MetaFile::read(place.path + ".meta", is_there(place.path + ".meta")).summarise(meta);
    return meta.id.empty() ? Json(path) : Json::object({{"id", meta.id}, {"path", path}});
}

} // namespace

AssetCommands::AssetCommands(Context context, Captures& captures)
    : Provider(context), _captures(captures),
      _tables{
          {{.self = this,
            .name = "asset new",
            .summary = "Start a scene, a shader, a graph, a material or a folder",
            .schema = new_schema,
            .run = method<&AssetCommands::create>},
           {.self = this,
            .name = "asset copy",
            .summary = "Copy a file or a folder into a project, with its settings",
            .schema = copy_schema,
            .run = method<&AssetCommands::copy>},
           {.self = this,
            .name = "asset move",
            .summary =
                "Move or rename an asset with the files that it needs, and mend the paths to it",
            .schema = move_schema,
            .run = method<&AssetCommands::move>},
           {.self = this,
            .name = "asset remove",
            .summary = "Move an asset and its .meta to the project's .trash folder",
            .schema = remove_schema,
            .run = method<&AssetCommands::remove>},
           {.self = this,
            .name = "asset start",
            .summary = "Make a scene the one that the project starts with",
            .schema = start_schema,
            .run = method<&AssetCommands::start>}}} {
    for (const sconce_command& table : _tables) {
        context.contribute(table);
    }
}

void AssetCommands::create(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const Place place = Place::of(arguments.at("file"));
    place.require_free();

    if (to_path(place.path).has_extension()) {
        const std::string text =
            has_extension(place.path, ".material")
                ? Json::object(
                      {{"format", 1},
                       {"shader", shader_reference(place, arguments.at("shader").string())}})
                      .pretty()
                : first_text(place.path, arguments.at("domain").string());
        make_folders(parent_of(place.path), "AST021");
        write_file(place.path, text, "AST021");
    } else {
        make_folders(place.path, "AST021");
    }
    answer(invocation, Json::object({{"file", place.inner}}), "Made " + place.inner);
}

void AssetCommands::copy(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    std::error_code ignored;
    std::string from = from_path(fs::absolute(to_path(arguments.at("from").string()), ignored));
    from.erase(from.find_last_not_of('/') + 1);
    const Place to = destination_of(from, arguments.at("to").string());
    to.require_free();
    if (from_path(fs::weakly_canonical(to_path(to.path), ignored))
            .starts_with(from_path(fs::weakly_canonical(to_path(from), ignored) / ""))) {
        refuse_change(from, "a folder cannot be copied into itself", "Choose another place.");
    }

    const FolderLock lock = lock_project(to.folder, invocation);
    copy_with_meta(from, to.path);
    answer(invocation, Json::object({{"file", to.inner}}), "Made " + to.inner);
}

void AssetCommands::move(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const Place from = Place::of(arguments.at("from"));
    const Place to = destination_of(from.path, arguments.at("to").string());
    const Folder& folder = from.folder;
    const Move move{from.inner, to.inner};
    if (to.folder.root() != folder.root() || (move.takes(to.inner) && to.inner != from.inner)) {
        refuse_change(to.path, "an asset cannot be moved into itself, or to another project",
                      "Choose another place, or use `asset copy`.");
    }

    from.require_present();
    to.require_free();

    const auto project = imported_project(context(), _captures, folder, invocation);
    check_movable(*project, from, to);
    const FolderLock lock = lock_project(folder, invocation);
    const Moves moves = with_companions(context(), folder, project->inventory(), move);
    for (const Move& each : moves.all()) {
        Place::of(folder.absolute(each.to)).require_free();
    }
    const auto texts = Relinking(context(), folder).texts_after(moves);
    for (const std::string& inner : unsaved_in(context(), folder)) {
        // An unsaved text may have a path that the saved one lacks, but an edit writes ids.
        if (moves.takes(inner) || texts.contains(inner)) {
            refuse_unsaved(folder, inner);
        }
    }

    mend_and_move(folder, texts, moves);
    Json moved = Json::array();
    std::string report;
    for (const Move& each : moves.all()) {
        moved.items().push_back(Json::object({{"from", each.from}, {"to", each.to}}));
        report += fmt::format("Moved {} to {}\n", each.from, each.to);
    }
    Json mended = Json::array();
    for (const auto& [inner, text] : texts) {
        mended.items().emplace_back(moves.after(inner));
    }
    answer(invocation, Json::object({{"file", to.inner}, {"moved", moved}, {"mended", mended}}),
           fmt::format("{}Mended the paths in {} file{}", report, texts.size(),
                       texts.size() == 1 ? "" : "s"));
}

void AssetCommands::remove(const sconce_invocation* invocation) const {
    const Place place = Place::of(arguments_of(invocation).at("file"));
    const Folder& folder = place.folder;
    const FolderLock lock = lock_project(folder, invocation);
    place.require_present();
    for (const std::string& inner : unsaved_in(context(), folder)) {
        if (Move{place.inner, ""}.takes(inner)) {
            refuse_unsaved(folder, inner);
        }
    }

    int number = 1;
    while (is_there(folder.absolute(fmt::format(".trash/{}", number)))) {
        ++number;
    }
    const std::string inner = fmt::format(".trash/{}/{}", number, place.inner);
    make_folders(folder.absolute(".trash"), "AST021");
    write_file(folder.absolute(".trash/.gitignore"), "*\n", "AST021");
    rename_with_meta(place.path, folder.absolute(inner));
    answer(invocation, Json::object({{"file", inner}}),
           fmt::format("Moved {} to {}", place.inner, inner));
}

void AssetCommands::start(const sconce_invocation* invocation) const {
    const Place place = Place::of(arguments_of(invocation).at("scene"));
    const FolderLock lock = lock_project(place.folder, invocation);
    place.require_present();
    if (!has_extension(place.path, ".scene") || is_folder(place.path)) {
        refuse_change(place.path, "a project can start only with a scene", "Name a .scene file.");
    }

    const std::string path = place.folder.absolute(manifest_name);
    std::string text = read_file(path, Json::max_bytes, "AST020");
    const Json manifest = Json::parse(text, {.file = path}, "AST020");
    const std::string value = Json(place.inner).dump();
    if (const Json* scene = manifest.find("scene")) {
        text.replace(scene->extent().first, scene->extent().second - scene->extent().first, value);
    } else if (manifest.members().empty()) {
        text.insert(manifest.extent().first + 1, R"("scene": )" + value);
    } else {
        text.insert(manifest.members().back().extent().second, R"(, "scene": )" + value);
    }
    write_file(path, text, "AST021");
    answer(invocation, Json::object({{"scene", place.inner}}),
           "The project starts with " + place.inner);
}

} // namespace sconce::project
