#include "wizard/wizard.hpp"

#include "preview/material_stage.hpp"
#include "session/workspace.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"
#include "wizard/map_table.hpp"

#include <sconce/cpp/files.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace sconce::studio {
namespace wizard {
namespace {

std::string sentence(const std::string& text) {
    return capitalised(text) + '.';
}

bool is_source(const Asset& asset) {
    return !asset.read_only && !asset.is_part &&
           (asset.is_folder() || asset.kind == "texture" || is_gltf(asset.path));
}

class Wizard : public Editor {
public:
    explicit Wizard(Session& session) : _session(session), _draft(session), _stage(session) {}

    void update() override;
    void draw() override;
    bool take_drop(const std::vector<std::string>& paths) override;

private:
    [[nodiscard]] std::string destination() const;
    /// Why that cannot be written, or empty.
    [[nodiscard]] std::string objection() const;

    void draw_toolbar();
    void draw_sources();
    void draw_preview(float side);
    void draw_publishing();

    Session& _session;
    Draft _draft;
    MaterialStage _stage;
    bool _staged = false;
    std::string _typed;
};

bool Wizard::take_drop(const std::vector<std::string>& paths) {
    if (_draft.publishing()) {
        _session.notify("Wait until the material has been published");
    } else {
        _staged = false;
        _draft.take(paths);
    }
    return true;
}

void Wizard::update() {
    if (_draft.poll()) {
        const Outcome outcome = _session.attempt(
            [&] { _stage.show(_draft.preview()->create(_session.context()), true); });
        if (!outcome) {
            _stage.refuse(cause_of(outcome));
        }
        _staged = true;
    }
}

std::string Wizard::destination() const {
    const Asset* folder = _session.assets().find(_session.workspace().current_folder);
    return fmt::format("{}/{}.material",
                       folder != nullptr && !folder->read_only ? folder->path
                                                               : _session.root() + "/assets",
                       _draft.name);
}

std::string Wizard::objection() const {
    if (_draft.name.empty() || _draft.name.starts_with('.') ||
        _draft.name.find_first_of(barred_letters) != std::string::npos) {
        return R"(Give a name that starts with no dot, and has none of / \ : * ? " < > | #)";
    }
    return _session.assets().find(destination()) != nullptr
               ? fmt::format("{} exists. Give another name.", name_of(destination()))
               : "";
}

void Wizard::draw_toolbar() {
    begin_toolbar();
    ImGui::SetNextItemWidth(-px(112));
    const std::string hint = _draft.empty() ? "Type the path of a folder, an image or a model"
                                            : _session.relative(_draft.sources().back());
    if (ImGui::InputTextWithHint("##path", hint.c_str(), &_typed,
                                 ImGuiInputTextFlags_EnterReturnsTrue) &&
        !_typed.empty()) {
        take_drop({from_path(to_path(_session.root()) / to_path(std::exchange(_typed, {})))});
    }
    name_item("wizard/path", _typed);

    align_right(px(106));
    if (button("wizard/clear", "Start over",
               {.icon = icon::refresh,
                .enabled = !_draft.empty() && !_draft.publishing(),
                .width = px(106)})) {
        _draft.clear();
    }
    end_toolbar();
}

void Wizard::draw_sources() {
    ImGui::BeginDisabled(_draft.publishing() || !_draft.analysed());
    if (_draft.is_model() ? choose_material(_draft) : review_maps(_draft)) {
        _draft.prepare();
    }
    ImGui::EndDisabled();

    for (size_t index = 0; index < _draft.notes.size(); ++index) {
        callout(icon::info, sentence(_draft.notes[index]), color::link);
        name_item(fmt::format("wizard/note/{}", index), _draft.notes[index]);
    }
}

void Wizard::draw_preview(float side) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, side);
    const char* activity = _draft.activity();
    ImGui::BeginChild("stage", size, false, ImGuiWindowFlags_NoScrollbar);
    if (_staged && (_draft.preview() != nullptr || activity != nullptr)) {
        _stage.draw("wizard/preview", size);
    } else {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, color::canvas);
        empty_state(icon::material, "");
    }
    if (_draft.preview() == nullptr) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size,
                                                  with_alpha(color::canvas, 150));
    }
    ImGui::EndChild();

    _stage.choose_shape("wizard/shape");
    if (activity != nullptr) {
        ImGui::SameLine(0, px(10));
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
        spinner(px(7));
        ImGui::SameLine();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
        label(activity, color::dim);
    }
    publish("wizard/state", activity != nullptr ? activity : _draft.ready() ? "Ready" : "Stopped");
}

