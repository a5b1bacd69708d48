/// Drawing over the viewport's picture, in its pixels or in the world.
#pragma once

#include "scene/viewpoint.hpp"
#include "ui/theme.hpp"

#include <span>
#include <string_view>

namespace sconce::studio::scene {

inline constexpr ImU32 occluder_color = rgb(0x6fd6d0);
inline constexpr ImU32 light_color = rgb(0xffe08a);
/// Under a line or a knob, so that it shows on any picture.
inline constexpr ImU32 shade_color = rgb(0x000000, 130);

struct Canvas {
    const Viewpoint& view;
    ImVec2 corner; ///< The viewport's top left, on the screen.
    ImDrawList& list;

    [[nodiscard]] ImVec2 on_screen(Pixel pixel) const;
    [[nodiscard]] Pixel pointer() const;

    /// Each leaves out what lies far outside the viewport, or behind the eye.
    void line(Pixel from, Pixel to, ImU32 tint, float width) const;
    void line(Point from, Point to, ImU32 tint, float width) const;
    void path(std::span<const Pixel> pixels, ImU32 tint, float width) const;
    void loop(std::span<const Point> points, bool closed, ImU32 tint, float width) const;

    /// Lines on the plane in 2D, and on the ground in 3D.
    void grid() const;
    /// Which way the axes point, in a corner.
    void compass() const;
    /// Text on a dark plate. `anchor` is the share of the plate that lies left of `at`, and above.
    void tag(ImVec2 at, std::string_view text, ImU32 tint, ImVec2 anchor = {}) const;
};

} // namespace sconce::studio::scene
