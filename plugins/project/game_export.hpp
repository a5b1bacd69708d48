#pragma once

#include "project.hpp"

#include <sconce/cpp/json.hpp>

namespace sconce::project {

struct GameExport {
    size_t assets = 0;
    uint64_t bytes = 0;
    std::string start; ///< The name of the file to run or open.
    std::vector<Json> plugins;
    std::vector<Json> libraries; ///< Shared ones, which went with the game.
};

/// Both write a folder that holds the pack and a player, as `export_pack` writes the pack alone.
GameExport export_native(Project& project, const std::string& folder, sconce_progress progress);
/// An empty `player` is the one that came with this Sconce.
GameExport export_web(Project& project, const std::string& folder, const std::string& player,
                      sconce_progress progress);

} // namespace sconce::project
