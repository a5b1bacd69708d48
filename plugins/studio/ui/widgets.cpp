#include "ui/widgets.hpp"

#include "ui/state.hpp"

#include <sconce/windows.h>

#include <fmt/core.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace sconce::studio {
namespace {

constexpr double tooltip_delay = 0.45;

ImVec2 size_of(std::string_view text) {
    return text.empty() ? ImVec2(0, ImGui::GetFontSize())
                        : ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

void draw_text(ImVec2 at, ImU32 tint, std::string_view text) {
    if (!text.empty()) {
        ImGui::GetWindowDrawList()->AddText(ImFloor(at), ImGui::GetColorU32(tint), text.data(),
                                            text.data() + text.size());
    }
}

/// An item that the caller paints.
bool bare_button(std::string_view name, ImVec2 size) {
    ImGui::PushID(name.data(), name.data() + name.size());
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, 0);
    const bool pressed = ImGui::Button("", size);
    ImGui::PopStyleColor(3);
    ImGui::PopID();
    return pressed;
}

void fill_item(ImU32 fill, ImDrawFlags corners = 0) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              ImGui::GetColorU32(fill),
                                              ImGui::GetStyle().FrameRounding, corners);
}

void centre_in_item(std::string_view text, ImU32 tint) {
    draw_text(ImGui::GetItemRectMin() + (ImGui::GetItemRectSize() - size_of(text)) / 2, tint, text);
}

bool painted_button(std::string_view name, std::string_view text, ImVec2 size, ImU32 rest,
                    const ButtonStyle& style) {
    ImGui::BeginDisabled(!style.enabled);
    const bool pressed = bare_button(name, size);
    const bool hovered = ImGui::IsItemHovered();
    const bool primary = style.primary && style.enabled;
    if (primary) {
        fill_item(hovered ? rgb(0xffbd66) : color::accent);
    } else if (style.on) {
        fill_item(with_alpha(color::accent, hovered ? 76 : 52));
    } else {
        fill_item(hovered ? color::hovered : rest);
    }
    centre_in_item(text, primary                ? rgb(0x20160a)
                         : style.on             ? color::accent
                         : rest != 0 || hovered ? color::text
                                                : rgb(0xb4b8c2));
    ImGui::EndDisabled();

    name_item(name, !style.enabled ? "disabled" : style.on ? "on" : "");
    tooltip(style.tip, style.shortcut);
    return pressed;
}

} // namespace

ImVec2 whole_room() {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    return {std::max(std::floor(room.x), 1.0F), std::max(std::floor(room.y), 1.0F)};
}

void fill_area(ImVec2 min, ImVec2 max, ImU32 tint, float rounding, ImDrawFlags corners) {
    ImGui::GetWindowDrawList()->AddRectFilled(min, max, tint, rounding, corners);
}

void label(std::string_view text, ImU32 tint, Font face) {
    ImGui::PushFont(font(face));
    ImGui::PushStyleColor(ImGuiCol_Text, tint);
    const char* begin = text.empty() ? "" : text.data();
    ImGui::TextUnformatted(begin, begin + text.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(std::string_view text, ImU32 tint) {
    ImGui::PushTextWrapPos();
    label(text, tint);
    ImGui::PopTextWrapPos();
}

void draw_elided(ImVec2 at, float width, std::string_view text, ImU32 tint) {
    text = text.substr(0, text.find('\n'));
    if (size_of(text).x <= std::ceil(width)) {
        draw_text(at, tint, text);
        return;
    }

    constexpr std::string_view ellipsis = "\u2026";
    const char* end = text.data();
    const ImVec2 kept =
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - size_of(ellipsis).x, 0,
                                        text.data(), text.data() + text.size(), &end);
    draw_text(at, tint, text.substr(0, end - text.data()));
    draw_text({at.x + kept.x, at.y}, tint, ellipsis);
}

void tooltip(std::string_view text, std::string_view shortcut) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyMouseDown()) {
        return;
    }

    UiState& state = UiState::get();
    const ImVec2 corner = ImGui::GetItemRectMin();
    if (state.tip_frame < ImGui::GetFrameCount() - 1 || state.tip_corner.x != corner.x ||
        state.tip_corner.y != corner.y) {
        state.tip_corner = corner;
        state.tip_since = ImGui::GetTime();
    }
    state.tip_frame = ImGui::GetFrameCount();
    state.tip_due = std::max(state.tip_since + tooltip_delay - ImGui::GetTime(), 0.0);
    if (state.tip_due > 0) {
        return;
    }

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(5));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(380));
    label(text);
    ImGui::PopTextWrapPos();
    if (!shortcut.empty()) {
        ImGui::SameLine(0, px(12));
        label(shortcut, color::dim);
    }
    publish("tooltip", text);
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

