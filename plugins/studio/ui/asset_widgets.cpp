#include "ui/asset_widgets.hpp"

#include "session/session.hpp"
#include "session/thumbnails.hpp"
#include "session/workspace.hpp"
#include "ui/state.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::studio {
namespace {

constexpr const char* payload_type = "asset";

std::string title_of(const Asset& asset) {
    return asset.is_part ? fmt::format("{}#{}", asset.file().name, asset.name) : asset.name;
}

std::string place_of(const Session& session, const Asset& asset) {
    const Asset* folder = asset.file().parent;
    return folder == nullptr   ? ""
           : folder->read_only ? folder->name
                               : session.relative(folder->path);
}

bool picker_row(Session& session, const Asset& asset, bool marked, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(&asset);
    const bool chosen = ImGui::Selectable("", marked, 0, {0, height});
    ImGui::PopID();
    name_item("picker/" + session.relative(asset.path));

    draw_asset_picture(session, asset, corner, corner + ImVec2(height, height));
    const float indent = height + px(8);
    draw_elided(corner + ImVec2(indent, 0), width - indent, title_of(asset));
    ImGui::PushFont(font(Font::small));
    draw_elided(corner + ImVec2(indent, px(16)), width - indent, place_of(session, asset),
                color::faint);
    ImGui::PopFont();
    return chosen;
}

std::optional<std::string> picker_list(Session& session, const AssetField& field) {
    UiState& state = UiState::get();
    const bool appearing = ImGui::IsWindowAppearing();
    if (appearing) {
        state.picker_query.clear();
    }
    const bool typed = search_field("picker/search", state.picker_query, -FLT_MIN, appearing);
    if (typed || appearing || state.picker_imports != session.imports()) {
        state.picker_matches = session.assets().search(state.picker_query, field.kinds);
        state.picker_imports = session.imports();
        state.picker_cursor = 0;
    }

    const int count = static_cast<int>(state.picker_matches.size());
    const int step = key_step(SCONCE_KEY_UP, SCONCE_KEY_DOWN);
    state.picker_cursor = std::max(std::min(state.picker_cursor + step, count - 1), 0);

    std::optional<std::string> chosen;
    if (count > 0 && shortcut(SCONCE_KEY_ENTER)) {
        chosen = reference_to(state.picker_matches[state.picker_cursor]->path, field.holder);
    }
    if (field.clearable && menu_item("picker/none", icon::close, field.none)) {
        chosen = "";
    }

    const float height = std::round(px(30));
    const float pitch = height + ImGui::GetStyle().ItemSpacing.y;
    ImGui::BeginChild("matches", {0, pitch * static_cast<float>(std::clamp(count, 2, 8))});
    if (step != 0 || typed) {
        ImGui::SetScrollY(pitch * static_cast<float>(state.picker_cursor - 3));
    }
    if (count == 0) {
        empty_state("", "Nothing matches");
    }
    ImGuiListClipper clipper;
    clipper.Begin(count, pitch);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Asset& asset = *state.picker_matches[index];
            if (picker_row(session, asset, index == state.picker_cursor, height)) {
                chosen = reference_to(asset.path, field.holder);
            }
        }
    }
    ImGui::EndChild();

    if (chosen || shortcut(SCONCE_KEY_ESCAPE)) {
        ImGui::CloseCurrentPopup();
    }
    return chosen;
}

} // namespace

void draw_asset_picture(Session& session, const Asset& asset, ImVec2 min, ImVec2 max) {
    if (!ImGui::IsRectVisible(min, max)) {
        return;
    }
    if (const Picture picture = session.thumbnails().of(asset)) {
        draw_fitted(picture, min, max);
        return;
    }

    ImFont* face = font(max.y - min.y >= px(44) ? Font::huge : Font::regular);
    const bool graph = has_extension(asset.path, ".shader");
    const char* glyph = icon::of_kind(graph ? "graph" : asset.kind);
    const ImVec2 at = (min + max - face->CalcTextSizeA(face->FontSize, FLT_MAX, 0, glyph)) / 2;
    ImGui::GetWindowDrawList()->AddText(face, face->FontSize, {std::floor(at.x), std::floor(at.y)},
                                        icon::color_of_kind(asset.kind), glyph);
}

