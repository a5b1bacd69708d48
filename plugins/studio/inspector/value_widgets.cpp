#include "inspector/value_widgets.hpp"

#include "scene/tree.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/pose_values.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <bit>
#include <numbers>

namespace sconce::studio {
namespace {

using Kind = Field::Kind;

constexpr double degrees_per_radian = 180 / std::numbers::pi;

bool is_numbers(const Json& value, size_t count) {
    return value.is(Json::Type::array) && value.items().size() == count &&
           std::all_of(value.items().begin(), value.items().end(),
                       [](const Json& item) { return item.is(Json::Type::number); });
}

std::optional<std::array<float, 4>> color_in(const Json& value) {
    try {
        return value.color();
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// A value that does not is shown as its JSON, where it can be mended.
bool fits(const Field& field, const Json& value) {
    switch (field.kind) {
    case Kind::toggle:
        return value.is(Json::Type::boolean);
    case Kind::whole:
    case Kind::mask:
    case Kind::number:
    case Kind::angle:
        return value.is(Json::Type::number) &&
               std::abs(value.number()) <=
                   (field.kind == Kind::number ? double{FLT_MAX} : UINT32_MAX);
    case Kind::vector:
        return is_numbers(value, field.lanes);
    case Kind::color:
        return color_in(value).has_value();
    case Kind::asset:
        return value.is(Json::Type::null) || value.is(Json::Type::string) ||
               value.is(Json::Type::object);
    default:
        return value.is(Json::Type::string) || value.is(Json::Type::null);
    }
}

/// A bar in place of ImGui's knob, which would hide the number.
void slide(const Field& field, double& number, const char* format) {
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
    ImGui::SliderScalar("##value", ImGuiDataType_Double, &number, &field.least, &field.most, format,
                        ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor(2);

    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    const auto share =
        static_cast<float>(std::min((number - field.least) / (field.most - field.least), 1.0));
    if (share * size.x >= 1) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            min, min + ImVec2(share * size.x, size.y),
            with_alpha(ImGui::GetColorU32(ImGuiCol_CheckMark), 46),
            ImGui::GetStyle().FrameRounding);
    }
}

/// A drag goes by the size that the number had when it began.
bool drag_number(const Field& field, double& number, const char* format, double least_speed) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID("speed");
    const double before = number;
    const float speed = storage.GetFloat(id, 0.01F);
    if (field.slider) {
        slide(field, number, format);
    } else {
        ImGui::DragScalar("##value", ImGuiDataType_Double, &number, speed, &field.least,
                          &field.most, format, ImGuiSliderFlags_NoRoundToFormat);
    }
    if (!ImGui::IsItemActive() && ImGui::IsItemHovered()) {
        storage.SetFloat(
            id, static_cast<float>(std::max(
                    least_speed, std::pow(10, std::floor(std::log10(std::abs(number))) - 2))));
    }
    if (number != before && ImGui::IsMouseDown(0)) {
        const double step = field.slider
                                ? std::pow(10, std::floor(std::log10(field.most - field.least)) - 2)
                                : 0.001;
        number = std::round(number / step) * step;
    }
    return number != before && std::abs(number) <= FLT_MAX;
}

std::optional<Json> edit_number(const Field& field, const Json& value) {
    const double unit = field.kind == Kind::angle ? degrees_per_radian : 1;
    double number = value.number() * unit;
    if (field.kind == Kind::whole) {
        return drag_number(field, number, "%.0f", 0.2) && std::round(number) != value.number()
                   ? std::optional<Json>(std::round(number))
                   : std::nullopt;
    }
    if (field.kind == Kind::angle) {
        // Rounding toward zero keeps 180 degrees within pi.
        return drag_number(field, number, "%.1f°", 0.5)
                   ? std::optional<Json>(static_cast<float>(std::trunc(number / unit * 1e6) / 1e6))
                   : std::nullopt;
    }
    return drag_number(field, number, "%.6g", field.speed)
               ? std::optional<Json>(static_cast<float>(number))
               : std::nullopt;
}

/// With fewer decimals where a narrow field has no room for them, unless the pointer is on it.
std::string format_within(double number, float width) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const auto has_room = [&](const std::string& text) {
        return ImGui::CalcTextSize(text.c_str()).x <= width - px(8);
    };
    if (has_room(fmt::format("{:.5g}", number)) ||
        ImGui::IsMouseHoveringRect(min, min + ImVec2(width, ImGui::GetFrameHeight()))) {
        return "%.5g";
    }
    int decimals = 3;
    while (decimals > 0 && !has_room(fmt::format("{:.{}f}", number, decimals))) {
        --decimals;
    }
    return fmt::format("%.{}f", decimals);
}

std::optional<Json> edit_vector(const Field& field, Json value, const std::string& name) {
    const float gap = px(3);
    const float width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(field.lanes) - gap;
    bool changed = false;
    ImGui::BeginGroup();
    for (int lane = 0; lane < field.lanes; ++lane) {
        if (lane > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(lane);
        ImGui::SetNextItemWidth(width);
        if (double number = value.items()[lane].number();
            drag_number(field, number, format_within(number, width).c_str(), field.speed)) {
            value.items()[lane] = static_cast<float>(number);
            changed = true;
        }
        name_item(fmt::format("{}/{}", name, lane), value.items()[lane].dump());
        if (const ImVec2 min = ImGui::GetItemRectMin(); field.lanes < 4) {
            ImGui::GetWindowDrawList()->AddRectFilled(
                min + px(0, 5), {min.x + px(2), ImGui::GetItemRectMax().y - px(5)},
                with_alpha(color::axes[lane], 170));
        }
        ImGui::PopID();
    }
    ImGui::EndGroup();
    return changed ? std::optional(value) : std::nullopt;
}

std::optional<Json> edit_color(const Json& value) {
    std::array<float, 4> lanes = *color_in(value);
    if (*std::max_element(lanes.begin(), lanes.end()) > 1) {
        return ImGui::ColorEdit4("##value", lanes.data(),
                                 ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
                                     ImGuiColorEditFlags_NoOptions)
                   ? std::optional(Json::array(
                         {tidy(lanes[0]), tidy(lanes[1]), tidy(lanes[2]), tidy(lanes[3])}))
                   : std::nullopt;
    }

    std::transform(lanes.begin(), lanes.begin() + 3, lanes.begin(), linear_to_srgb);
    if (!ImGui::ColorEdit4("##value", lanes.data(),
                           ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                               ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf |
                               ImGuiColorEditFlags_NoTooltip)) {
        return std::nullopt;
    }
    std::string text = "#";
    for (const float lane : lanes) {
        text += fmt::format("{:02x}", std::lround(std::clamp(lane, 0.0F, 1.0F) * 255));
    }
    return text.ends_with("ff") ? text.substr(0, 7) : text;
}

std::string layers_text(uint32_t mask) {
    if (mask == 0 || mask == UINT32_MAX) {
        return mask == 0 ? "None" : "All";
    }
    const bool most = std::popcount(mask) > 16;
    std::string text;
    for (int bit = 0; bit < 32; ++bit) {
        if (((mask >> bit & 1) != 0) != most) {
            text += fmt::format("{}{}", text.empty() ? "" : ", ", bit + 1);
        }
    }
    return (most ? "All but " : std::popcount(mask) > 1 ? "Layers " : "Layer ") + text;
}

std::optional<Json> edit_mask(const Json& value) {
    const auto before = static_cast<uint32_t>(std::max(value.number(), 0.0));
    uint32_t mask = before;
    if (begin_dropdown("##value", layers_text(mask))) {
        for (int bit = 0; bit < 32; ++bit) {
            if (bit % 8 != 0) {
                ImGui::SameLine(0, px(2));
            }
            const bool pressed = button(fmt::format("layer/{}", bit + 1), std::to_string(bit + 1),
                                        {.on = (mask >> bit & 1) != 0, .width = px(27)});
            mask ^= pressed ? 1U << bit : 0;
        }
        mask = button("layer/all", "All") ? UINT32_MAX : mask;
        ImGui::SameLine();
        mask = button("layer/none", "None") ? 0 : mask;
        ImGui::EndCombo();
    }
    return mask != before ? std::optional<Json>(mask) : std::nullopt;
}

std::optional<Json> edit_choice(const Field& field, const Json& value) {
    const std::string current = value.is(Json::Type::string) ? value.string() : "";
    std::optional<Json> chosen;
    if (begin_dropdown("##value", current.empty() ? field.none : current)) {
        for (const std::string& choice : field.choices) {
            if (menu_item("choice/" + choice, nullptr, choice, nullptr, true, choice == current)) {
                chosen = choice;
            }
        }
        ImGui::EndCombo();
    }
    return chosen;
}

std::optional<Json> edit_text(const Field& field, const Json& value) {
    std::string text = value.is(Json::Type::string) ? value.string() : "";
    const auto lines =
        static_cast<float>(std::clamp<ptrdiff_t>(std::count(text.begin(), text.end(), '\n'), 1, 7));
    bool changed =
        field.multiline
            ? ImGui::InputTextMultiline(
                  "##value", &text,
                  {ImGui::CalcItemWidth(), ImGui::GetFrameHeight() + lines * ImGui::GetFontSize()})
            : ImGui::InputTextWithHint("##value", field.none.c_str(), &text,
                                       ImGuiInputTextFlags_AutoSelectAll);

    if (field.kind == Kind::node && ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(scene::node_payload)) {
            text = std::string_view(static_cast<const char*>(payload->Data), payload->DataSize)
                       .substr(sizeof(sconce_node));
            changed = !text.empty();
        }
        ImGui::EndDragDropTarget();
    }
    return changed ? std::optional<Json>(text) : std::nullopt;
}

std::optional<Json> edit_json(const Field& field, const Json& value) {
    if (is_long(value)) {
        ImGui::AlignTextToFramePadding();
        label(fmt::format("{} items", value.items().size()), color::dim);
        return std::nullopt;
    }

    std::string text = value.is(Json::Type::null) ? "" : value.dump();
    const bool typed = ImGui::InputTextWithHint("##value", field.none.c_str(), &text,
                                                ImGuiInputTextFlags_AutoSelectAll);
    try {
        const Json parsed = text.empty() ? Json() : Json::parse(text, {}, "AST107");
        return typed ? std::optional(parsed) : std::nullopt;
    } catch (const Error&) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            color::error, ImGui::GetStyle().FrameRounding);
        return std::nullopt;
    }
}

