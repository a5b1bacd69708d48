#include "inspector/fields.hpp"

#include "inspector/value_widgets.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::studio {
namespace {

bool reset_button(const Field& field, const std::string& name, float x) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(x);
    const std::string usual = field.usual.is(Json::Type::null) ? field.none : field.usual.dump();
    return icon_button(name + "/reset",
                       {.icon = icon::undo,
                        .tip = "Reset to",
                        .shortcut = field.resets_to.empty() ? usual : field.resets_to});
}

/// For the last item, where the field may be null and Reset would not make it so.
bool is_cleared_by_menu(const Field& field, const std::string& name) {
    if (!field.optional || field.kind == Field::Kind::asset || field.usual.is(Json::Type::null) ||
        !ImGui::BeginPopupContextItem("menu")) {
        return false;
    }
    const bool chosen = menu_item(name + "/none", icon::close, field.none);
    ImGui::EndPopup();
    return chosen;
}

} // namespace

std::string in_words(std::string_view name) {
    const auto is = [&](size_t at, int (*test)(int)) {
        return at < name.size() && test(static_cast<unsigned char>(name[at])) != 0;
    };
    std::string words;
    for (size_t at = 0; at < name.size(); ++at) {
        const bool starts_word =
            at > 0 && is(at - 1, std::islower) && (is(at, std::isupper) || is(at, std::isdigit));
        words += starts_word ? " " : "";
        const auto letter = static_cast<unsigned char>(name[at]);
        words += static_cast<char>(at == 0                                   ? std::toupper(letter)
                                   : starts_word && is(at + 1, std::islower) ? std::tolower(letter)
                                                                             : letter);
    }
    return words;
}

void row_title(std::string_view title, std::string_view tip, bool own, float most_share) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float room = ImGui::GetContentRegionAvail().x;
    const float wanted = std::ceil(ImGui::CalcTextSize(title.begin(), title.end()).x + px(12));
    const float width = std::round(std::max(std::clamp(room * 0.43F, px(70), px(180)),
                                            std::min(wanted + 1, room * most_share)));
    const float height = ImGui::GetFrameHeight();
    ImGui::Dummy({width, height});
    tooltip(wanted > width ? std::string(title) + (tip.empty() ? "" : "\n") + std::string(tip)
                           : std::string(tip));
    if (own) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner + px(0, 5), corner + ImVec2(px(2), height - px(5)), color::accent);
    }
    draw_elided(corner + ImVec2(px(8), ImGui::GetStyle().FramePadding.y), width - px(12), title,
                own ? color::text : color::dim);
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(std::max(room - width - height, px(20)));
}

void fact_row(std::string_view name, std::string_view title, std::string_view value) {
    row_title(title);
    ImGui::AlignTextToFramePadding();
    paragraph(value, color::text);
    name_item(name, value);
}

bool link(std::string_view name, const char* icon, std::string_view text, std::string_view detail) {
    const float width = std::max(ImGui::GetContentRegionAvail().x, px(20));
    ImGui::PushID(name.data(), name.data() + name.size());
    const bool clicked = ImGui::InvisibleButton("link", {width, ImGui::GetFontSize() + px(4)});
    ImGui::PopID();
    name_item(name, text);

    const ImVec2 at = ImGui::GetItemRectMin() + px(8, 2);
    const float used = px(22) + ImGui::CalcTextSize(text.begin(), text.end()).x + px(8);
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    draw_elided(at, px(30), icon, color::dim);
    draw_elided(at + px(22, 0), width - px(30), text,
                ImGui::IsItemHovered() ? color::text : color::link);
    if (used + px(30) < width) {
        draw_elided(at + ImVec2(used, 0), width - used - px(8), detail, color::faint);
    }
    return clicked;
}

std::string reference_in(const Json& value) {
    try {
        return value.is(Json::Type::null) || member(value, "shader") != nullptr ? ""
                                                                                : value.reference();
    } catch (const Error&) {
        return "";
    }
}

void apply(const Change& change, Json& object, std::string_view key) {
    if (!object.is(Json::Type::object)) {
        // A member must keep its key, which only `set` can give.
        object = Json::object().set(object.key(), Json::object());
    }
    if (change.value) {
        object.set(key, *change.value);
    } else {
        object.erase(key);
    }
}

std::optional<Change> FieldRows::row(const Field& field, const Json* written) const {
    const std::string name = _scope + '/' + field.name;
    const Json& value = written != nullptr ? *written : field.usual;
    const bool seen = ImGui::IsRectVisible({1, ImGui::GetFrameHeight()});
    std::optional<Change> change;

    ImGui::PushID(name.c_str());
    const float end =
        ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
    row_title(field.title.empty() ? in_words(field.name) : field.title, field.tip,
              written != nullptr,
              field.kind == Field::Kind::vector || field.kind == Field::Kind::color ? 0 : 0.62F);
    const float width = ImGui::CalcItemWidth();
    if (seen) {
        name_item(name + "/title", written != nullptr ? "overridden" : "inherited");
    }
    if (is_cleared_by_menu(field, name)) {
        change = Change{Json()};
    }

    ImGui::PushItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_Text, written != nullptr ? color::text : color::dim);
    ImGui::PushStyleColor(ImGuiCol_CheckMark, written != nullptr ? color::accent : color::dim);
    if (std::optional<Json> edited = value_widget(*this, field, value, name)) {
        // Null is written only where leaving it out would mean something else.
        const bool same = edited->is(Json::Type::null) &&
                          (field.usual.is(Json::Type::null) || field.kind == Field::Kind::json);
        change = same ? Change() : Change{std::move(edited)};
    }
    ImGui::PopStyleColor(2);
    ImGui::PopItemWidth();
    if (seen && field.kind != Field::Kind::asset) {
        name_item(name, is_long(value) ? "" : value.dump());
    }

    if (written != nullptr && reset_button(field, name, end)) {
        change = Change();
    }
    ImGui::PopID();
    return change && !change->value && written == nullptr ? std::nullopt : change;
}

} // namespace sconce::studio
