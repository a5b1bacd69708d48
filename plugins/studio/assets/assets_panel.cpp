#include "assets/assets_panel.hpp"

#include "assets/browser.hpp"
#include "assets/palette.hpp"
#include "session/thumbnails.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::studio {
namespace {

class AssetsPanel final : public Panel {
public:
    explicit AssetsPanel(Session& session)
        : _session(session),
          _files(session, [this](const Asset& asset) { _browser.reveal(asset); }) {
        _browser.update();
    }

    /// The palette and the dialogs are the window's, and show while the panel is hidden too.
    void update() override {
        _browser.update();
        if (std::exchange(_browser.wants_palette, false)) {
            _palette.open();
        }
        _palette.draw();
        _files.draw_dialogs();
        publish("thumbnails", std::to_string(_session.thumbnails().made()));
    }

    void draw() override {
        draw_toolbar();

        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const float tree = std::floor(std::min(std::max(_tree_width, px(90)), room.x / 2));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::floor(px(6)), std::floor(px(6))});
        begin_body("tree", {tree, 0});
        ImGui::PopStyleVar();
        _browser.draw_tree();
        end_body();

        const float bar = std::floor(px(4));
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner + ImVec2(tree, 0), corner + ImVec2(tree + 1, room.y), color::backdrop);
        _tree_width = tree;
        splitter("assets/splitter", corner + ImVec2(tree, 0), {bar, room.y}, true, _tree_width);

        ImGui::SetCursorScreenPos(corner + ImVec2(tree + bar, 0));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::floor(px(4)), std::floor(px(6))});
        // The bar keeps its room, or its coming would change the number of columns.
        ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab, _overflows ? color::hovered : 0);
        begin_body("tiles", {}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
        ImGui::PopStyleColor();
        ImGui::PopStyleVar();
        _overflows = ImGui::GetScrollMaxY() > 0;
        _browser.draw_tiles();
        end_body();
    }

    [[nodiscard]] bool can(Action action) const override {
        switch (action) {
        case Action::search:
        case Action::create:
            return true;
        case Action::rename:
        case Action::remove:
        case Action::duplicate:
        case Action::cut:
        case Action::copy:
            return FileWork::can_change(_browser.selected());
        case Action::paste:
            return _session.assets().find(_taken) != nullptr;
        default:
            return false;
        }
    }

    void perform(Action action) override {
        const Asset* asset = _browser.selected();
        if (action == Action::search) {
            _searches = true;
        } else if (action == Action::create) {
            _palette.open();
        } else if (action == Action::rename) {
            _files.ask_to_rename(*asset);
        } else if (action == Action::remove) {
            _files.ask_to_remove(*asset);
        } else if (action == Action::duplicate) {
            _files.copy({asset->path}, asset->parent->path);
        } else if (action == Action::paste) {
            paste();
        } else {
            _taken = asset->path;
            _cut = action == Action::cut;
            _session.notify("Open a folder, and paste " + asset->name + " there");
        }
    }

    bool take_drop(const std::vector<std::string>& paths) override {
        _files.copy(paths, _session.workspace().current_folder);
        return true;
    }

private:
    void paste() {
        const std::string& folder = _session.workspace().current_folder;
        if (_cut) {
            _files.move(_taken, folder + '/' + std::string(name_of(_taken)));
        } else {
            _files.copy({_taken}, folder);
        }
    }

    void draw_toolbar() {
        begin_toolbar();
        if (button("assets/create", "Create",
                   {.icon = icon::add, .tip = "Make an asset or a node", .shortcut = "Ctrl+N"})) {
            _palette.open();
        }
        toolbar_gap();
        _browser.draw_path();

        const float field = std::min(px(220), ImGui::GetWindowWidth() / 4);
        align_right(field + ImGui::GetFrameHeight() + px(3));
        search_field("assets/search", _browser.query, field, std::exchange(_searches, false));
        if ((ImGui::IsItemDeactivated() && shortcut(SCONCE_KEY_ENTER)) ||
            (ImGui::IsItemActive() && shortcut(SCONCE_KEY_DOWN))) {
            _browser.select_first();
        }
        ImGui::SameLine();
        if (icon_button("assets/layout",
                        {.icon = _browser.as_list ? icon::grid : icon::list,
                         .tip = _browser.as_list ? "Show tiles" : "Show a list"})) {
            _browser.as_list = !_browser.as_list;
        }
        end_toolbar();
    }

    Session& _session;
    FileWork _files;
    Browser _browser{_session, _files};
    Palette _palette{_session, _files};
    float _tree_width = px(180);
    bool _searches = false;
    bool _overflows = false;
    std::string _taken; ///< By Cut or Copy.
    bool _cut = false;
};

} // namespace

void add_assets(Session& session) {
    session.workspace().add_panel(
        {"Assets", icon::folder, Dock::bottom, std::make_unique<AssetsPanel>(session)});
}

} // namespace sconce::studio