void Wizard::draw_publishing() {
    if (_draft.error) {
        callout(icon::error, sentence(_draft.error->message) + ' ' + _draft.error->fix,
                color::error);
        name_item("wizard/error", _draft.error->message);
    }

    ImGui::BeginDisabled(_draft.publishing());
    ImGui::AlignTextToFramePadding();
    label("Name", color::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputText("##name", &_draft.name, ImGuiInputTextFlags_AutoSelectAll);
    name_item("wizard/name", _draft.name);
    ImGui::EndDisabled();

    const float width = ImGui::GetContentRegionAvail().x;
    if (_draft.published == destination()) {
        const Asset* asset = _session.assets().find(_draft.published);
        if (button("wizard/published", name_of(_draft.published),
                   {.icon = icon::check,
                    .tip = "Select it, or drag it",
                    .on = true,
                    .width = width}) &&
            asset != nullptr) {
            _session.select({asset->path});
        }
        if (asset != nullptr) {
            drag_asset(_session, *asset);
        }
        paragraph("Published. Put it in a material slot in the Inspector.");
        return;
    }

    const std::string fault = _draft.ready() && !_draft.publishing() ? objection() : "";
    const bool possible = _draft.ready() && !_draft.publishing() && fault.empty();
    if (button("wizard/publish", "Publish",
               {.tip = "Save the material, with copies of its images",
                .enabled = possible,
                .primary = possible,
                .width = width})) {
        _draft.publish(destination());
    }
    paragraph(fault.empty() ? fmt::format("Saves into {}/, which is open in Assets.",
                                          _session.relative(folder_of(destination())))
                            : fault,
              fault.empty() ? color::faint : color::warning);
}

void Wizard::draw() {
    draw_toolbar();
    ImGui::BeginChild("wizard");
    if (_draft.empty()) {
        const ImVec2 corner = ImGui::GetWindowPos();
        ImGui::GetWindowDrawList()->AddRect(corner + px(14, 14),
                                            corner + ImGui::GetWindowSize() - px(14, 14),
                                            color::line, px(10), 0, px(2));
        empty_state(icon::download, "Drop a folder of texture maps, some images, or a glTF model",
                    "Nothing is copied until you publish.");
    } else if (_draft.error && _draft.rows.empty() && _draft.materials.empty()) {
        empty_state(icon::warning, sentence(_draft.error->message), _draft.error->fix);
        publish("wizard/error", _draft.error->message);
    } else {
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const float side = std::floor(std::clamp(room.x * 0.42F, px(120), px(520)));
        begin_body("sources", {std::max(room.x - side, 1.0F), 0});
        draw_sources();
        end_body();

        ImGui::SameLine(0, 0);
        begin_body("result");
        const float most = room.y - px(_draft.error ? 250 : 160);
        draw_preview(
            std::floor(std::max(std::min(ImGui::GetContentRegionAvail().x, most), px(80))));
        draw_publishing();
        end_body();
    }
    ImGui::EndChild();

    const Asset* dragged = dragged_asset(_session);
    if (dragged != nullptr && is_source(*dragged) &&
        accept_asset(_session, {dragged->kind}) != nullptr) {
        take_drop({dragged->path});
    }
}

Editor& open_wizard(Session& session) {
    return session.workspace().open_tool("Material wizard", icon::wizard,
                                         [&] { return std::make_unique<Wizard>(session); });
}

} // namespace
} // namespace wizard

void add_material_wizard(Session& session) {
    if (session.context().find<sconce_authoring>() == nullptr) {
        return;
    }

    Workspace& workspace = session.workspace();
    const auto start = [&session](const Asset& asset) {
        wizard::open_wizard(session).take_drop({asset.path});
    };
    workspace.add_creator({"Material from textures or a model",
                           "Opens the wizard, which makes a PBR material from a set of maps",
                           icon::wizard,
                           [&session](const std::string&) { wizard::open_wizard(session); }});
    workspace.add_asset_action(
        {"Make a material of its maps", icon::wizard,
         [](const Asset& asset) { return asset.is_folder() && !asset.read_only; }, start});
    workspace.add_asset_action(
        {"Extract a material", icon::wizard,
         [](const Asset& asset) { return !asset.is_part && wizard::is_gltf(asset.path); }, start});
    workspace.add_drop_taker([&session](const std::vector<std::string>& paths) {
        const auto suits = [](const std::string& path) {
            return wizard::is_gltf(path) || is_folder(path);
        };
        // One image alone is more likely a sprite that has missed the Assets panel.
        return (paths.size() > 1 || std::any_of(paths.begin(), paths.end(), suits)) &&
               wizard::open_wizard(session).take_drop(paths);
    });
}

} // namespace sconce::studio
