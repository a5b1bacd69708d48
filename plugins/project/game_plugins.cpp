#include "game_plugins.hpp"

#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace sconce::project {
namespace {

namespace fs = std::filesystem;

/// What samples/player asks for.
constexpr const char* player_needs[] = {"sconce.packs@1", "sconce.scenes@1", "sconce.windows@1",
                                        nullptr};

/// As the core reads a manifest's "library".
fs::path library_of(const sconce_plugin_info& plugin, const Json& manifest) {
    std::string written = manifest.at("library").string();
    std::replace(written.begin(), written.end(), '\\', '/');
    if ((from_path(to_path(written).filename()) + '.').find(".so.") == std::string::npos) {
        written += ".so";
    }
    return fs::absolute(to_path(plugin.manifest).parent_path() / to_path(written));
}

void check_needs(const std::set<std::string>& provided, const char* const* needs,
                 const std::string& user) {
    for (; *needs != nullptr; ++needs) {
        if (!provided.contains(*needs)) {
            fail({.code = "AST033",
                  .message = fmt::format("{} requires {}, which no plugin of a game provides", user,
                                         *needs),
                  .fix = "Do not leave its provider out. Give a plugin that games do without "
                         R"("development": true in its plugin.json.)"});
        }
    }
}

} // namespace

std::vector<GamePlugin> game_plugins(Context context) {
    std::vector<GamePlugin> plugins;
    std::vector<const sconce_plugin_info*> infos;
    std::set<std::string> provided;
    for (size_t index = 0; const auto* info = sconce_plugin_at(context.get(), index); ++index) {
        if (info->loaded == 0) {
            continue;
        }
        Json manifest = Json::parse(read_file(info->manifest, Json::max_bytes, "AST033"),
                                    {.file = info->manifest}, "AST033");
        if (const Json* flag = manifest.find("development"); flag != nullptr && flag->boolean()) {
            continue;
        }

        for (const char* const* service = info->provides; *service != nullptr; ++service) {
            provided.insert(*service);
        }
        fs::path library = library_of(*info, manifest);
        plugins.push_back({info->name, std::move(manifest), std::move(library)});
        infos.push_back(info);
    }

    check_needs(provided, player_needs, "the player");
    for (const sconce_plugin_info* info : infos) {
        check_needs(provided, info->requirements, fmt::format("the plugin '{}'", info->name));
    }
    return plugins;
}

const sconce_plugin_info& own_plugin(Context context) {
    for (size_t index = 0;; ++index) {
        const sconce_plugin_info& info = required(sconce_plugin_at(context.get(), index), "plugin");
        if (info.loaded != 0 && std::string_view(info.name) == "project") {
            return info;
        }
    }
}

fs::path own_player_folder(Context context, std::string_view target) {
    const fs::path plugins = to_path(own_plugin(context).manifest).parent_path().parent_path();
    return plugins.parent_path() / "players" / target;
}

} // namespace sconce::project
