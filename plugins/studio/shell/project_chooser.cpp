#include "shell/project_chooser.hpp"

#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/stamps.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::studio {
namespace {

constexpr const char* template_titles[] = {"A lit wall", "Empty"};
constexpr const char* template_names[] = {"lit", "empty"};

bool is_project(const std::string& folder) {
    return stamp_of(folder + "/sconce.json").exists;
}

/// A lamp's glow on the wall behind it.
void draw_glow(ImVec2 centre, float radius) {
    constexpr int rings = 12;
    constexpr int spokes = 48;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PrimReserve(rings * spokes * 6, (rings + 1) * spokes);
    const unsigned first = list._VtxCurrentIdx;
    for (int index = 0; index < (rings + 1) * spokes; ++index) {
        const int ring = index / spokes;
        const float out = static_cast<float>(ring) / rings;
        const float angle = static_cast<float>(index % spokes) * 6.2831853F / spokes;
        list.PrimWriteVtx(
            centre + ImVec2(std::cos(angle), std::sin(angle)) * (radius * out),
            ImGui::GetFontTexUvWhitePixel(),
            with_alpha(color::accent, static_cast<unsigned>(52 * std::pow(1 - out, 3.0F))));
    }
    for (int index = 0; index < rings * spokes; ++index) {
        const int next = index - index % spokes + (index + 1) % spokes;
        for (const int corner :
             {index, next, next + spokes, index, next + spokes, index + spokes}) {
            list.PrimWriteIdx(static_cast<ImDrawIdx>(first + corner));
        }
    }
}

} // namespace

void ProjectChooser::show(const Outcome& outcome) {
    _failure.clear();
    if (const Problem* cause = outcome ? nullptr : outcome.cause()) {
        _failure = fmt::format("{}{}{}. {}", cause->origin.file,
                               cause->origin.file.empty() ? "" : ": ", cause->message, cause->fix);
    }
}

void ProjectChooser::draw_start_screen(const std::optional<Drop>& drop) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = std::min(std::floor(px(440)), screen.x);
    const ImVec2 corner{std::floor((screen.x - width) / 2), std::floor(screen.y * 0.24F)};
    draw_glow(corner + px(14, 22), px(520));

    ImGui::SetCursorScreenPos(corner);
    ImGui::BeginChild("start", {width, 0});
    label(icon::flame, color::accent, Font::huge);
    ImGui::SameLine(px(46));
    ImGui::BeginGroup();
    label("Sconce", color::text, Font::title);
    label("Bring in art, light it, and play.", color::dim);
    ImGui::EndGroup();
    ImGui::Dummy(px(0, 20));

    const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 10));
    if (button("start/new", "New project", {.icon = icon::add, .primary = true, .width = half}) ||
        (!_open && shortcut('N', SCONCE_MODIFIER_CONTROL | SCONCE_MODIFIER_SHIFT))) {
        ask(true);
    }
    ImGui::SameLine();
    if (button("start/open", "Open a project", {.icon = icon::folder_open, .width = half}) ||
        (!_open && shortcut('O', SCONCE_MODIFIER_CONTROL))) {
        ask(false);
    }
    ImGui::PopStyleVar();

    ImGui::Dummy(px(0, 14));
    if (!_failure.empty() && !_open) {
        callout(icon::error, _failure, color::error);
        name_item("start/failure", _failure);
    }
    draw_recent(width);
    ImGui::EndChild();

    if (drop) {
        _chosen = drop->paths[0];
    }
}

void ProjectChooser::draw_recent(float width) {
    if (_preferences.recent.empty()) {
        label("You can also drop a project's folder on this window.", color::faint);
        return;
    }

    label("Recent", color::dim, Font::bold);
    for (const std::string& project : _preferences.recent) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::PushID(project.c_str());
        if (ImGui::Selectable("", false, 0, {0, px(38)})) {
            _chosen = project;
        }
        ImGui::PopID();
        name_item("start/recent/" + std::string(name_of(project)), project);

        draw_elided(corner + px(6, 11), px(24), icon::folder, color::dim);
        draw_elided(corner + px(34, 2), width - px(40), name_of(project));
        ImGui::PushFont(font(Font::small));
        draw_elided(corner + px(34, 20), width - px(40), folder_of(project), color::faint);
        ImGui::PopFont();
    }
}

