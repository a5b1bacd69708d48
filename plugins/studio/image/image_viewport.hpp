/// The part of the Image panel that zooms and pans.
#pragma once

#include "image/magnifier.hpp"
#include "ui/pictures.hpp"

namespace sconce::studio {

class ImageViewport {
public:
    using Texel = std::array<uint32_t, 2>;

    /// Fills the present window with one item.
    void draw(Context context, const Texels& image, const Display& display);
    /// The image has other texels, though it may be at the same address.
    void invalidate() { _stale = true; }

    /// Goes on fitting as the window changes, until the next zoom or pan.
    void fit() { _fitting = true; }
    void show_actual_size();
    [[nodiscard]] double scale() const { return _zoom.scale; }

    /// These are of the last `draw`.
    [[nodiscard]] const std::optional<Texel>& hovered() const { return _hovered; }
    [[nodiscard]] bool clicked() const { return _clicked; }
    [[nodiscard]] ImVec2 to_screen(double x, double y) const;

    /// Draws around texels, if they are in sight.
    void outline(sconce_rect area, ImU32 tint, bool strong) const;
    /// `pivot` is in fractions from the bottom left.
    void mark_pivot(std::array<float, 2> pivot) const;

private:
    void navigate();

    Zoom _zoom;
    bool _fitting = true;
    Zoom::Point _image{};
    Zoom::Point _room{};
    ImVec2 _corner;
    float _wheel = 0; ///< What a fine wheel has turned short of a step.
    bool _dragged = false;
    bool _clicked = false;
    std::optional<Texel> _hovered;

    bool _stale = true;
    Zoom _painted_zoom;
    Display _painted_display;
    Bitmap _bitmap;
    Pixels _pixels;
};

} // namespace sconce::studio
