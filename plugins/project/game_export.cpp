#include "game_export.hpp"

#include "game_plugins.hpp"
#include "pack_export.hpp"
#include "platform.hpp"
#include "search_path.hpp"
#include "shipment.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/mapped_file.hpp>
#include <sconce/cpp/stamps.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sconce::project {
namespace {

namespace fs = std::filesystem;

/// The C and C++ runtimes, and what belongs to the graphics driver, the display and sound. A copy
/// from another machine would break the driver.
bool is_on_every_desktop(std::string_view library) {
    constexpr std::string_view starts[] = {
        "ld-linux",  "libc.so",   "libm.so", "libdl.so",  "librt.so",   "libpthread.so",
        "libgcc_s.", "libstdc++", "libEGL.", "libGL.",    "libGLX.",    "libGLdispatch.",
        "libOpenGL", "libGLESv2", "libdrm.", "libgbm.",   "libvulkan.", "libwayland-client.",
        "libX11",    "libxcb",    "libz.so", "libasound."};
    return std::any_of(std::begin(starts), std::end(starts),
                       [&](std::string_view start) { return library.starts_with(start); });
}

/// A name that needs no quoting in a shell, and is no other file's in the export.
std::string file_name_for(std::string_view title, size_t longest = 64) {
    std::string name;
    for (const char letter : title.substr(0, longest)) {
        if (std::isalnum(letter, std::locale::classic()) || letter == '_') {
            name += std::tolower(letter, std::locale::classic());
        } else if (!name.empty() && name.back() != '-') {
            name += '-';
        }
    }
    name.erase(name.find_last_not_of('-') + 1);
    return name.empty() || name == "lib" ? "game" : name;
}

std::string as_html(std::string_view text) {
    std::string html;
    for (const char letter : text) {
        const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
        html += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return html;
}

/// Replaces each "{{name}}" of the page, and none that a value brings.
std::string fill_in(std::string page, const std::map<std::string, std::string>& values) {
    for (size_t at = 0; (at = page.find("{{", at)) != std::string::npos;) {
        const size_t length = page.find("}}", at) + 2 - at;
        const auto value = values.find(page.substr(at, length));
        if (value == values.end()) {
            ++at;
            continue;
        }
        const std::string html = as_html(value->second);
        page.replace(at, length, html);
        at += html.size();
    }
    return page;
}

/// What both targets ask before any work is done.
std::vector<GamePlugin> check_game(const Project& project, const std::string& output) {
    refuse_to_replace_a_source(project.folder(), output + "/game.pack");
    const Origin manifest{.file = project.folder().shown(manifest_name)};
    if (project.manifest().scene.empty()) {
        fail({.code = "AST027",
              .message = "the project names no scene, so a player would have none to start with",
              .fix = R"(Set "scene" in sconce.json.)",
              .origin = manifest});
    }
    if (!project.are_plugins_running()) {
        fail({.code = "AST027",
              .message = "the project's plugins are not all running, so the game would lack them",
              .fix = "If you trust the project, add --trust-project. Check that they are built.",
              .origin = manifest});
    }
    return game_plugins(project.context());
}

/// Starts a game with its pack.
GameExport add_pack(Project& project, const Shipment& shipment, std::span<const GamePlugin> plugins,
                    sconce_progress progress) {
    GameExport game;
    const std::string path = shipment.place("game.pack");
    try {
        game.assets = export_pack(project, path, progress);
    } catch (Error& error) {
        if (std::string& file = error.problem().origin.file; file == path) {
            file = shipment.shown();
        }
        throw;
    }
    for (const GamePlugin& plugin : plugins) {
        game.plugins.emplace_back(plugin.name);
    }
    return game;
}

Json settings_of(const Manifest& manifest) {
    return Json::object({{"format", 1},
                         {"title", manifest.title},
                         {"size", Json::array({manifest.size[0], manifest.size[1]})}});
}

void add_library(const Shipment& shipment, const std::string& name, const std::string& source) {
    shipment.add(name, without_search_path(std::string(MappedFile(source, "AST033").bytes())));
}

/// Each comes after those that it needs.
void add_libraries(const Shipment& shipment, const std::string& user, std::set<std::string>& seen,
                   std::vector<Json>& names) {
    for (const LoadedLibrary& library : libraries_needed_by(user)) {
        if (library.name.find('/') != std::string::npos) {
            fail({.code = "AST033",
                  .message = fmt::format("the library needs '{}' by its path, which no other "
                                         "machine has",
                                         library.name),
                  .fix = "Give that library a soname, and link again.",
                  .origin = {.file = user}});
        }
        if (!is_on_every_desktop(library.name) && seen.insert(library.name).second) {
            add_libraries(shipment, library.path, seen, names);
            add_library(shipment, "lib/" + library.name, library.path);
            names.emplace_back(library.name);
        }
    }
}

/// Refuses a player that lacks one of `plugins`, and gives those that it has besides.
std::vector<Json> spare_plugins_of(const fs::path& player, std::string_view own_version,
                                   std::span<const GamePlugin> plugins) {
    const std::string path = from_path(player / "player.json");
    if (!stamp_of(path).exists) {
        fail({.code = "AST033",
              .message = "there is no web player here",
              .fix = "Build Sconce with Emscripten installed and -DSCONCE_WEB=ON, or give "
                     "--player the folder that sconce_add_web_player() has built.",
              .origin = {.file = from_path(player)},
              .status = SCONCE_NOT_FOUND});
    }

    const Json root =
        Json::parse(read_file(path, Json::max_bytes, "AST033"), {.file = path}, "AST033");
    root.check_format(1);
    if (const Json& version = root.at("sconce"); version.string() != own_version) {
        version.refuse(fmt::format("the player is of Sconce {}, and this is {}", version.string(),
                                   own_version),
                       "Build the player again.");
    }

    std::vector<Json> spare = root.at("plugins").items();
    std::vector<std::string> missing;
    for (const GamePlugin& plugin : plugins) {
        if (std::erase_if(spare, [&](const Json& had) { return had.string() == plugin.name; }) ==
            0) {
            missing.push_back('\'' + plugin.name + '\'');
        }
    }
    if (!missing.empty()) {
        fail({.code = "AST033",
              .message = fmt::format("the web player was not built with the plugin{} {}",
                                     missing.size() > 1 ? "s" : "", fmt::join(missing, ", ")),
              .fix = "Build one that is with sconce_add_web_player(), and give its folder to "
                     "--player. Leave out a plugin that the game does not use with --without.",
              .origin = {.file = path},
              .status = SCONCE_UNSUPPORTED});
    }
    return spare;
}

} // namespace

GameExport export_native(Project& project, const std::string& folder, sconce_progress progress) {
    std::vector<GamePlugin> plugins = check_game(project, folder);
    const std::string player = from_path(own_player_folder(project.context(), "native") / "player");
    if (!stamp_of(player).exists) {
        fail({.code = "AST033",
              .message = "this Sconce has no player",
              .fix = "Build its target sconce_player.",
              .origin = {.file = player},
              .status = SCONCE_NOT_FOUND});
    }

    Shipment shipment(folder);
    GameExport game = add_pack(project, shipment, plugins, progress);
    game.start = file_name_for(project.manifest().title);
    shipment.copy(game.start, player);

    std::set<std::string> libraries;
    std::set<std::string> homes;
    for (GamePlugin& plugin : plugins) {
        // A name is any text, and a library may lie anywhere.
        std::string home = "lib/sconce/plugins/" + file_name_for(plugin.name);
        while (!homes.insert(home).second) {
            home += '_';
        }
        const std::string file = from_path(plugin.library.filename());
        plugin.manifest.set("library", file);
        shipment.add(home + "/plugin.json", plugin.manifest.pretty());
        add_library(shipment, fmt::format("{}/{}", home, file), from_path(plugin.library));
        add_libraries(shipment, from_path(plugin.library), libraries, game.libraries);
    }

    Json settings = settings_of(project.manifest());
    settings.set("libraries", Json::array(game.libraries));
    shipment.add("game.json", settings.pretty());

    Crew(project.context(), progress).check_in();
    game.bytes = shipment.deliver();
    return game;
}

GameExport export_web(Project& project, const std::string& folder, const std::string& player,
                      sconce_progress progress) {
    const std::vector<GamePlugin> plugins = check_game(project, folder);
    const fs::path from =
        player.empty() ? own_player_folder(project.context(), "web") : to_path(player);
    Json settings = settings_of(project.manifest());
    settings.set("without", Json::array(spare_plugins_of(
                                from, own_plugin(project.context()).version, plugins)));

    Shipment shipment(folder);
    GameExport game = add_pack(project, shipment, plugins, progress);
    if (const int64_t size = stamp_of(shipment.place("game.pack")).size; size > 1 << 30) {
        fail(
            {.code = "AST027",
             .message = fmt::format("the pack has {} MiB, and a web player takes 1024", size >> 20),
             .fix = "Remove unused assets, or give large textures a maxSize or compression.",
             .origin = {.file = folder},
             .status = SCONCE_TOO_LARGE});
    }
    shipment.add("game.json", settings.pretty());
    for (const char* name : {"page.js", "player.js", "player.wasm"}) {
        shipment.add(name, MappedFile(from_path(from / name), "AST033").bytes());
    }

    // The page asks for its files by this, so that no cache mixes two exports.
    Digester version;
    size_t bytes = 0;
    for (const char* name : {"game.json", "game.pack", "page.js", "player.js", "player.wasm"}) {
        const MappedFile file(shipment.place(name), "AST021");
        version.add(file.bytes());
        bytes += std::string_view(name).ends_with(".js") ? 0 : file.bytes().size();
    }
    game.start = "index.html";
    shipment.add(game.start,
                 fill_in(read_file(from_path(from / game.start), Json::max_bytes, "AST033"),
                         {{"{{title}}", project.manifest().title},
                          {"{{version}}", version.digest().text().substr(0, 12)},
                          {"{{bytes}}", std::to_string(bytes)}}));

    Crew(project.context(), progress).check_in();
    game.bytes = shipment.deliver();
    return game;
}

} // namespace sconce::project
