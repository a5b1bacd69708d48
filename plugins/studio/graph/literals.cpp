#include "graph/literals.hpp"

#include "ui/widgets.hpp"

#include <sconce/cpp/pixels.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::studio::graph {
namespace {

constexpr float least_zoom_with_fields = 0.45F;
constexpr float row_inset = 8;
constexpr float label_width = 62;

using Lanes = std::array<float, 4>;

/// As the compiler reads it: a short list repeats its last number.
Lanes lanes_of(const Json& value) {
    const std::span<const Json> given =
        value.is(Json::Type::array) ? std::span(value.items()) : std::span(&value, 1);
    Lanes lanes{};
    for (size_t lane = 0; lane < lanes.size() && !given.empty(); ++lane) {
        const Json& number = given[std::min(lane, given.size() - 1)];
        lanes[lane] = number.is(Json::Type::number) ? static_cast<float>(number.number()) : 0;
    }
    return lanes;
}

std::optional<Json> edit_color(const Json& value) {
    Lanes color = lanes_of(value);
    try {
        color = value.color();
    } catch (const Error&) {
        // One number fills every lane, and the review tells of anything else.
    }

    std::transform(color.begin(), color.begin() + 3, color.begin(), linear_to_srgb);
    if (ImGui::ColorButton("##value", {color[0], color[1], color[2], color[3]},
                           ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip |
                               ImGuiColorEditFlags_NoDragDrop,
                           {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()})) {
        ImGui::OpenPopup("picker");
    }

    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(px(200));
        changed =
            ImGui::ColorPicker4("##color", color.data(),
                                ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_DisplayHex |
                                    ImGuiColorEditFlags_NoSidePreview);
        ImGui::EndPopup();
    }
    std::transform(color.begin(), color.begin() + 3, color.begin(), srgb_to_linear);
    return changed ? std::optional(Json::array_of(color)) : std::nullopt;
}

std::optional<Json> edit_numbers(const Json& value, int count) {
    Lanes lanes = lanes_of(value);
    if (!ImGui::DragScalarN("##value", ImGuiDataType_Float, lanes.data(), count, 0.01F, nullptr,
                            nullptr, count > 2 ? "%.3g" : "%.5g")) {
        return std::nullopt;
    }
    for (float& lane : lanes) {
        lane = std::isfinite(lane) ? lane : 0;
    }
    return count == 1 ? Json(lanes[0]) : Json::array_of(std::span(lanes).first(count));
}

std::optional<Json> edit_choice(const std::string& value, const Json& choices) {
    std::optional<Json> chosen;
    if (ImGui::BeginCombo("##value", value.c_str(), ImGuiComboFlags_NoArrowButton)) {
        for (const Json& choice : choices.items()) {
            if (ImGui::Selectable(choice.string().c_str(), choice.string() == value)) {
                chosen = choice;
            }
            name_item("graph/choice/" + choice.string());
        }
        ImGui::EndCombo();
    }
    return chosen;
}

std::optional<Json> edit_text(const std::string& value) {
    std::array<char, 257> text{};
    value.copy(text.data(), text.size() - 1);
    return ImGui::InputText("##value", text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll)
               ? std::optional(Json(text.data()))
               : std::nullopt;
}

std::optional<Json> edit_literal(const Node& node, const Json& declared, const Json& value) {
    const Json& fallback = declared.at("default");
    if (fallback.is(Json::Type::boolean)) {
        bool on = value.is(Json::Type::boolean) && value.boolean();
        return ImGui::Checkbox("##value", &on) ? std::optional(Json(on)) : std::nullopt;
    }
    if (fallback.is(Json::Type::string)) {
        const std::string text = value.plain();
        const Json* choices = declared.find("enum");
        return choices != nullptr ? edit_choice(text, *choices) : edit_text(text);
    }
    if (declared.find("format") != nullptr) {
        return edit_color(value);
    }
    if (declared.find("minimum") != nullptr && declared.find("maximum") != nullptr) {
        const float least = declared.at("minimum").real();
        const float most = declared.at("maximum").real();
        auto whole = static_cast<int>(std::min(std::max(lanes_of(value)[0], least), most));
        return ImGui::SliderInt("##value", &whole, static_cast<int>(least), static_cast<int>(most),
                                "%d", ImGuiSliderFlags_AlwaysClamp)
                   ? std::optional(Json(whole))
                   : std::nullopt;
    }

    // The "value" of a node with no inputs is its result.
    const bool vector =
        declared.key() == "value" && node.type.inputs.empty() && node.result.starts_with("vec");
    return edit_numbers(value, vector ? node.result.back() - '0' : 1);
}

} // namespace

void edit_literals(Board& board, size_t place, bool live) {
    const Node& node = board.diagram.nodes[place];
    const std::vector<Json>& literals = node.type.literals.members();
    if (literals.empty() || board.lens.zoom < least_zoom_with_fields) {
        return;
    }

    const float scale = board.lens.scale();
    ImGui::SetWindowFontScale(board.lens.zoom);
    const float padding = std::max(((row_height - 3) * scale - ImGui::GetFontSize()) / 2, 0.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4 * scale, std::floor(padding)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {2 * scale, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, 1);
    ImGui::BeginDisabled(!live);
    ImGui::PushID(node.id.c_str());

    for (size_t index = 0; index < literals.size(); ++index) {
        const Json& declared = literals[index];
        const Json* written = node.params.find(declared.key());
        const Json& value = written != nullptr && !written->is(Json::Type::null)
                                ? *written
                                : declared.at("default");
        const ImVec2 row = board.box_of(place).min + ImVec2(row_inset, node.literal_y(index) + 1);
        const float indent = declared.key() == "value" ? 0 : label_width;
        if (indent > 0) {
            ImGui::GetWindowDrawList()->AddText(board.lens.to_screen(row) +
                                                    ImVec2(3 * scale, padding),
                                                color::dim, declared.key().c_str());
        }

        ImGui::SetCursorScreenPos(board.lens.to_screen(row + ImVec2(indent, 0)));
        ImGui::PushItemWidth((node_width - 2 * row_inset - indent) * scale);
        ImGui::PushID(declared.key().c_str());
        if (std::optional<Json> next = edit_literal(node, declared, value)) {
            Changes changes(board.diagram);
            changes.set_literal(place, declared.key(), std::move(*next));
            board.commit(changes);
        }
        name_item(fmt::format("graph/literal/{}/{}", node.id, declared.key()), value.dump());
        ImGui::PopID();
        ImGui::PopItemWidth();
    }

    ImGui::PopID();
    ImGui::EndDisabled();
    ImGui::PopStyleVar(3);
    ImGui::SetWindowFontScale(1);
}

} // namespace sconce::studio::graph