bool button(std::string_view name, std::string_view text, const ButtonStyle& style) {
    const std::string shown =
        style.icon != nullptr ? fmt::format("{}  {}", style.icon, text) : std::string(text);
    const float width = style.width != 0 ? style.width : size_of(shown).x + px(22);
    return painted_button(name, shown, {width, ImGui::GetFrameHeight()},
                          ImGui::GetCurrentWindow()->RootWindow->Flags & ImGuiWindowFlags_Popup
                              ? rgb(0x353942)
                              : color::raised,
                          style);
}

bool icon_button(std::string_view name, const ButtonStyle& style) {
    const float side = ImGui::GetFrameHeight();
    return painted_button(name, style.icon != nullptr ? style.icon : "",
                          {style.width != 0 ? style.width : side, side}, 0, style);
}

bool segments(std::string_view name, std::span<const char* const> choices, int& chosen) {
    const int before = chosen;
    const int count = static_cast<int>(choices.size());
    ImGui::BeginGroup();
    for (int index = 0; index < count; ++index) {
        const std::string own = fmt::format("{}/{}", name, choices[index]);
        if (index > 0) {
            ImGui::SameLine(0, 0);
        }
        if (bare_button(own, {size_of(choices[index]).x + px(18), ImGui::GetFrameHeight()})) {
            chosen = index;
        }

        const bool on = index == before;
        const ImDrawFlags corners = (index == 0 ? ImDrawFlags_RoundCornersLeft : 0) |
                                    (index == count - 1 ? ImDrawFlags_RoundCornersRight : 0);
        fill_item(color::field, corners != 0 ? corners : ImDrawFlags_RoundCornersNone);
        if (on || ImGui::IsItemHovered()) {
            fill_item(on ? color::hovered : color::raised);
        }
        centre_in_item(choices[index], on ? color::text : color::dim);
        name_item(own, on ? "on" : "");
    }
    ImGui::EndGroup();
    return chosen != before;
}

bool search_field(std::string_view name, std::string& text, float width, bool focus) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushID(name.data(), name.data() + name.size());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(26), padding.y});
    ImGui::SetNextItemWidth(width);
    if (focus) {
        ImGui::SetKeyboardFocusHere();
    }
    bool changed =
        ImGui::InputTextWithHint("##search", "Search", &text, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    ImGui::PopID();
    name_item(name, text);

    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    draw_text(min + ImVec2(px(6), padding.y), color::faint, icon::search);
    if (!text.empty()) {
        const bool over = ImGui::IsItemHovered() && ImGui::GetMousePos().x > max.x - px(24);
        draw_text({max.x - px(20), min.y + padding.y}, over ? color::text : color::faint,
                  icon::close);
        if (over) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Arrow);
        }
        if ((over && ImGui::IsMouseClicked(0)) ||
            (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(SCONCE_KEY_ESCAPE))) {
            ImGui::ClearActiveID();
            text.clear();
            changed = true;
        }
    }
    return changed;
}

