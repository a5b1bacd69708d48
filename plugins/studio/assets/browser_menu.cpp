// The context menu of an asset, a folder or the background.
#include "assets/browser.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <utility>

namespace sconce::studio {

void Browser::draw_menu() {
    if (std::exchange(_menu_opens, false)) {
        ImGui::OpenPopup("asset menu");
    }
    if (!ImGui::BeginPopup("asset menu")) {
        return;
    }

    if (const Asset* asset = _session.assets().find(_menu_path)) {
        draw_menu_of(*asset);
    } else if (menu_item("asset menu/Create", icon::add, "Create\u2026", "Ctrl+N")) {
        wants_palette = true;
    }
    ImGui::EndPopup();
}

void Browser::draw_menu_of(const Asset& asset) {
    const auto item = [](const char* icon, const std::string& text, const char* keys = nullptr,
                         bool enabled = true) {
        return menu_item("asset menu/" + text, icon, text, keys, enabled);
    };
    Workspace& workspace = _session.workspace();

    if (!asset.children.empty() &&
        item(icon::folder_open, asset.is_folder() ? "Open" : "Show parts")) {
        enter(asset.path);
    }
    for (const EditorKind& kind : workspace.editor_kinds) {
        if (kind.accepts(asset) &&
            item(kind.textual ? icon::code : icon::eye, "Open as " + kind.name)) {
            workspace.open(asset.path, {}, kind.name);
        }
    }
    if (!query.empty() && item(icon::crosshairs, "Show in its folder")) {
        reveal(asset);
    }
    for (const AssetAction& action : workspace.asset_actions) {
        if (action.applies(asset) && item(action.icon, action.name)) {
            action.run(asset);
        }
    }
    if (asset.kind == "scene" && FileWork::can_change(&asset) &&
        item(icon::play, "Start the game with it", nullptr, asset.path != _session.main_scene())) {
        _files.start_with(asset);
    }
    if (item(icon::link, "Copy path")) {
        ImGui::SetClipboardText(_session.relative(asset.path).c_str());
    }

    ImGui::Separator();
    const bool changeable = FileWork::can_change(&asset);
    if (item(icon::edit, "Rename", "F2", changeable)) {
        _files.ask_to_rename(asset);
    }
    if (item(icon::copy, "Duplicate", "Ctrl+D", changeable)) {
        _files.copy({asset.path}, asset.parent->path);
    }
    if (item(icon::trash, "Delete", "Delete", changeable)) {
        _files.ask_to_remove(asset);
    }
}

} // namespace sconce::studio
