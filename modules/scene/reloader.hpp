#pragma once

#include "scene_files.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::scene {

/// It holds pointers, so that a reload can put another scene under a handle.
using ScenePool = Pool<sconce_scene, std::unique_ptr<Scene>>;

/// Reads a scene again on the side when one of its files changes, and swaps that in.
class Reloader : public Provider {
public:
    Reloader(Context context, ScenePool& scenes, NodePool& nodes, Catalog& catalog)
        : Provider(context), _scenes(scenes), _nodes(nodes), _catalog(catalog) {}

    sconce_reloader table();

private:
    void prepare(sconce_asset asset, const sconce_asset_info* next);
    void commit();
    void discard();
    static uint32_t busy(void* self);

    /// Fails for a file that cannot be read, or that brings a new error.
    std::unique_ptr<Scene> read_again(const Scene& old, NextVersion next, const char* name);

    struct Swap {
        sconce_scene handle{};
        std::unique_ptr<Scene> next; ///< Null for a scene that stays, since calls have edited it.
    };

    ScenePool& _scenes;
    NodePool& _nodes;
    Catalog& _catalog;
    std::vector<Swap> _swaps;
};

} // namespace sconce::scene
