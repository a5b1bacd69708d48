#include "ui/theme.hpp"

#include "ui/icons.hpp"
#include "ui/state.hpp"

#include <imgui_freetype.h>

#include <cmath>
#include <initializer_list>

extern "C" {
extern const char studio_regular_font[], studio_regular_font_end[];
extern const char studio_bold_font[], studio_bold_font_end[];
extern const char studio_mono_font[], studio_mono_font_end[];
extern const char studio_icon_font[], studio_icon_font_end[];
}

namespace sconce::studio {
namespace {

struct KindLook {
    std::string_view kind;
    const char* icon;
    ImU32 color;
};

constexpr KindLook kind_looks[] = {
    {"folder", icon::folder, rgb(0x8b93a5)},   {"scene", icon::scene, rgb(0xf2a94b)},
    {"texture", icon::image, rgb(0x7cc98a)},   {"frame", icon::frame, rgb(0x7cc98a)},
    {"atlas", icon::atlas, rgb(0x7cc98a)},     {"material", icon::material, rgb(0xe58bb5)},
    {"shader", icon::code, rgb(0xb197f0)},     {"graph", icon::graph, rgb(0xb197f0)},
    {"model", icon::cubes, rgb(0x78b4f0)},     {"mesh", icon::cube, rgb(0x78b4f0)},
    {"clips", icon::animation, rgb(0x6ccfd0)}, {"font", icon::font, rgb(0xe8c45a)},
    {"file", icon::file, color::faint}};

const KindLook& look_of(std::string_view kind) {
    for (const KindLook& look : kind_looks) {
        if (look.kind == kind) {
            return look;
        }
    }
    return std::end(kind_looks)[-1];
}

/// Latin, Greek, Cyrillic, Vietnamese, punctuation and arrows.
constexpr ImWchar wide_ranges[] = {0x20,   0x17F,  0x370,  0x45F,  0x1EA0, 0x1EF9, 0x2010,
                                   0x203A, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr ImWchar icon_ranges[] = {0xF000, 0xF2E0, 0};

struct FontFile {
    const char* begin;
    const char* end;
};

ImFont* add_font(FontFile file, float size, const ImWchar* ranges, ImFontConfig config = {}) {
    config.FontDataOwnedByAtlas = false;
    config.EllipsisChar = 0x2026;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.begin),
                                                      static_cast<int>(file.end - file.begin),
                                                      std::round(px(size)), &config, ranges);
}

void build_fonts() {
    constexpr FontFile regular{studio_regular_font, studio_regular_font_end};
    constexpr FontFile bold{studio_bold_font, studio_bold_font_end};
    constexpr FontFile mono{studio_mono_font, studio_mono_font_end};
    constexpr FontFile icons{studio_icon_font, studio_icon_font_end};

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoPowerOfTwoHeight;
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;

    const auto with_icons = [&](FontFile file, float size, float icon_size) {
        ImFont* made = add_font(file, size, wide_ranges);
        ImFontConfig merged;
        merged.MergeMode = true;
        merged.GlyphMinAdvanceX = std::round(px(icon_size + 2));
        add_font(icons, icon_size, icon_ranges, merged);
        return made;
    };

    ImFontGlyphRangesBuilder kinds;
    kinds.AddText(" ?");
    kinds.AddText(icon::flame);
    for (const KindLook& look : kind_looks) {
        kinds.AddText(look.icon);
    }
    ImVector<ImWchar> kind_ranges;
    kinds.BuildRanges(&kind_ranges);

    UiState::get().fonts = {with_icons(regular, 16, 13),     with_icons(bold, 16, 13),
                            with_icons(regular, 14, 11),     add_font(mono, 16, wide_ranges),
                            add_font(bold, 24, wide_ranges), add_font(icons, 36, kind_ranges.Data)};
    atlas.Build();
}

void set_colors(ImGuiStyle& style) {
    const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> places) {
        for (const ImGuiCol place : places) {
            style.Colors[place] = ImGui::ColorConvertU32ToFloat4(value);
        }
    };
    set(color::text, {ImGuiCol_Text});
    set(color::dim, {ImGuiCol_TextDisabled});
    set(color::panel, {ImGuiCol_WindowBg, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
    set(rgb(0x272a30), {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_BorderShadow, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg,
            ImGuiCol_ResizeGrip, ImGuiCol_NavHighlight});
    set(color::backdrop, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive,
                          ImGuiCol_TitleBgCollapsed, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    set(rgb(0x3a3e48), {ImGuiCol_Border});
    set(color::line, {ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    set(color::field, {ImGuiCol_FrameBg});
    set(rgb(0x101114), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(color::raised, {ImGuiCol_Button});
    set(color::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    set(rgb(0x464b56), {ImGuiCol_ButtonActive});
    set(color::faint, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(color::selected, {ImGuiCol_Header});
    set(rgb(0xffffff, 20), {ImGuiCol_HeaderHovered});
    set(with_alpha(color::accent, 80), {ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(with_alpha(color::accent, 150), {ImGuiCol_SliderGrab, ImGuiCol_SeparatorHovered});
    set(color::accent,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorActive,
         ImGuiCol_DragDropTarget, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram,
         ImGuiCol_PlotLinesHovered, ImGuiCol_PlotHistogramHovered, ImGuiCol_ResizeGripActive});
    set(rgb(0xffffff, 6), {ImGuiCol_TableRowBgAlt});
    set(rgb(0x000000, 130), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

const char* icon::of_kind(std::string_view kind) {
    return look_of(kind).icon;
}

unsigned icon::color_of_kind(std::string_view kind) {
    return look_of(kind).color;
}

ImFont* font(Font which) {
    return UiState::get().fonts[static_cast<size_t>(which)];
}

float px(float length) {
    return length * UiState::get().scale;
}

void apply_theme(float scale) {
    UiState::get().scale = scale;

    ImGuiStyle style;
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {5, 4};
    style.CellPadding = {6, 3};
    style.IndentSpacing = 16;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 8;
    style.WindowBorderSize = 1;
    style.ChildBorderSize = 1;
    style.WindowRounding = 8;
    style.PopupRounding = 6;
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.TabRounding = 4;
    style.ScrollbarRounding = 6;
    style.DisabledAlpha = 0.5F;
    style.ScaleAllSizes(scale);
    set_colors(style);
    ImGui::GetStyle() = style;

    build_fonts();
}

} // namespace sconce::studio