bool menu_item(std::string_view name, const char* icon, std::string_view text, const char* shortcut,
               bool enabled, bool checked) {
    const std::string shown = fmt::format("{}###{}", text, name);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(10, 9));
    const bool chosen = ImGui::MenuItemEx(shown.c_str(), icon, shortcut, checked, enabled);
    ImGui::PopStyleVar();
    name_item(name, !enabled ? "disabled" : checked ? "on" : "");
    return chosen;
}

bool begin_dropdown(const char* id, std::string_view shown) {
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
    const float width = ImGui::CalcItemWidth() - ImGui::GetStyle().FramePadding.x - px(20);
    const ImU32 tint = ImGui::GetColorU32(ImGuiCol_Text);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool open = ImGui::BeginCombo(
        id, nullptr, ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest);

    const ImVec4 clip(at.x, at.y, at.x + width, at.y + ImGui::GetFrameHeight());
    list.AddText(nullptr, 0, ImFloor(at), tint, shown.data(), shown.data() + shown.size(), 0,
                 &clip);
    list.AddText(ImFloor({at.x + width + px(2), at.y}), color::dim, icon::caret_down);
    return open;
}

bool section(std::string_view name, const char* icon, std::string_view text) {
    const ImGuiID id = ImGui::GetID(name.data(), name.data() + name.size());
    bool open = ImGui::GetStateStorage()->GetBool(id, true);
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    if (bare_button(name, {width, ImGui::GetFrameHeight() + px(2)})) {
        open = !open;
        ImGui::GetStateStorage()->SetBool(id, open);
    }
    ImGui::SetItemAllowOverlap();
    fill_item(ImGui::IsItemHovered() ? color::hovered : color::raised);
    name_item(name, open ? "open" : "");

    ImVec2 at = ImGui::GetItemRectMin() + ImVec2(px(4), ImGui::GetStyle().FramePadding.y + px(1));
    draw_text(at, color::dim, open ? icon::caret_down : icon::caret_right);
    at.x += px(18);
    if (icon != nullptr && *icon != 0) {
        draw_text(at, color::accent, icon);
        at.x += px(22);
    }
    ImGui::PushFont(font(Font::bold));
    draw_elided(at, ImGui::GetItemRectMax().x - at.x, text);
    ImGui::PopFont();
    return open;
}

void begin_toolbar() {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImFloor(px(6, 5)));
    ImGui::BeginChild("toolbar", {0, ImGui::GetFrameHeight() + 2 * ImFloor(px(5))}, false,
                      ImGuiWindowFlags_AlwaysUseWindowPadding | no_scrolling);
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), ImGui::GetStyle().ItemSpacing.y});
    ImGui::AlignTextToFramePadding();
}

void toolbar_gap() {
    ImGui::SameLine();
    ImGui::Dummy({px(9), ImGui::GetFrameHeight()});
    const ImVec2 top = ImFloor(ImGui::GetItemRectMin() + px(4, 4));
    ImGui::GetWindowDrawList()->AddRectFilled(top, {top.x + 1, ImGui::GetItemRectMax().y - px(4)},
                                              color::hovered);
    ImGui::SameLine();
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetContentRegionMax().x - width));
}

void end_toolbar() {
    ImGui::PopStyleVar();
    ImGui::EndChild();
    const ImVec2 max = ImGui::GetItemRectMax();
    const float left = ImGui::GetItemRectMin().x;
    ImGui::GetWindowDrawList()->AddRectFilled({left, max.y}, {max.x, max.y + 1}, color::backdrop);
    ImGui::SetCursorScreenPos({left, max.y + 1});
}

void begin_body(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
}

void end_body() {
    ImGui::EndChild();
}

