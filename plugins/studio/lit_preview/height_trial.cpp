#include "lit_preview/height_trial.hpp"

#include "image/surface_bar.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <fmt/core.h>

namespace sconce::studio {
namespace {

/// The part of the height's sheet that is wanted. Nothing for a frame that has no partner.
std::optional<Cutout> cutout_of(Context context, const SheetLayout& heights, const HeightUse& use,
                                const ImageSnapshot& sheet) {
    if (!use.part.empty()) {
        const TextureFrame* part = find_frame(heights, use.part);
        return part != nullptr ? std::optional(part->cutout) : std::nullopt;
    }

    const SheetLayout layout = cook_image(context, sheet).shape.layout;
    const TextureFrame* frame = find_frame(layout, use.frame);
    const Pairing pairing = pair_up(layout, heights);
    if (frame == nullptr || !pairing.usable) {
        return std::nullopt;
    }
    if (pairing.partners.empty()) {
        return frame->cutout;
    }
    const uint32_t partner = pairing.partners[frame - layout.frames.data()];
    return partner != Pairing::none ? std::optional(heights.frames[partner].cutout) : std::nullopt;
}

Candidate generate(Context context, const ImageSnapshot& height, const HeightUse& use,
                   const ImageSnapshot& sheet) {
    CookedImage cooked = cook_image(context, height);
    Candidate candidate{std::move(cooked.normals), settings_in_effect(context, height), use};
    if (cooked.shape.role == SCONCE_ROLE_NORMAL) {
        candidate.normals = std::move(cooked.imported);
    }

    if (!candidate.normals.pixels.empty() && (!use.part.empty() || !use.frame.empty())) {
        const SheetLayout& layout = cooked.shape.layout;
        const std::optional<Cutout> cutout = cutout_of(context, layout, use, sheet);
        candidate.normals =
            cutout ? cut_frame(candidate.normals, layout, *cutout, SCONCE_ROLE_NORMAL) : Texels();
    }
    return candidate;
}

} // namespace

void preview_row(const char* title) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    label(title, color::dim);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(62));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

HeightTrial::HeightTrial(Session& session, const std::string& height)
    : _session(session), _height(height), _meta(session.documents().open(height + ".meta")),
      _revision(_meta.revision()) {
    session.context().each<sconce_importer>([&](const sconce_importer& importer) {
        if (importer.schema != nullptr && importer.kind != nullptr &&
            importer.kind == std::string_view("texture")) {
            _schema = Json::parse(importer.schema, {}, "PLG010").at("properties");
        }
    });
}

bool HeightTrial::follow(const HeightUse& use) {
    // An edit, an undo or the disk has spoken since these were tried.
    if (std::exchange(_revision, _meta.revision()) != _meta.revision()) {
        _trial = Json::object();
    }

    const Document* sheet =
        use.frame.empty() ? nullptr : &_session.documents().open(use.sheet + ".meta");
    const std::string key =
        fmt::format("{} {} {} {} {} {} {}", _session.imports(), _revision, _trial.dump(), use.part,
                    use.sheet, use.frame, sheet != nullptr ? sheet->revision() : 0);
    return _job.follow(_session.worker(), key, [&] {
        return [use, height = ImageSnapshot{_height, _meta.text(), _trial, SCONCE_ROLE_HEIGHT},
                colour = ImageSnapshot{use.sheet, sheet != nullptr ? sheet->text() : ""}](
                   Context worker) { return generate(worker, height, use, colour); };
    });
}

Json HeightTrial::value_of(std::string_view key) const {
    const Json* value = _trial.find(key);
    value = value != nullptr ? value : written_setting(_meta, key);
    value = value != nullptr ? value : candidate()->settings.find(key);
    return value != nullptr ? *value : Json();
}

void HeightTrial::try_out(std::string_view key, Json value) {
    _trial.set(key, std::move(value));
    _session.request_frame();
}

void HeightTrial::choose(const char* key, const char* title) {
    const Json value = value_of(key);
    const std::string current = value.is(Json::Type::string) ? value.string() : "brightness";
    const std::string name = fmt::format("lit/{}", key);
    preview_row(title);
    ImGui::PushID(key);
    if (begin_dropdown("##choice", current)) {
        for (const Json& choice : _schema.at(key).at("enum").items()) {
            if (ImGui::Selectable(choice.string().c_str(), choice.string() == current)) {
                try_out(key, choice);
            }
            name_item(name + '/' + choice.string());
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    name_item(name, current);
    tooltip(_schema.at(key).at("description").string());
}

void HeightTrial::draw_buttons() {
    const bool tried = !_trial.members().empty();
    const float buttons = px(56) + ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x - buttons;
    ImGui::PushFont(font(Font::bold));
    draw_elided(ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetStyle().FramePadding.y),
                room - px(6), name_of(_height));
    ImGui::PopFont();

    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room);
    if (icon_button("lit/revert", {.icon = icon::undo,
                                   .tip = "Go back to the height image's settings",
                                   .enabled = tried})) {
        _trial = Json::object();
    }
    ImGui::SameLine();
    if (button(
            "lit/use", "Use",
            {.tip = "Give the height image these settings. Until then only this preview has them.",
             .enabled = tried,
             .primary = tried,
             .width = px(56)})) {
        std::vector<Edit> edits;
        for (const Json& setting : _trial.members()) {
            edits.push_back({SCONCE_EDIT_SET, "/settings/" + setting.key(), setting});
        }
        if (_meta.edit(edits)) {
            _trial = Json::object();
        }
    }
}

void HeightTrial::draw() {
    if (candidate() == nullptr) {
        return;
    }
    draw_buttons();

    if (value_of("generateNormal").dump() == "false") {
        if (button("lit/generate", "Generate normals from it",
                   {.width = ImGui::GetContentRegionAvail().x})) {
            try_out("generateNormal", true);
        }
        return;
    }

    const Json& rules = _schema.at("heightStrength");
    const Json value = value_of("heightStrength");
    float strength = value.is(Json::Type::number) ? static_cast<float>(value.number()) : 0;
    preview_row("Strength");
    if (ImGui::DragFloat("##strength", &strength, std::max(strength, 2.0F) / 100,
                         rules.at("minimum").real(), rules.at("maximum").real(), "%.2f",
                         ImGuiSliderFlags_AlwaysClamp)) {
        try_out("heightStrength", strength);
    }
    name_item("lit/heightStrength", Json(strength).dump());
    tooltip(rules.at("description").string());

    if (ImGui::BeginTable("choices", ImGui::GetContentRegionAvail().x < px(280) ? 1 : 2)) {
        ImGui::TableNextColumn();
        choose("channel", "Channel");
        ImGui::TableNextColumn();
        choose("wrap", "Edges");
        ImGui::EndTable();
    }
}

} // namespace sconce::studio
