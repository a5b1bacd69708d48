#include "wizard/map_table.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sconce::studio::wizard {
namespace {

struct RoleLook {
    const char* name;
    const char* title;
    bool one_channel = false;
};

constexpr RoleLook roles[] = {{"baseColor", "Base colour"},
                              {"normal", "Normal"},
                              {"roughness", "Roughness", true},
                              {"gloss", "Gloss", true},
                              {"metallic", "Metallic", true},
                              {"occlusion", "Occlusion", true},
                              {"emissive", "Emissive"},
                              {"displacement", "Displacement", true},
                              {"orm", "Packed ORM"},
                              {"metallicRoughness", "Packed glTF"},
                              {"ignore", "Ignore"}};
constexpr std::array channels = {"r", "g", "b", "a"};
constexpr std::array channel_titles = {"R", "G", "B", "A"};

const RoleLook& look_of(const std::string& role) {
    const auto named = [&](const RoleLook& look) { return look.name == role; };
    return *std::find_if(std::begin(roles), std::end(roles) - 1, named);
}

bool choose_role(MapRow& row, const std::string& name) {
    const std::string before = row.role;
    ImGui::SetNextItemWidth(px(128));
    if (begin_dropdown("##role", look_of(row.role).title)) {
        for (const RoleLook& role : roles) {
            row.role = ImGui::Selectable(role.title, role.name == before) ? role.name : row.role;
            name_item(fmt::format("wizard/role/{}", role.name));
        }
        ImGui::EndCombo();
    }
    name_item(name + "/role", row.role);
    return row.role != before;
}

bool toggle(const std::string& name, const char* text, const char* tip, bool& value) {
    ImGui::SameLine();
    const bool pressed = button(name, text, {.tip = tip, .on = value});
    value ^= pressed;
    return pressed;
}

bool edit_options(MapRow& row, const std::string& name) {
    if (row.role == "normal") {
        return toggle(name + "/flipGreen", "Flip green",
                      "For a map in the DirectX convention, whose green points down",
                      row.flip_green);
    }
    if (!look_of(row.role).one_channel) {
        return false;
    }

    auto channel = static_cast<int>(std::string_view("rgba").find(row.channel));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(28));
    const std::string before = row.channel;
    if (ImGui::BeginCombo("##channel", channel_titles[channel], ImGuiComboFlags_NoArrowButton)) {
        for (int each = 0; each < static_cast<int>(channels.size()); ++each) {
            channel = ImGui::Selectable(channel_titles[each], each == channel) ? each : channel;
            name_item(fmt::format("wizard/channel/{}", channels[each]));
        }
        ImGui::EndCombo();
    }
    row.channel = channels[channel];
    name_item(name + "/channel", row.channel);
    tooltip("The channel that holds it");
    return toggle(name + "/invert", "Invert", "Swaps black and white", row.invert) ||
           row.channel != before;
}

bool edit_row(const Draft& draft, MapRow& row) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float side = std::round(ImGui::GetFrameHeight() + ImGui::GetFontSize() + px(5));
    const ImVec2 next = corner + ImVec2(0, side + px(9));
    ImGui::Dummy({width, side});
    if (!ImGui::IsItemVisible()) {
        ImGui::SetCursorScreenPos(next);
        return false;
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool used = row.role != "ignore";
    const ImVec2 far = corner + ImVec2(side, side);
    list.AddRectFilled(corner, far, color::field);
    if (const Pixels* thumbnail = draft.thumbnail(row.path)) {
        draw_fitted(thumbnail->picture(), corner, far);
    }
    list.AddRectFilled(corner, far, with_alpha(color::panel, used ? 0 : 150));

    const ImVec2 text = corner + ImVec2(side + px(9), 0);
    const float room = width - side - px(9);
    const float aside = row.readable ? ImGui::CalcTextSize(row.detail.c_str()).x : 0;
    draw_elided(text, room - aside - px(8), row.name, used ? color::text : color::dim);

    bool changed = false;
    const std::string name = "wizard/map/" + row.name;
    ImGui::SetCursorScreenPos({text.x, far.y - ImGui::GetFrameHeight()});
    if (row.readable) {
        draw_elided(text + ImVec2(room - aside, 0), aside, row.detail, color::faint);
        changed = choose_role(row, name);
        changed = edit_options(row, name) || changed;
    } else {
        ImGui::Dummy({room, ImGui::GetFrameHeight()});
        draw_elided(ImGui::GetItemRectMin() + px(0, 2), room, row.detail, color::error);
        name_item(name + "/error", row.detail);
        tooltip(row.detail);
    }
    ImGui::SetCursorScreenPos(next);
    row.edited = row.edited || changed;
    return changed;
}

bool choose_group(Draft& draft) {
    const std::string before = draft.group;
    ImGui::AlignTextToFramePadding();
    label(fmt::format("{} sets were found", draft.groups.size()), color::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (begin_dropdown("##set", before.empty() ? "All together" : before)) {
        for (const std::string& group : draft.groups) {
            if (!group.empty() && ImGui::Selectable(group.c_str(), group == before)) {
                draft.name = draft.group = group;
            }
            name_item("wizard/set/" + group);
        }
        if (ImGui::Selectable("All together", before.empty())) {
            draft.group.clear();
        }
        ImGui::EndCombo();
    }
    name_item("wizard/set", draft.group);
    ImGui::Spacing();
    return draft.group != before;
}

} // namespace

bool review_maps(Draft& draft) {
    bool changed = draft.groups.size() > 1 && choose_group(draft);
    for (MapRow& row : draft.rows) {
        if (draft.in_set(row)) {
            ImGui::PushID(&row);
            changed = edit_row(draft, row) || changed;
            ImGui::PopID();
        }
    }
    return changed;
}

bool choose_material(Draft& draft) {
    const size_t before = draft.material;
    if (!draft.materials.empty()) {
        label("The material to extract", color::dim);
        ImGui::Spacing();
    }

    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(draft.materials.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const auto& [name, parts] = draft.materials[index];
            const ImVec2 text = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
            const float width = ImGui::GetContentRegionAvail().x;
            ImGui::PushID(index);
            if (ImGui::Selectable("", before == static_cast<size_t>(index), 0,
                                  {0, ImGui::GetFrameHeight()})) {
                draft.material = index;
            }
            ImGui::PopID();
            name_item(fmt::format("wizard/material/{}", index), name);

            draw_elided(text, px(22), icon::material, icon::color_of_kind("material"));
            draw_elided(text + px(24, 0), width - px(110), name);
            draw_elided(text + ImVec2(width - px(76), 0), px(70),
                        fmt::format("{} part{}", parts, parts == 1 ? "" : "s"), color::faint);
        }
    }
    return draft.material != before;
}

} // namespace sconce::studio::wizard
