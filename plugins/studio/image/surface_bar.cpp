#include "image/surface_bar.hpp"

#include "session/members.hpp"
#include "session/session.hpp"
#include "session/workspace.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/roles.hpp>

#include <fmt/core.h>

namespace sconce::studio {
namespace {

struct Channel {
    const char* key;
    const char* title;
};

constexpr Channel channels[] = {
    {"normal", "Normal"}, {"height", "Height"}, {"emission", "Emission"}};

/// Stays on the line if `width` more fits there.
void flow(float width) {
    ImGui::SameLine(0, px(12));
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void caption(const char* text) {
    ImGui::AlignTextToFramePadding();
    label(text, color::dim);
    ImGui::SameLine();
}

void edit_role(Document& meta, uint32_t role) {
    caption("Role");
    ImGui::SetNextItemWidth(px(124));
    if (begin_dropdown("##role", role_names[role])) {
        for (const std::string_view each : role_names) {
            const std::string name(each);
            if (ImGui::Selectable(name.c_str(), each == role_names[role])) {
                meta.set("/settings/role", name);
            }
            name_item("image/role/" + name);
        }
        ImGui::EndCombo();
    }
    name_item("image/role", role_names[role]);
}

void channel_menu(Session& session, Document& meta, const std::string& path, const Channel& channel,
                  const std::string& reference) {
    const std::string name = fmt::format("image/{}", channel.key);
    const std::string pointer = fmt::format("/settings/{}", channel.key);
    const bool written = written_setting(meta, channel.key) != nullptr;
    const bool off = written && named_map(meta, channel.key).empty();

    ImGui::SetNextItemWidth(px(240));
    if (const auto chosen = asset_picker(session, name + "/map",
                                         {reference, path, {"texture"}, "Choose a map", false})) {
        meta.set(pointer, *chosen);
        ImGui::CloseCurrentPopup();
    }
    if (menu_item(name + "/automatic", icon::search, "Automatic", nullptr, true, !written) &&
        written) {
        meta.remove(pointer);
    }
    if (menu_item(name + "/off", icon::eye_off, "Off", nullptr, true, off)) {
        meta.set(pointer, "none");
    }
}

/// The map that a channel names, or else the one that was discovered for it.
std::string map_of(const Document& meta, const Channel& channel, const TextureArtifact& shape) {
    for (const TextureChannel& found : shape.channels) {
        if (found.name == channel.key && written_setting(meta, channel.key) == nullptr) {
            return found.reference;
        }
    }
    return named_map(meta, channel.key);
}

void edit_channel(Session& session, Document& meta, const std::string& path, const Channel& channel,
                  const TextureArtifact& shape) {
    const bool written = written_setting(meta, channel.key) != nullptr;
    const std::string reference = map_of(meta, channel, shape);

    const Asset* map = session.assets().resolve(reference, path);
    const char* state = written ? "off" : "none";
    if (!reference.empty()) {
        state = map == nullptr ? "missing" : written ? "explicit" : "discovered";
    }
    const std::string text = map != nullptr ? map->file().name : state;
    const std::string name = fmt::format("image/{}", channel.key);
    const float width = std::min(ImGui::CalcTextSize(text.c_str()).x, px(150));
    flow(ImGui::CalcTextSize(channel.title).x + width + px(30));

    ImGui::PushID(channel.key);
    caption(channel.title);
    const bool clicked = ImGui::InvisibleButton("link", {width, ImGui::GetFrameHeight()});
    name_item(name, state);
    tooltip(map != nullptr      ? fmt::format("Open {}{}", session.relative(map->path),
                                         written ? "" : ", which was found by its name")
            : reference.empty() ? "Choose a map, or drop one here"
                                : "No asset has this path or id: " + reference);
    const ImU32 plain = reference.empty() ? color::faint : color::error;
    draw_elided(ImGui::GetItemRectMin() + ImVec2(0, ImGui::GetStyle().FramePadding.y), width, text,
                map != nullptr ? color::link : plain);
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (const Asset* dropped = accept_asset(session, {"texture"})) {
        meta.set(fmt::format("/settings/{}", channel.key), reference_to(dropped->path, path));
    }

    ImGui::SameLine(0, px(2));
    if (icon_button(name + "/menu", {.icon = icon::caret_down, .width = px(18)}) ||
        (clicked && map == nullptr)) {
        ImGui::OpenPopup("menu");
    } else if (clicked) {
        session.workspace().open(map->path);
        session.select({map->path});
    }
    if (ImGui::BeginPopup("menu")) {
        channel_menu(session, meta, path, channel, reference);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

} // namespace

const Json* written_setting(const Document& meta, std::string_view key) {
    return member(member(meta.json(), "settings"), key);
}

std::string named_map(const Document& meta, std::string_view channel) {
    const Json* setting = written_setting(meta, channel);
    try {
        const std::string reference = setting != nullptr ? setting->reference() : "";
        return reference == "none" ? "" : reference;
    } catch (const Error&) {
        return {}; // The import reports it.
    }
}

/// An edit reads the whole image to validate it, so it is made once, when the drag ends.
void SurfaceBar::edit_pivot(Document& meta, const TextureArtifact& shape) {
    flow(px(150));
    caption("Pivot");
    Pivot pivot = _pivot.value_or(shape.layout.pivot);
    ImGui::SetNextItemWidth(px(104));
    if (ImGui::DragFloat2("##pivot", pivot.data(), 0.005F, 0, 1, "%.3g",
                          ImGuiSliderFlags_AlwaysClamp)) {
        _pivot = pivot;
    }
    name_item("image/pivot", Json::array_of(pivot).dump());
    tooltip("Aligns the channels: fractions of the untrimmed picture, from its bottom left.");
    if (_pivot && !ImGui::IsItemActive()) {
        meta.set("/settings/pivot", Json::array_of(*std::exchange(_pivot, std::nullopt)));
    }
}

void SurfaceBar::draw(Session& session, Document& meta, const std::string& path,
                      const TextureArtifact& shape) {
    edit_role(meta, shape.role);
    edit_pivot(meta, shape);
    if (shape.role == SCONCE_ROLE_COLOR) {
        for (const Channel& channel : channels) {
            edit_channel(session, meta, path, channel, shape);
        }
    }
}

} // namespace sconce::studio
