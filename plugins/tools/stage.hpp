#pragma once

#include "picture_options.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/scenes.h>

namespace sconce::tools {

/// A loaded scene and the camera that was asked for. It needs no device until it draws.
class Stage {
public:
    /// Fails where the scene cannot be read at all, or has no such node.
    Stage(const sconce_scenes& scenes, const PictureOptions& options);

    /// Fails only where the chosen node is no camera. After any other fault, which has been
    /// reported, the view holds what could be drawn and the result is false.
    bool draw(sconce_view view, sconce_scene_draw navigation = {}) const;

private:
    const sconce_scenes& _scenes;
    Owned<sconce_scene> _scene;
    sconce_node _camera{};
};

/// A view of that size with the debug display that was asked for.
Owned<sconce_view> make_view(const sconce_views& views, const PictureOptions& options);

} // namespace sconce::tools
