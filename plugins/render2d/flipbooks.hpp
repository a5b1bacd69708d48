#pragma once

#include "components.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/project_hooks.h>
#include <sconce/sheets.h>
#include <sconce/texels.h>

#include <unordered_map>

namespace sconce::render2d {

/// Chooses the frame that each sprite with a `Flipbook` shows, from the scene's time alone.
class Flipbooks : public Provider {
public:
    explicit Flipbooks(Context context);

    /// What a sprite shows, in the extraction that is under way.
    sconce_texture texture_for(const sconce_instance& sprite, sconce_texture own) {
        return _playing == nullptr ? own : frame_for(sprite, own);
    }

    /// Of what the node's sprite played when it was last drawn, or else `own`.
    [[nodiscard]] sconce_texture first_frame(sconce_node node, sconce_texture own) const;

private:
    struct Step {
        sconce_texture frame{};
        double end = 0; ///< In seconds, by the sheet's durations.
    };

    /// What the steps were made from.
    struct Recipe {
        uint64_t sheet = 0;
        uint64_t revision = 0;
        std::string tag;
        std::vector<std::pair<uint64_t, std::string>> frames;

        [[nodiscard]] bool matches(const Flipbook& data) const;
    };

    struct Player {
        const Flipbook* data = nullptr; ///< Null unless the current extraction has it.
        const sconce_origin* origin = nullptr;
        Recipe recipe;
        std::vector<Step> steps;
        /// All that it has played of this sheet, so that a change of tag uploads nothing again.
        std::unordered_map<uint64_t, Owned<sconce_texture>> held;
    };

    using Players = std::unordered_map<uint64_t, Player>; ///< By node.

    void extract(const sconce_extraction* extraction);
    void forget(sconce_scene scene);
    void texture_changed(sconce_texture texture, uint32_t change, sconce_rect area);
    void check_scene(const sconce_scenes* scenes, sconce_scene scene) const;

    sconce_texture frame_for(const sconce_instance& sprite, sconce_texture sheet);
    void follow(Player& player, sconce_texture sheet) const;
    void list_steps(Player& player, sconce_texture sheet) const;

    const sconce_textures& _textures;
    const sconce_sheets& _sheets;
    std::unordered_map<uint64_t, Players> _by_scene;
    Players* _playing = nullptr;
    double _time = 0;
    uint64_t _revision = 1; ///< Grows when a texture is reloaded.

    sconce_system _system;
    sconce_texture_watcher _watcher;
    sconce_scene_check _check{.self = this, .check = method<&Flipbooks::check_scene>};
};

} // namespace sconce::render2d