/// What a number, a vector or a colour starts from, where it was null.
Json first_value(const Field& field) {
    if (!field.start.is(Json::Type::null) || !field.usual.is(Json::Type::null)) {
        return field.start.is(Json::Type::null) ? field.usual : field.start;
    }
    if (field.kind == Kind::vector) {
        return Json::array(std::vector<Json>(field.lanes, 1));
    }
    return field.kind == Kind::color ? Json("#000000") : Json(1);
}

} // namespace

std::optional<Json> value_widget(const FieldRows& rows, const Field& field, const Json& value,
                                 const std::string& name) {
    const bool is_numeric = field.kind >= Kind::whole && field.kind <= Kind::color;
    if (value.is(Json::Type::null) && is_numeric) {
        return button(name, field.none, {.tip = "Give it a value", .width = ImGui::CalcItemWidth()})
                   ? std::optional(first_value(field))
                   : std::nullopt;
    }

    switch (fits(field, value) ? field.kind : Kind::json) {
    case Kind::toggle: {
        bool on = value.boolean();
        return ImGui::Checkbox("##value", &on) ? std::optional<Json>(on) : std::nullopt;
    }
    case Kind::whole:
    case Kind::number:
    case Kind::angle:
        return edit_number(field, value);
    case Kind::mask:
        return edit_mask(value);
    case Kind::vector:
        return edit_vector(field, value, name);
    case Kind::color:
        return edit_color(value);
    case Kind::choice:
        return edit_choice(field, value);
    case Kind::text:
    case Kind::node:
        return edit_text(field, value);
    case Kind::asset: {
        const auto chosen = asset_picker(
            rows.session(), name,
            {reference_in(value), rows.holder(), field.choices,
             member(value, "shader") != nullptr ? std::string_view("In place") : field.none,
             field.optional});
        return !chosen ? std::nullopt : std::optional(chosen->empty() ? Json() : Json(*chosen));
    }
    default:
        return edit_json(field, value);
    }
}

} // namespace sconce::studio
