/// Widgets in the studio's look. A `name` is both the ImGui id and the probe's name.
#pragma once

#include "ui/icons.hpp"
#include "ui/probe.hpp"
#include "ui/theme.hpp"

#include <span>

namespace sconce::studio {

/// For a child window that lays itself out, or in which the wheel zooms.
inline constexpr ImGuiWindowFlags no_scrolling =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// What is left of the present window, in whole pixels, and at least one each way.
ImVec2 whole_room();
void fill_area(ImVec2 min, ImVec2 max, ImU32 tint, float rounding = 0, ImDrawFlags corners = 0);

/// Never takes the text for a format, so it is safe for users' text.
void label(std::string_view text, ImU32 tint = color::text, Font face = Font::regular);
void paragraph(std::string_view text, ImU32 tint = color::dim);
/// Draws at a place, and ends with an ellipsis where it is wider than `width`.
void draw_elided(ImVec2 at, float width, std::string_view text, ImU32 tint = color::text);
/// For the last item, once the pointer has rested on it. It also shows on a disabled one.
void tooltip(std::string_view text, std::string_view shortcut = {});

struct ButtonStyle {
    const char* icon = nullptr;
    std::string_view tip;
    std::string_view shortcut;
    bool enabled = true;
    bool primary = false; ///< The one that a dialog expects.
    bool on = false;      ///< For a switch.
    float width = 0;      ///< 0 fits the text.
};

bool button(std::string_view name, std::string_view text, const ButtonStyle& style = {});
/// A flat square with `style.icon`, for toolbars and the ends of rows.
bool icon_button(std::string_view name, const ButtonStyle& style);
/// Joined buttons, of which one is on. Each is named "name/choice". Returns whether it changed.
bool segments(std::string_view name, std::span<const char* const> choices, int& chosen);
/// Returns whether the text changed. `focus` gives it the keyboard.
bool search_field(std::string_view name, std::string& text, float width, bool focus = false);
bool menu_item(std::string_view name, const char* icon, std::string_view text,
               const char* shortcut = nullptr, bool enabled = true, bool checked = false);
/// A field of ImGui's item width that opens a list. If it returns true, end with `ImGui::EndCombo`.
bool begin_dropdown(const char* id, std::string_view shown);
/// A header that folds what follows. Returns whether it is open.
bool section(std::string_view name, const char* icon, std::string_view text);

/// A strip across the top of a panel. Between the two, put `ImGui::SameLine()` between items.
void begin_toolbar();
/// A line between two groups. It needs no `SameLine` on either side.
void toolbar_gap();
/// Has the next items, which are `width` wide together, end at the right edge.
void align_right(float width);
void end_toolbar();

/// A padded child window that scrolls, and by default fills the panel. Always call `end_body`.
void begin_body(const char* id, ImVec2 size = {}, ImGuiWindowFlags flags = 0);
void end_body();

/// Says in the middle of what is left of the window why there is nothing else.
void empty_state(const char* icon, std::string_view text, std::string_view hint = {});
/// A tinted box as wide as the window, for a warning or an error.
void callout(const char* icon, std::string_view text, ImU32 tint);
/// Turns with ImGui's clock, so ask for frames while it is shown.
void spinner(float radius);
/// A bar at `at` that is dragged to change `size`. `along_x` is whether it moves sideways, and
/// `sign` is -1 where the part that it sizes lies after it.
void splitter(std::string_view name, ImVec2 at, ImVec2 extent, bool along_x, float& size,
              float sign = 1);

/// "1.5 MiB"
std::string size_text(unsigned long long bytes);
/// With its first letter in upper case, if that is ASCII.
std::string capitalised(std::string text);

/// Whether exactly these `SCONCE_MODIFIER_` bits are held, and the key has just gone down. A key is
/// a capital letter or a `SCONCE_KEY_`, as it is for `ImGui::IsKeyDown`.
bool shortcut(int key, unsigned modifiers = 0);
/// -1 or 1 where one of the two keys has just gone down or repeats, and else 0.
int key_step(int back, int forward);

} // namespace sconce::studio
