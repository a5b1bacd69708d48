#pragma once

#include "stage.hpp"

#include <sconce/windows.h>

namespace sconce::tools {

/// Turns drags and the wheel into a pan, a zoom and in 3D an orbit, over the scene's own cameras.
class Navigator {
public:
    void take(const sconce_event& event);

    /// Draws a frame, after moving by what was taken since the last. Returns as `Stage::draw`.
    bool draw(Stage& stage, const sconce_views& views, sconce_view view);

private:
    using Point = std::array<float, 2>;

    /// Moves the picture by that many pixels, at the scale of the view's last frame.
    void slide(const sconce_views& views, sconce_view view, Point pixels);

    void move_in_2d(Stage& stage, const sconce_views& views, sconce_view view);
    void move_in_3d(Orbiter& orbiter, const sconce_views& views, sconce_view view) const;

    sconce_scene_draw _navigation;
    std::optional<Orbiter> _orbiter; ///< From the first move of a 3D camera.
    Point _pointer{};
    Point _dragged{};
    Point _dragged_left{}; ///< Of that, the part with the left button alone.
    float _notches = 0;
    uint32_t _buttons_down = 0;
    bool _drawn = false; ///< Whether the view's last frame was drawn with `_navigation`.
};

} // namespace sconce::tools
