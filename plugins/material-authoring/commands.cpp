#include "commands.hpp"

#include "material_paths.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/builtins.hpp>
#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/projects.hpp>
#include <sconce/documents.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::authoring {
namespace {

namespace fs = std::filesystem;

constexpr const char* job_schema = R"({
  "type": "object",
  "properties": {
    "request": {"type": "string", "x-positional": true, "x-path": "read",
                "description": "A JSON file with an \"operation\". Its paths start from its folder"},
    "output": {"type": "string", "x-short": "o",
               "description": "Publish the material that the job makes as this .material"}
  },
  "required": ["request"]
})";

constexpr const char* textures_schema = R"({
  "type": "object",
  "properties": {
    "folder": {"type": "string", "x-positional": true, "x-path": "read",
               "description": "The folder that holds the images of one texture set"},
    "output": {"type": "string", "x-short": "o",
               "description": "The .material to write. Its images go into a folder beside it"},
    "match": {"type": "string", "x-path": "none",
              "description": "Use only the files whose names have this text, in any case"}
  },
  "required": ["folder", "output"]
})";

constexpr const char* model_schema = R"({
  "type": "object",
  "properties": {
    "model": {"type": "string", "x-positional": true, "x-path": "read",
              "description": "A .gltf or .glb file"},
    "index": {"type": "integer", "minimum": 0, "x-positional": true,
              "description": "Which of its materials, from 0"},
    "output": {"type": "string", "x-short": "o",
               "description": "The .material to write. Its images go into a folder beside it"}
  },
  "required": ["model", "index", "output"]
})";

constexpr const char* preset_schema = R"({
  "type": "object",
  "properties": {
    "preset": {"type": "string", "x-positional": true, "x-path": "none",
               "description": "Default, Metal, Plastic, Emissive, Glass, or any other built-in"},
    "output": {"type": "string", "x-short": "o", "description": "The new .material file"}
  },
  "required": ["preset", "output"]
})";

Json arguments_of(const sconce_invocation* invocation) {
    return Json::parse(invocation->arguments, {}, "AUT001");
}

std::string output_of(const Json& arguments) {
    const std::string& output = arguments.at("output").string();
    if (!has_extension(output, ".material")) {
        fail({.code = "AUT001",
              .message = fmt::format("the output '{}' does not end with .material", output),
              .fix = "Write it as in: -o bricks.material.",
              .status = SCONCE_WRONG_USAGE});
    }
    return output;
}

/// Through its document, which validates it, and in a project gives its references ids.
void save_material(Context context, const sconce_invocation& invocation, const std::string& path,
                   const std::string& text) {
    make_folders(from_path(fs::absolute(to_path(path)).parent_path()), "AUT007");
    open_project_of(context, invocation, path);

    const auto& documents = context.require<sconce_documents>();
    const auto document = own(documents, documents.open, documents.close, path.c_str());
    const sconce_edit whole{.pointer = "", .value = text.c_str()};
    check(documents.edit(documents.self, document, &whole, 1, sizeof whole, 0));
    check(documents.save(documents.self, document, 0));
}

std::string preset_named(Context context, std::string name) {
    name = lower_case(name.starts_with(builtin_prefix) ? name.substr(builtin_prefix.size()) : name);
    // `builtin:Default` is the 2D one.
    name = name == "default" ? "defaultpbr" : name;

    std::string text;
    std::vector<std::string_view> known;
    for (const sconce_builtin& builtin : all_builtins(context)) {
        if (std::string_view(builtin.kind) == "material") {
            known.emplace_back(builtin.name);
            text = lower_case(builtin.name) == name ? contents_as_text(builtin) : text;
        }
    }
    if (text.empty()) {
        fail({.code = "AUT012",
              .message = fmt::format("there is no preset '{}'", name),
              .fix = suggest_name(name, known),
              .status = SCONCE_WRONG_USAGE});
    }
    return Json::parse(text, {}, "AUT012").pretty();
}

[[noreturn]] void refuse_folder(const Json& arguments, const Json& analysis) {
    const std::vector<Json>& candidates = analysis.at("candidates").items();
    const Json* error = candidates.size() == 1 ? candidates[0].find("error") : nullptr;
    const Json* match = arguments.find("match");

    Problem problem{.code = "AUT008", .origin = {.file = arguments.at("folder").string()}};
    if (!candidates.empty()) {
        problem.message =
            error != nullptr ? error->string() : "no image has a name that tells its role";
    } else if (match != nullptr) {
        problem.message = fmt::format("no image has '{}' in its name", match->string());
        problem.fix = "Give --match a part of the names, such as 2k, or leave it out.";
    } else {
        problem.message = "the folder holds no image, and the folders in it are not searched";
    }
    fail(problem);
}

} // namespace

Commands::Commands(Context context, Service& service)
    : Provider(context), _service(service),
      _tables{{{.self = this,
                .name = "material job",
                .summary = "Run one authoring job, and keep its files",
                .schema = job_schema,
                .run = method<&Commands::job>},
               {.self = this,
                .name = "material from-textures",
                .summary = "Make a PBR material from a folder of maps",
                .schema = textures_schema,
                .run = method<&Commands::from_textures>},
               {.self = this,
                .name = "material from-model",
                .summary = "Extract a glTF material, so that it no longer needs its model",
                .schema = model_schema,
                .run = method<&Commands::from_model>},
               {.self = this,
                .name = "material new",
                .summary = "Start a material from a preset",
                .schema = preset_schema,
                .run = method<&Commands::from_preset>}}} {
    for (const sconce_command& table : _tables) {
        context.contribute(table);
    }
}

