#include "commands.hpp"

#include "game_export.hpp"
#include "pack_export.hpp"
#include "references.hpp"
#include "templates.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::project {
namespace {

constexpr const char* new_project_schema = R"({
  "type": "object",
  "properties": {
    "folder": {"type": "string", "x-positional": true,
               "description": "Where to start it. Files that are there stay as they are"},
    "template": {"type": "string", "enum": ["lit", "empty"], "default": "lit",
                 "description": "A wall under a moving lamp, or only a camera"}
  },
  "required": ["folder"]
})";

constexpr const char* import_schema = R"({
  "type": "object",
  "properties": {
    "project": {"type": "string", "x-positional": true, "default": ".",
                "description": "The project's folder, or anything in it"},
    "full": {"type": "boolean", "default": false, "description": "Cook what has not changed, too"},
    "resetEdits": {"type": "string",
                   "description": "Drop the edits of this model's materials, or of each model in this folder"}
  }
})";

constexpr const char* assets_schema = R"({
  "type": "object",
  "properties": {
    "project": {"type": "string", "x-positional": true, "default": ".",
                "description": "The project's folder, or anything in it"}
  }
})";

constexpr const char* export_schema = R"({
  "type": "object",
  "properties": {
    "project": {"type": "string", "x-positional": true, "default": ".",
                "description": "The project's folder, or anything in it"},
    "output": {"type": "string", "x-short": "o", "description": "The pack to write, or the game's folder"},
    "target": {"type": "string", "enum": ["pack", "native", "web"], "default": "pack",
               "description": "A pack alone, a folder that runs on Linux, or a web page"},
    "player": {"type": "string", "x-path": "read",
               "description": "For the web: the folder of a player with plugins of your own"}
  },
  "required": ["output"]
})";

Json arguments_of(const sconce_invocation& invocation) {
    Json arguments = Json::parse(invocation.arguments, {}, "PLG010");
    for (const Json& argument : arguments.members()) {
        if (argument.is(Json::Type::string) && argument.string().empty()) {
            fail({.code = "AST020",
                  .message = fmt::format("the name of the {} is empty", argument.key()),
                  .fix = "Give a path; \".\" is the working directory.",
                  .status = SCONCE_WRONG_USAGE});
        }
    }
    return arguments;
}

/// The inner path of what `path` names from the working directory, or else from the project.
std::string path_to_reset(const Folder& folder, const std::string& path) {
    for (const std::string& candidate : {path, folder.absolute(path)}) {
        if (!stamp_of(candidate).exists) {
            continue;
        }
        std::error_code ignored;
        if (std::filesystem::equivalent(to_path(candidate), to_path(folder.root()), ignored)) {
            return "";
        }

        std::string inner = folder.inner(candidate);
        inner.erase(inner.find_last_not_of('/') + 1);
        const bool holds = is_model(inner) || is_folder(candidate);
        if (holds && (inner == "assets" || is_surveyed(inner))) {
            return inner;
        }
    }
    fail({.code = "AST025",
          .message = "this is not one of the project's models, nor a folder of its assets",
          .fix = "Give --reset-edits the model's file, such as assets/car.glb.",
          .origin = {.file = path},
          .status = SCONCE_NOT_FOUND});
}

sconce_progress progress_of(const sconce_invocation& invocation) {
    return {invocation.self, invocation.cancelled, invocation.progress};
}

} // namespace

Folder require_project(const std::string& path) {
    const bool exists = stamp_of(path).exists;
    std::optional<Folder> folder = exists ? Folder::around(path) : std::nullopt;
    if (!folder) {
        fail({.code = "AST020",
              .message = exists ? "this is not in a project: no folder around it has a sconce.json"
                                : "there is no such project",
              .fix = "Check the path, or start a project with `sconce new`.",
              .origin = {.file = path},
              .status = SCONCE_NOT_FOUND});
    }
    return std::move(*folder);
}

Commands::Commands(Context context, Captures& captures, std::unique_ptr<Project>& open)
    : Provider(context), _captures(captures), _open(open),
      _tables{{{.self = this,
                .name = "new",
                .summary = "Start a project",
                .schema = new_project_schema,
                .run = method<&Commands::start>},
               {.self = this,
                .name = "import",
                .summary = "Give a project's files their ids, and cook what has changed",
                .schema = import_schema,
                .run = method<&Commands::import>},
               {.self = this,
                .name = "assets",
                .summary = "List a project's assets and sub-assets",
                .schema = assets_schema,
                .run = method<&Commands::list>},
               {.self = this,
                .name = "export",
                .summary = "Check a project, and write it as a pack, a desktop game or a web page",
                .schema = export_schema,
                .run = method<&Commands::ship>}}} {
    for (const sconce_command& table : _tables) {
        context.contribute(table);
    }
}

