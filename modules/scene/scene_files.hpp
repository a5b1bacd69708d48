#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// A parsed `.scene`, with the files that it instances.
struct SceneFile {
    std::string name;
    std::string_view text;
    Json document;
    std::map<const Json*, const SceneFile*> instances; ///< By reference, where that is good.

    // With all its instances:
    uint64_t nodes = 0;
    uint64_t bytes = 0;
    uint32_t height = 0;
};

/// The bytes that a reload would give an asset.
struct NextVersion {
    sconce_asset asset{};
    std::string_view text;
};

/// Fails, and has reported why, where the reference does not lead to a scene.
SharedAsset acquire_scene(Context context, const std::string& reference, const Origin& origin,
                          uint32_t edition);

/// Reads each file of a scene once, and measures the whole before any node is made.
class SceneFiles {
public:
    /// The scene takes a hold on each asset, and hears of each bad instance.
    SceneFiles(Scene& scene, NextVersion next);

    /// Fails where the file is no scene at all, or the instances are too many or too deep.
    /// With a null `asset`, the file is the scene's `text`.
    const SceneFile& open(const SharedAsset& asset);

private:
    void read(SceneFile& file);
    void follow(SceneFile& file, const Json& reference);
    /// Fails for a file that cannot be instanced here. Null where that has been reported.
    const SceneFile* find_instanced(const Json& reference);
    [[noreturn]] void refuse_cycle(const SceneFile& file, const Json& reference) const;

    Scene& _scene;
    const sconce_assets& _assets;
    NextVersion _next;
    std::map<uint64_t, SceneFile> _files; ///< By asset.
    std::vector<const SceneFile*> _open;  ///< Outermost first.
};

} // namespace sconce::scene
