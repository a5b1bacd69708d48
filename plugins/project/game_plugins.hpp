#pragma once

#include <sconce/cpp/json.hpp>

#include <filesystem>

namespace sconce::project {

struct GamePlugin {
    std::string name;
    Json manifest;
    std::filesystem::path library;
};

/// The running plugins that are not only for development. Fails if a game cannot run with those.
std::vector<GamePlugin> game_plugins(Context context);

/// This plugin, whose version is Sconce's.
const sconce_plugin_info& own_plugin(Context context);

/// The folder of the player that came with this Sconce for a target. It need not exist.
std::filesystem::path own_player_folder(Context context, std::string_view target);

} // namespace sconce::project