void Commands::start(const sconce_invocation* invocation) {
    const Json arguments = arguments_of(*invocation);
    const std::string& folder = arguments.at("folder").string();
    write_template(folder, arguments.at("template").string());

    write(invocation->result, Json::object({{"project", folder}}).dump());
    write(invocation->text,
          fmt::format("Started a project in {}. Drop files into its assets folder, and show it "
                      "with `sconce view`.\n",
                      folder));
}

void Commands::import(const sconce_invocation* invocation) {
    const Json arguments = arguments_of(*invocation);
    Folder folder = require_project(arguments.at("project").string());
    std::optional<std::string> reset;
    if (const Json* path = arguments.find("resetEdits")) {
        reset = path_to_reset(folder, path->string());
    }

    Project project(context(), _captures, std::move(folder));
    Crew crew(context(), progress_of(*invocation));
    sconce_import_counts counts{};
    const bool sound = project.import(
        {.full = arguments.at("full").boolean(), .reset_edits = std::move(reset)}, crew, counts);

    const Json result = Json::object(
        {{"imported", counts.imported}, {"cached", counts.cached}, {"failed", counts.failed}});
    write(invocation->result, result.dump());
    write(invocation->text, fmt::format("{} imported, {} cached, {} failed\n", counts.imported,
                                        counts.cached, counts.failed));
    check(sound ? SCONCE_OK : SCONCE_FAILED);
}

void Commands::list(const sconce_invocation* invocation) {
    const Json arguments = arguments_of(*invocation);
    Project project(context(), _captures, require_project(arguments.at("project").string()));
    Crew crew(context(), progress_of(*invocation));
    sconce_import_counts counts{};
    const bool sound = project.import({}, crew, counts);

    Json result = Json::object();
    std::string text;
    for (const Json& asset : result.set("assets", list_assets(project.inventory())).items()) {
        const Json& kind = asset.at("kind");
        text += fmt::format("{}  {:<8}  {}\n", asset.at("id").string(),
                            kind.is(Json::Type::string) ? kind.string() : "?",
                            asset.at("path").string());
    }
    write(invocation->result, result.dump());
    write(invocation->text, text);
    check(sound ? SCONCE_OK : SCONCE_FAILED);
}

void Commands::ship(const sconce_invocation* invocation) {
    const Json arguments = arguments_of(*invocation);
    const std::string& target = arguments.at("target").string();
    const Json* player = arguments.find("player");
    if (player != nullptr && target != "web") {
        fail({.code = "AST033",
              .message = "--player is only for the target 'web'",
              .fix = "Add --target web. The native player loads any plugin.",
              .status = SCONCE_WRONG_USAGE});
    }

    auto project = std::make_unique<Project>(context(), _captures,
                                             require_project(arguments.at("project").string()));
    const std::string& output = arguments.at("output").string();
    if (target == "pack" && is_folder(output)) {
        fail({.code = "AST021",
              .message = "this is a folder, and a pack is one file",
              .fix = "Add --target native or --target web, or name a file such as game.pack.",
              .origin = {.file = output}});
    }
    const sconce_progress progress = progress_of(*invocation);
    GameExport made;
    std::swap(project, _open);
    const sconce_status status = context().guard([&] {
        if (target == "native") {
            made = export_native(*_open, output, progress);
        } else if (target == "web") {
            made = export_web(*_open, output, player != nullptr ? player->string() : "", progress);
        } else {
            made.assets = export_pack(*_open, output, progress);
            made.bytes = stamp_of(output).size;
        }
    });
    std::swap(project, _open);
    check(status);

    Json result =
        Json::object({{"output", output}, {"assets", made.assets}, {"bytes", made.bytes}});
    std::string text = fmt::format("Wrote {}: {} asset{}, {} bytes\n", output, made.assets,
                                   made.assets == 1 ? "" : "s", made.bytes);
    if (target != "pack") {
        const std::string start = from_path(to_path(output) / made.start);
        result.set("start", start);
        result.set("plugins", Json::array(std::move(made.plugins)));
        result.set("libraries", Json::array(std::move(made.libraries)));
        text += target == "web"
                    ? fmt::format("Put the folder on a web server, and open {}\n", made.start)
                    : fmt::format("Run {}\n", start);
    }
    write(invocation->result, result.dump());
    write(invocation->text, text);
}

} // namespace sconce::project