Owned<sconce_job> Commands::run(const sconce_invocation& invocation, Json request,
                                const fs::path& folder) const {
    constexpr uint32_t patience_ms = 20;
    Owned<sconce_job> handle = _service.start(std::move(request), folder);
    const Job& job = _service.job(handle);

    for (uint32_t state = 0; state <= SCONCE_JOB_RUNNING;
         _service.wait(handle, patience_ms, &state)) {
        if (invocation.cancelled(invocation.self) != 0) {
            _service.cancel(handle);
        } else if (const uint32_t total = job.signals.total; total > 0) {
            invocation.progress(invocation.self, job.signals.done, total);
        }
    }

    if (job.state == SCONCE_JOB_CANCELLED || invocation.cancelled(invocation.self) != 0) {
        fail({.code = "AUT011", .message = "the job was stopped", .status = SCONCE_FAILED});
    }
    if (job.state == SCONCE_JOB_FAILED) {
        fail(job.error);
    }
    for (const Problem& warning : job.warnings) {
        context().warn(warning);
    }
    return handle;
}

void Commands::publish(const sconce_invocation& invocation, const Json& made,
                       const std::string& output) const {
    const fs::path path = fs::absolute(to_path(output));
    const Owned<sconce_job> copied =
        run(invocation,
            Json::object(
                {{"operation", "portable"},
                 {"resource", made.at("resource")},
                 {"destinationDirectory", from_path(fs::path(path).replace_extension(".textures"))},
                 {"publication", from_path(path)}}),
            to_path(made.at("directory").string()));

    std::string text;
    _service.material(copied, output.c_str(), append_to(text));
    save_material(context(), invocation, output, text);
    _service.retain(copied);

    const Json material = Json::parse(text, {}, "AUT001");
    write(invocation.result, Json::object({{"output", output},
                                           {"directory", result_of(copied).at("directory")},
                                           {"resource", material}})
                                 .dump());
    for (const Json& value : material.at("parameters").members()) {
        if (const std::optional<Reference> texture = texture_in(value)) {
            write(invocation.text, fmt::format("{:<21} {}\n", value.key(), texture->path));
        }
    }
}

void Commands::job(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const std::string output = arguments.find("output") != nullptr ? output_of(arguments) : "";
    const std::string& file = arguments.at("request").string();
    const fs::path folder = fs::absolute(to_path(file)).parent_path();
    Json request =
        Json::parse(read_file(file, max_request_bytes, "AUT006"), {.file = file}, "AUT001");

    // Only its project knows where a file with an id is now.
    if (const Json* resource = request.find("resource");
        resource != nullptr && resource->dump().find("\"id") != std::string::npos) {
        const Json* base = request.find("baseDirectory");
        open_project_of(context(), *invocation,
                        from_path(resolve(folder, base != nullptr ? base->string() : "")));
    }

    const Owned<sconce_job> job = run(*invocation, std::move(request), folder);
    if (output.empty()) {
        _service.retain(job);
        write(invocation->result, result_of(job).dump());
        write(invocation->text, result_of(job).pretty());
    } else if (result_of(job).find("resource") != nullptr) {
        publish(*invocation, result_of(job), output);
    } else {
        fail({.code = "AUT001",
              .message = "the job's operation makes no material to write",
              .fix = "Leave out -o, or use prepareTextures or extractModel.",
              .origin = {.file = file},
              .status = SCONCE_WRONG_USAGE});
    }
}

void Commands::from_textures(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const std::string output = output_of(arguments);
    const std::string& folder = arguments.at("folder").string();

    Json request =
        Json::object({{"operation", "analyzeTextures"}, {"files", Json::array({folder})}});
    if (const Json* match = arguments.find("match")) {
        request.set("match", *match);
    }
    const Owned<sconce_job> analysed = run(*invocation, std::move(request), fs::current_path());
    const Json& analysis = result_of(analysed);
    if (analysis.at("maps").items().empty()) {
        refuse_folder(arguments, analysis);
    }

    const Owned<sconce_job> prepared =
        run(*invocation,
            Json::object({{"operation", "prepareTextures"},
                          {"maps", analysis.at("maps")},
                          {"name", from_path(to_path(output).stem())}}),
            fs::current_path());
    for (const Json& note : analysis.at("notes").items()) {
        context().warn({.code = "AUT009", .message = note.string(), .origin = {.file = folder}});
    }
    publish(*invocation, result_of(prepared), output);
}

void Commands::from_model(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const std::string output = output_of(arguments);
    const Owned<sconce_job> extracted = run(*invocation,
                                            Json::object({{"operation", "extractModel"},
                                                          {"path", arguments.at("model")},
                                                          {"material", arguments.at("index")}}),
                                            fs::current_path());
    publish(*invocation, result_of(extracted), output);
}

void Commands::from_preset(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const std::string output = output_of(arguments);
    const std::string text = preset_named(context(), arguments.at("preset").string());
    if (std::error_code error; fs::exists(to_path(output), error)) {
        fail({.code = "AUT012",
              .message = "the file exists, and a new material would lose what it holds",
              .fix = "Give another name, or delete the file.",
              .origin = {.file = output}});
    }

    save_material(context(), *invocation, output, text);
    write(invocation->result, Json::object({{"output", output}}).dump());
    write(invocation->text, fmt::format("Wrote {}\n", output));
}

} // namespace sconce::authoring