void ProjectChooser::ask(bool for_new) {
    std::error_code ignored;
    _folder = !_preferences.recent.empty() ? std::string(folder_of(_preferences.recent[0]))
                                           : from_path(std::filesystem::current_path(ignored));
    _for_new = for_new;
    _open = true;
    _listed.reset();
    _failure.clear();
}

void ProjectChooser::list() {
    _listed = _folder;
    _is_project = is_project(_folder);
    _entries.clear();

    std::error_code error;
    for (std::filesystem::directory_iterator entry(to_path(_folder), error), end;
         !error && entry != end; entry.increment(error)) {
        const std::string path = from_path(entry->path());
        if (std::error_code ignored;
            !name_of(path).starts_with('.') && entry->is_directory(ignored)) {
            _entries.push_back({std::string(name_of(path)), is_project(path)});
        }
    }
    std::ranges::sort(_entries, {}, &Entry::name);
}

void ProjectChooser::draw_folders() {
    if (icon_button("project/up", {.icon = icon::up, .tip = "Up a folder"})) {
        _folder =
            folder_of(_folder.substr(0, std::max<size_t>(_folder.find_last_not_of('/') + 1, 1)));
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputText("##folder", &_folder);
    name_item("project/folder", _folder);
    if (_listed != _folder) {
        list();
    }

    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::field);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(4));
    begin_body("folders", {0, px(230)});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(_entries.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = _entries[index];
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            ImGui::PushID(index);
            if (ImGui::Selectable("", false, ImGuiSelectableFlags_DontClosePopups, {0, px(20)})) {
                _folder = from_path(to_path(*_listed) / to_path(entry.name));
            }
            ImGui::PopID();
            name_item("project/entry/" + entry.name);
            draw_elided(corner + px(0, 2), px(24), entry.is_project ? icon::flame : icon::folder,
                        entry.is_project ? color::accent : color::faint);
            draw_elided(corner + px(24, 2), ImGui::GetContentRegionAvail().x - px(24), entry.name);
        }
    }
    end_body();
}

void ProjectChooser::draw_new_fields() {
    ImGui::AlignTextToFramePadding();
    label("Name", color::dim);
    ImGui::SameLine(px(104));
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputText("##name", &_name, ImGuiInputTextFlags_AutoSelectAll);
    name_item("project/name", _name);

    ImGui::AlignTextToFramePadding();
    label("Start with", color::dim);
    ImGui::SameLine(px(104));
    segments("project/template", template_titles, _template);
}

void ProjectChooser::confirm() {
    std::string folder = _folder;
    if (_for_new) {
        folder = from_path(to_path(_folder) / to_path(_name));
        show(_context.run_command(
            "new", Json::object({{"folder", folder}, {"template", template_names[_template]}})));
    }
    if (_failure.empty() || !_for_new) {
        _chosen = folder;
        _open = false;
    }
}

std::optional<std::string> ProjectChooser::draw_dialog() {
    if (!begin_dialog("project", _for_new ? "Start a project in this folder" : "Open a project",
                      _open, 560)) {
        return std::exchange(_chosen, std::nullopt);
    }

    draw_folders();
    if (_for_new) {
        draw_new_fields();
    } else {
        label(_is_project ? "This folder is a project." : "Choose a folder that has a sconce.json.",
              _is_project ? color::good : color::dim);
    }
    if (!_failure.empty()) {
        callout(icon::error, _failure, color::error);
        name_item("project/failure", _failure);
    }

    const bool valid = _for_new ? !_name.empty() && !_folder.empty() : _is_project;
    const float width = dialog_button_width();
    begin_dialog_buttons(2);
    if (button("project/cancel", "Cancel", {.width = width})) {
        _open = false;
        _failure.clear();
    }
    ImGui::SameLine();
    if (button("project/ok", _for_new ? "Create" : "Open",
               {.enabled = valid, .primary = true, .width = width}) ||
        (valid && dialog_confirmed())) {
        confirm();
    }
    end_dialog();
    return std::nullopt;
}

} // namespace sconce::studio
