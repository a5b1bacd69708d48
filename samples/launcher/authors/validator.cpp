#include "validator.hpp"

#include "platform.hpp"
#include "trial.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <chrono>

namespace sconce::launcher {
namespace {

namespace fs = std::filesystem;

constexpr const char* validate_schema = R"({
  "type": "object",
  "required": ["dir"],
  "properties": {
    "dir": {"type": "string", "x-positional": true,
            "description": "The built plugin's folder, which holds plugin.json and its library"},
    "timeout": {"type": "number", "minimum": 0.1, "maximum": 3600, "default": 60,
                "description": "The seconds after which it is taken to hang"}
  }
})";

/// What the child has told.
struct Account {
    std::string step = "it was being found";
    std::optional<Json> plugin;
    bool saw_error = false;
};

void require_manifest(const fs::path& manifest) {
    std::error_code ignored;
    if (!fs::exists(manifest, ignored)) {
        fail({.code = "PLG001",
              .message = fs::is_directory(manifest.parent_path(), ignored)
                             ? "the folder has no plugin.json"
                             : "there is no such folder",
              .fix = "Name a built plugin's own folder, such as build/plugins/NAME.",
              .origin = {.file = from_path(manifest.parent_path())},
              .status = SCONCE_NOT_FOUND});
    }
}

std::vector<std::string> trial_arguments(const GlobalOptions& globals, const std::string& folder) {
    std::vector<std::string> arguments = {trial_option};
    for (const std::string& name : globals.without) {
        arguments.push_back("--without=" + name);
    }
    for (const std::string& path : globals.plugin_paths) {
        arguments.push_back("--plugin-path=" + path);
    }
    arguments.push_back("--plugin-path=" + folder);
    return arguments;
}

Problem problem_of(const Json& note) {
    const auto number = [&](const char* key) {
        return static_cast<uint32_t>(note.at(key).integer(0, UINT32_MAX));
    };
    return {.code = note.at("code").string(),
            .message = note.at("message").string(),
            .fix = note.at("fix").string(),
            .origin = {.file = note.at("file").string(),
                       .line = number("line"),
                       .column = number("column")},
            .severity = number("severity")};
}

/// Reports the child's diagnostics. A line that its death has cut short is dropped.
Account hear(Context context, std::string_view lines) {
    Account account;
    for (size_t end = 0; (end = lines.find('\n')) != std::string_view::npos;) {
        const Json note = Json::parse(lines.substr(0, end), {}, "PLG031");
        lines.remove_prefix(end + 1);

        if (const Json* step = note.find("step")) {
            account.step = step->string();
        } else if (const Json* plugin = note.find("plugin")) {
            account.plugin = *plugin;
        } else {
            const Problem problem = problem_of(note);
            account.saw_error |= problem.severity == SCONCE_ERROR;
            context.report(problem);
        }
    }
    return account;
}

} // namespace

sconce_command Validator::table() {
    return {.self = this,
            .name = "plugin validate",
            .summary = "Check a built plugin's manifest and ABI, by running it in a child process",
            .schema = validate_schema,
            .run = method<&Validator::run>};
}

void Validator::run(const sconce_invocation* invocation) const {
    const Json arguments = Json::parse(invocation->arguments, {}, "PLG020");
    const std::string& given = arguments.at("dir").string();
    const std::string folder = given.empty() ? "." : given;
    const std::string manifest = from_path(to_path(folder) / "plugin.json");
    if (invocation->lasting != 0 && !_globals.trust_project) {
        fail({.code = "PLG034", .message = "validating would run the project's code"});
    }
    require_manifest(to_path(manifest));

    using Clock = std::chrono::steady_clock;
    const std::chrono::duration<double> timeout(arguments.at("timeout").number());
    const auto deadline = Clock::now() + timeout;
    const ChildEnd end = run_self(trial_arguments(_globals, folder), [&] {
        return Clock::now() > deadline || invocation->cancelled(invocation->self) != 0;
    });

    const Account account = hear(context(), end.output);
    std::string death;
    if (invocation->cancelled(invocation->self) != 0) {
        death = "the check was stopped";
    } else if (end.given_up) {
        death = fmt::format("the plugin hung for {} s", timeout.count());
    } else if (!end.signal.empty()) {
        death = fmt::format("the plugin crashed ({})", end.signal);
    } else if (end.exit_code != 0 || account.step != last_step) {
        death = fmt::format("the plugin ended the process with the status {}", end.exit_code);
    }
    if (!death.empty()) {
        fail({.code = "PLG031",
              .message = fmt::format("{} while {}", death, account.step),
              .origin = {.file = manifest}});
    }
    if (account.saw_error || !account.plugin) {
        throw Failure(SCONCE_INVALID);
    }

    write(invocation->result, account.plugin->dump());
    write(invocation->text, fmt::format("{} {} is valid.\n", account.plugin->at("name").string(),
                                        account.plugin->at("version").string()));
}

} // namespace sconce::launcher
