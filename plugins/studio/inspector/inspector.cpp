#include "inspector/inspector.hpp"

#include "inspector/page.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

namespace sconce::studio {
namespace {

class Inspector : public Panel {
public:
    explicit Inspector(Session& session) : _session(session) {}

    void update() override {
        if (_page) {
            _page->update();
        }

        const Selection& selection = _session.selection();
        if (selection == _shown) {
            return;
        }
        const bool same_page =
            selection.asset == _shown.asset && !selection.nodes.empty() && !_shown.nodes.empty();
        if (!same_page) {
            _page = selection.asset.empty()   ? nullptr
                    : selection.nodes.empty() ? make_asset_page(_session, selection.asset)
                                              : make_node_page(_session, selection.asset);
            ++_pages;
        }

        // The way back is that of the links which have been followed here.
        if (_followed) {
            _trail.push_back(_shown);
        } else if (!_trail.empty() && _trail.back() == selection) {
            _trail.pop_back();
        } else if (!same_page) {
            _trail.clear();
        }
        _shown = selection;
    }

    void draw() override {
        _followed = false;
        if (!_page) {
            empty_state(icon::pointer, "Select a node or an asset");
            return;
        }

        if (!_trail.empty()) {
            begin_toolbar();
            if (button("inspector/back", name_of(_trail.back().asset),
                       {.icon = icon::back, .tip = "Go back"})) {
                _session.select(_trail.back());
            }
            end_toolbar();
        }

        const std::string before = _session.selection().asset;
        begin_body("page");
        ImGui::PushID(_pages);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 3));
        if (std::exchange(_scrolled, _pages) != _pages) {
            ImGui::SetScrollY(0);
        }
        _page->draw();
        ImGui::PopStyleVar();
        ImGui::PopID();
        end_body();
        _followed = _session.selection().asset != before;
    }

private:
    Session& _session;
    Selection _shown;
    std::unique_ptr<Page> _page;
    int _pages = 0;
    int _scrolled = 0; ///< The page that the scroll bar is for.
    std::vector<Selection> _trail;
    bool _followed = false;
};

} // namespace

void add_inspector(Session& session) {
    session.workspace().add_panel(
        {"Inspector", icon::settings, Dock::right, std::make_unique<Inspector>(session)});
}

} // namespace sconce::studio
