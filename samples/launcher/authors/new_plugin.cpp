#include "new_plugin.hpp"

#include "codes.hpp"
#include "startup.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/builtins.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/new_file.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace sconce::launcher {
namespace {

constexpr size_t max_name_bytes = 48;

constexpr const char* schema = R"({
  "type": "object",
  "required": ["name", "dir"],
  "properties": {
    "name": {"type": "string", "x-positional": true, "x-path": "none",
             "description": "Lower-case words with hyphens between, such as heat-haze"},
    "dir": {"type": "string", "x-positional": true, "description": "The folder to write it in"},
    "language": {"type": "string", "enum": ["c", "c++"], "default": "c++",
                 "description": "C99 or C++20"}
  }
})";

using Texts = std::map<std::string, std::string>;

bool is_letter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// The name goes into code, paths and commands, so it holds nothing that any of them escapes.
void check_spelling(const std::string& name) {
    const bool sound =
        !name.empty() && name.size() <= max_name_bytes && is_letter(name.front()) &&
        name.back() != '-' && name.find("--") == std::string::npos &&
        std::all_of(name.begin(), name.end(), [](char letter) {
            return is_letter(letter) || letter == '-' || (letter >= '0' && letter <= '9');
        });
    if (!sound) {
        wrong_usage(fmt::format("'{}' cannot be a plugin's name", name),
                    fmt::format("Start with a letter, and use up to {} lower-case letters, digits "
                                "and single hyphens, as in heat-haze.",
                                max_name_bytes));
    }
}

/// "heat-haze" gives "HeatHaze".
std::string title_of(std::string_view name) {
    std::string title;
    char previous = '-';
    for (const char letter : name) {
        if (letter != '-') {
            title += previous == '-' && is_letter(letter) ? static_cast<char>(letter - 'a' + 'A')
                                                          : letter;
        }
        previous = letter;
    }
    return title;
}

/// A new plugin must not replace or hide what is there.
void check_is_free(Context context, const std::string& name) {
    const auto refuse = [&](const std::string& owner) {
        wrong_usage(fmt::format("the name '{}' is taken by {}", name, owner), "Choose another.");
    };

    for (const sconce_plugin_info* plugin : plugins_of(context)) {
        if (plugin->name == name) {
            refuse(fmt::format("the plugin at {}", plugin->manifest));
        }
    }
    for (const sconce_builtin& builtin : all_builtins(context)) {
        if (builtin.name == title_of(name) && builtin.kind != std::string_view("pass")) {
            refuse(fmt::format("builtin:{}", builtin.name));
        }
    }
    context.each<sconce_command>([&](const sconce_command& command) {
        if (command.name != nullptr && command.name == name) {
            refuse("a command");
        }
    });
    if (name == "explain" || name == "mcp" || name == "plugins") {
        refuse("a command");
    }
}

std::string filled(std::string text, const Texts& words) {
    for (const auto& [mark, word] : words) {
        for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += word.size()) {
            text.replace(at, mark.size(), word);
        }
    }
    return text;
}

/// By their paths in the new folder.
Texts files_of(const std::string& name, bool in_c) {
    const Texts sources = {
#include "template.inc"
    };
    const std::string extension = in_c ? "c" : "cpp";
    const std::string title = title_of(name);
    const Texts words = {{"@NAME@", name},
                         {"@TITLE@", title},
                         {"@EXTENSION@", extension},
                         {"@LANGUAGES@", in_c ? "C" : "C CXX"}};

    Texts files = {{".gitignore", "gitignore"},
                   {"shaders/" + title + ".glsl", "shader.glsl"},
                   {"shaders/" + title + ".material", "shader.material"}};
    for (const std::string& path : std::initializer_list<std::string>{
             "CMakeLists.txt", "README.md", "example.scene", "plugin.json", "plugin." + extension,
             "test." + extension}) {
        files[path] = path;
    }
    for (auto& [path, text] : files) {
        text = filled(sources.at(text), words);
    }
    return files;
}

/// Writes all of them or none, and over nothing.
void write_all(const std::filesystem::path& folder, const Texts& files) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    for (const auto& [path, text] : files) {
        if (fs::exists(fs::symlink_status(folder / path, ignored))) {
            fail({.code = "PLG030",
                  .message = "the file is there already, so nothing is written",
                  .fix = "Choose a new or empty folder.",
                  .origin = {.file = from_path(folder / path)}});
        }
    }

    try {
        make_folders(from_path(folder / "shaders"), "PLG030");
        for (const auto& [path, text] : files) {
            write_file(from_path(folder / path), text, "PLG030");
        }
    } catch (const Error&) {
        for (const auto& [path, text] : files) {
            fs::remove(folder / path, ignored);
        }
        throw;
    }
}

} // namespace

sconce_command NewPlugin::table() {
    return {.self = this,
            .name = "plugin new",
            .summary = "Write a plugin that builds against the installed SDK",
            .schema = schema,
            .run = method<&NewPlugin::run>};
}

void NewPlugin::run(const sconce_invocation* invocation) const {
    const Json arguments = Json::parse(invocation->arguments, {}, "PLG020");
    const std::string& name = arguments.at("name").string();
    const std::string& folder = arguments.at("dir").string();
    check_spelling(name);
    check_is_free(context(), name);
    if (folder.empty()) {
        wrong_usage("the folder's name is empty", "Name a folder; . is the working directory.");
    }

    const Texts files = files_of(name, arguments.at("language").string() == "c");
    write_all(to_path(folder), files);

    Json paths = Json::array();
    for (const auto& [path, text] : files) {
        paths.items().emplace_back(path);
    }
    write(invocation->result, Json::object({{"folder", folder}, {"files", paths}}).dump());
    write(invocation->text, fmt::format("Wrote the plugin '{}' in {}. From there:\n"
                                        "  cmake -B build && cmake --build build\n"
                                        "  ctest --test-dir build\n",
                                        name, folder));
}

} // namespace sconce::launcher
