/// Colours, fonts and sizes. Include this in place of imgui.h.
#pragma once

#include <imgui.h>

// These stand in for IMGUI_DEFINE_MATH_OPERATORS, which needs all of imgui_internal.h.
inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}
inline ImVec2 operator*(ImVec2 a, float factor) {
    return {a.x * factor, a.y * factor};
}
inline ImVec2 operator/(ImVec2 a, float divisor) {
    return {a.x / divisor, a.y / divisor};
}

namespace sconce::studio {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
    return IM_COL32(hex >> 16, hex >> 8 & 255U, hex & 255U, alpha);
}

constexpr ImU32 with_alpha(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

namespace color {
inline constexpr ImU32 backdrop = rgb(0x111215); ///< Between panels.
inline constexpr ImU32 canvas = rgb(0x17181c);   ///< Behind pictures, graphs and code.
inline constexpr ImU32 panel = rgb(0x1f2126);
inline constexpr ImU32 field = rgb(0x15161a);
inline constexpr ImU32 raised = rgb(0x2c2f36); ///< Buttons and section headers.
inline constexpr ImU32 hovered = rgb(0x393d46);
inline constexpr ImU32 line = rgb(0x30333b);
inline constexpr ImU32 text = rgb(0xdfe1e6);
inline constexpr ImU32 dim = rgb(0x9499a5);
inline constexpr ImU32 faint = rgb(0x626773);
inline constexpr ImU32 accent = rgb(0xf2a94b);
inline constexpr ImU32 selected = rgb(0xf2a94b, 52);
inline constexpr ImU32 error = rgb(0xf2706b);
inline constexpr ImU32 warning = rgb(0xe8c45a);
inline constexpr ImU32 good = rgb(0x7cc98a);
inline constexpr ImU32 link = rgb(0x78b4f0);
inline constexpr ImU32 axes[] = {rgb(0xf0645f), rgb(0x84d264), rgb(0x5fa5f5)};
} // namespace color

/// `huge` has only the icons of `icon::of_kind`.
enum class Font : unsigned char { regular, bold, small, mono, title, huge };

ImFont* font(Font which);

/// ImGui's units are physical pixels. This gives those of a length on a display of scale 1.
float px(float length);
inline ImVec2 px(float x, float y) {
    return {px(x), px(y)};
}

/// Sets the style and builds the fonts, whose atlas must then be uploaded. Not during a frame.
void apply_theme(float scale);

} // namespace sconce::studio