void empty_state(const char* icon, std::string_view text, std::string_view hint) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float wrap = std::max(std::min(room.x - px(32), px(420)), px(40));
    float y = corner.y + std::max(room.y / 2 - px(hint.empty() ? 24 : 40), px(8));

    for (const auto& [line, tint] : {std::pair(std::string_view(icon), color::faint),
                                     std::pair(text, color::dim), std::pair(hint, color::faint)}) {
        // Each line of the wrapped text is centred by itself.
        const char* end = line.data() + line.size();
        for (const char* from = line.data(); from != end; y += ImGui::GetFontSize() + px(2)) {
            const char* to =
                std::max(ImGui::GetFont()->CalcWordWrapPositionA(1, from, end, wrap), from + 1);
            const std::string_view part(from, to - from);
            draw_text({corner.x + (room.x - size_of(part).x) / 2, y}, tint, part);
            from = std::find_if(to, end, [](char letter) { return letter != ' '; });
        }
        y += px(5);
    }
}

void callout(const char* icon, std::string_view text, ImU32 tint) {
    const float width = ImGui::GetContentRegionAvail().x;
    const float wrap = std::max(width - px(38), px(20));
    const char* end = text.data() + text.size();
    ImGui::Dummy({width, ImGui::CalcTextSize(text.data(), end, false, wrap).y + px(12)});
    fill_item(with_alpha(tint, 30));

    const ImVec2 corner = ImGui::GetItemRectMin();
    draw_text(corner + px(8, 6), tint, icon);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, ImFloor(corner + px(30, 6)), color::text,
                                        text.data(), end, wrap);
}

void spinner(float radius) {
    ImGui::Dummy({2 * radius, std::max(2 * radius, ImGui::GetFontSize())});
    const ImVec2 centre = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2;
    const auto turn = static_cast<float>(std::fmod(ImGui::GetTime() * 5, 2 * IM_PI));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(centre, radius - px(1), color::hovered, 24, px(2));
    list.PathArcTo(centre, radius - px(1), turn, turn + 2, 12);
    list.PathStroke(color::accent, 0, px(2));
}

void splitter(std::string_view name, ImVec2 at, ImVec2 extent, bool along_x, float& size,
              float sign) {
    ImGui::SetCursorScreenPos(at);
    bare_button(name, {std::max(extent.x, 1.0F), std::max(extent.y, 1.0F)});
    name_item(name);

    // Measuring from the start keeps the bar under the pointer after the caller has clamped it.
    float& start = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetItemID());
    if (ImGui::IsItemActivated()) {
        start = size;
    }
    if (ImGui::IsItemActive()) {
        const ImVec2 moved = ImGui::GetMouseDragDelta(0, 0);
        size = start + sign * (along_x ? moved.x : moved.y);
    }
    if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(along_x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        fill_item(with_alpha(color::accent, ImGui::IsItemActive() ? 170 : 90));
    }
}

std::string size_text(unsigned long long bytes) {
    const auto size = static_cast<double>(bytes);
    return bytes < 1U << 10   ? fmt::format("{} bytes", bytes)
           : bytes < 1U << 20 ? fmt::format("{:.1f} KiB", size / (1U << 10))
           : bytes < 1U << 30 ? fmt::format("{:.1f} MiB", size / (1U << 20))
                              : fmt::format("{:.1f} GiB", size / (1U << 30));
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

int key_step(int back, int forward) {
    return (ImGui::IsKeyPressed(forward) ? 1 : 0) - (ImGui::IsKeyPressed(back) ? 1 : 0);
}

bool shortcut(int key, unsigned modifiers) {
    const ImGuiIO& io = ImGui::GetIO();
    const unsigned held =
        (io.KeyShift ? SCONCE_MODIFIER_SHIFT : 0) | (io.KeyCtrl ? SCONCE_MODIFIER_CONTROL : 0) |
        (io.KeyAlt ? SCONCE_MODIFIER_ALT : 0) | (io.KeySuper ? SCONCE_MODIFIER_SUPER : 0);
    return held == modifiers && ImGui::IsKeyPressed(key, false);
}

} // namespace sconce::studio
