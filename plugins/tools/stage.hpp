#pragma once

#include "picture_options.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/scenes.h>

namespace sconce::tools {

/// A loaded scene and the camera that was asked for. It needs no device until it draws.
class Stage {
public:
    /// Fails where the scene cannot be read at all, or has no such node.
    Stage(const sconce_scenes& scenes, const std::string& path, const PictureOptions& options);

    void set_time(double seconds) const;
    /// Swaps in the files that have changed. From then on, every active camera stands in for a
    /// chosen one that has gone.
    void reload(const sconce_assets& assets);

    /// Fails only where the chosen node is no camera. After any other fault, which has been
    /// reported, the view holds what could be drawn and the result is false.
    bool draw(sconce_view view, sconce_scene_draw navigation = {});

private:
    const sconce_scenes& _scenes;
    Owned<sconce_scene> _scene;
    std::optional<std::string> _camera_name;
    sconce_node _camera{};
    bool _reloaded = false;
};

/// A view of that size with the debug display that was asked for.
Owned<sconce_view> make_view(const sconce_views& views, const PictureOptions& options);

} // namespace sconce::tools
