#pragma once

#include "stage.hpp"

#include <sconce/windows.h>

namespace sconce::tools {

/// Turns drags and the wheel into a pan and a zoom over the scene's own cameras.
class Navigator {
public:
    void take(const sconce_event& event);

    /// Draws a frame, after moving by what was taken since the last. Returns as `Stage::draw`.
    bool draw(Stage& stage, const sconce_views& views, sconce_view view);

private:
    using Point = std::array<float, 2>;

    /// Moves the picture by that many pixels, at the scale of the view's last frame.
    void slide(const sconce_views& views, sconce_view view, Point pixels);

    sconce_scene_draw _navigation;
    Point _pointer{};
    Point _dragged{};
    float _notches = 0;
    uint32_t _buttons_down = 0;
    bool _drawn = false; ///< Whether the view's last frame was drawn with `_navigation`.
};

} // namespace sconce::tools