void drag_asset(Session& session, const Asset& asset) {
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(payload_type, asset.path.data(), asset.path.size());
        ImGui::Dummy({ImGui::GetFontSize(), ImGui::GetFontSize()});
        draw_asset_picture(session, asset, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
        ImGui::SameLine();
        label(title_of(asset));
        ImGui::EndDragDropSource();
    }
}

const Asset* dragged_asset(Session& session) {
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    if (payload == nullptr || !payload->IsDataType(payload_type)) {
        return nullptr;
    }
    return session.assets().find(
        {static_cast<const char*>(payload->Data), static_cast<size_t>(payload->DataSize)});
}

const Asset* accept_asset(Session& session, const std::vector<std::string>& kinds) {
    const Asset* asset = dragged_asset(session);
    if (asset == nullptr || !asset->fits(kinds) || !ImGui::BeginDragDropTarget()) {
        return nullptr;
    }
    const bool dropped = ImGui::AcceptDragDropPayload(payload_type) != nullptr;
    ImGui::EndDragDropTarget();
    return dropped ? asset : nullptr;
}

std::optional<std::string> asset_picker(Session& session, std::string_view name,
                                        const AssetField& field) {
    const Asset* current = session.assets().resolve(field.reference, field.holder);
    const float height = ImGui::GetFrameHeight();
    const float whole = ImGui::CalcItemWidth();
    const float width = std::max(whole - (current != nullptr ? height : 0), height);
    const Reference written = Reference::parse(field.reference);
    const std::string shown = current != nullptr        ? title_of(*current)
                              : field.reference.empty() ? std::string(field.none)
                              : written.path.empty()    ? field.reference
                                                        : std::string(name_of(written.path));

    ImGui::PushID(name.data(), name.data() + name.size());
    ImGui::BeginGroup();
    ImGui::PushStyleColor(ImGuiCol_Button, color::field);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, color::raised);
    if (ImGui::Button("##field", {width, height})) {
        ImGui::OpenPopup("picker");
    }
    ImGui::PopStyleColor(2);
    name_item(name, current != nullptr ? session.relative(current->path) : field.reference);
    tooltip(current != nullptr        ? session.relative(current->path)
            : field.reference.empty() ? "Choose an asset, or drop one here"
                                      : "No asset has this path or id: " + field.reference);

    const ImVec2 corner = ImGui::GetItemRectMin();
    const float indent = current != nullptr ? height + px(2) : ImGui::GetStyle().FramePadding.x;
    if (current != nullptr) {
        draw_asset_picture(session, *current, corner + px(3, 3),
                           corner + ImVec2(height, height) - px(3, 3));
    }
    draw_elided(corner + ImVec2(indent, ImGui::GetStyle().FramePadding.y), width - indent - px(4),
                shown,
                current != nullptr        ? color::text
                : field.reference.empty() ? color::faint
                                          : color::error);

    std::optional<std::string> chosen;
    if (const Asset* dropped = accept_asset(session, field.kinds)) {
        chosen = reference_to(dropped->path, field.holder);
    }
    if (current != nullptr) {
        ImGui::SameLine(0, 0);
        if (icon_button(fmt::format("{}/open", name), {.icon = icon::link, .tip = "Go to it"})) {
            session.workspace().open(current->path);
            session.select({current->path});
        }
    }
    ImGui::EndGroup();

    if (ImGui::IsPopupOpen("picker")) {
        ImGui::SetNextWindowSize({std::max(whole, px(300)), 0});
    }
    if (ImGui::BeginPopup("picker")) {
        chosen = picker_list(session, field);
        ImGui::EndPopup();
    }
    ImGui::PopID();
    return chosen;
}

} // namespace sconce::studio
