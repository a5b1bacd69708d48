#include "session/workspace.hpp"

#include "session/session.hpp"
#include "ui/icons.hpp"

#include <algorithm>

namespace sconce::studio {

void Workspace::add_panel(SidePanel panel) {
    panels.push_back(std::make_unique<SidePanel>(std::move(panel)));
    _recent_panels.insert(_recent_panels.begin(), panels.back().get());
}

void Workspace::show_panel(std::string_view name) {
    std::stable_partition(_recent_panels.begin(), _recent_panels.end(),
                          [&](const SidePanel* panel) { return panel->name != name; });
    _session.request_frame();
}

Workspace::SidePanel* Workspace::front_panel(Dock dock) const {
    const auto found = std::find_if(_recent_panels.rbegin(), _recent_panels.rend(),
                                    [&](const SidePanel* panel) { return panel->dock == dock; });
    return found != _recent_panels.rend() ? *found : nullptr;
}

const EditorKind* Workspace::choose(const Asset& asset, const Origin& place,
                                    const std::string& kind) const {
    const bool wants_lines = kind.empty() && place.line > 0 && place.node.empty();
    const EditorKind* chosen = nullptr;
    for (const EditorKind& each : editor_kinds) {
        const bool better = chosen == nullptr || (wants_lines && each.textual && !chosen->textual);
        // A material is the Inspector's, unless its text is asked for.
        const bool offered = !each.textual || wants_lines || asset.kind != "material";
        if (better && (kind.empty() ? offered : kind == each.name) && each.accepts(asset)) {
            chosen = &each;
        }
    }
    return chosen;
}

Editor* Workspace::open(const std::string& path, const Origin& place, const std::string& kind) {
    // Problems are also found in these two, which are no assets.
    const Asset other{.path = path, .kind = "file", .name = std::string(name_of(path))};
    const bool is_other = path.ends_with(".meta") || other.name == "sconce.json";
    const Asset* asset = is_other ? &other : _session.assets().find(path);
    if (asset == nullptr) {
        _session.rescan([this, path, place, kind] {
            if (_session.assets().find(path) != nullptr) {
                open(path, place, kind);
            }
        });
        return nullptr;
    }

    const EditorKind* chosen = choose(*asset, place, kind);
    if (chosen == nullptr) {
        Editor* whole = asset->is_part && choose(asset->file(), {}, kind) != nullptr
                            ? open(asset->file().path, {.node = '#' + asset->name}, kind)
                            : nullptr;
        _session.select({path});
        return whole;
    }

    Tab* tab = find_tab(path, chosen->name);
    if (tab == nullptr) {
        tab = &add_tab({.path = path,
                        .kind = chosen->name,
                        .title = asset->name,
                        .icon = chosen->textual ? icon::code : icon::of_kind(asset->kind),
                        .editor = chosen->make(*asset)});
    }
    bring_to_front(*tab);
    if (place.line > 0 || !place.node.empty()) {
        tab->editor->reveal(place);
    }
    return tab->editor.get();
}

Editor& Workspace::open_tool(const std::string& title, const char* icon,
                             const std::function<std::unique_ptr<Editor>()>& make) {
    Tab* tab = find_tab(title, "");
    if (tab == nullptr) {
        tab = &add_tab({.path = title, .title = title, .icon = icon, .editor = make()});
    }
    bring_to_front(*tab);
    return *tab->editor;
}

Workspace::Tab* Workspace::find_tab(std::string_view path, std::string_view kind) const {
    for (const auto& tab : tabs) {
        if (!tab->closed && tab->path == path && tab->kind == kind) {
            return tab.get();
        }
    }
    return nullptr;
}

Workspace::Tab& Workspace::add_tab(Tab tab) {
    tab.serial = ++_serial;
    tabs.push_back(std::make_unique<Tab>(std::move(tab)));
    return *tabs.back();
}

void Workspace::bring_to_front(const Tab& tab) {
    std::erase(_recent_tabs, tab.serial);
    _recent_tabs.push_back(tab.serial);
    tab.editor->come_forward();
    _session.request_frame();
}

void Workspace::close(const Editor& editor) {
    for (const auto& tab : tabs) {
        if (tab->editor.get() == &editor) {
            tab->closed = true;
            std::erase(_recent_tabs, tab->serial);
            _session.request_frame();
        }
    }
}

Workspace::Tab* Workspace::front_tab() const {
    for (const auto& tab : tabs) {
        if (!_recent_tabs.empty() && tab->serial == _recent_tabs.back()) {
            return tab.get();
        }
    }
    return nullptr;
}

Editor* Workspace::front_editor() const {
    const Tab* tab = front_tab();
    return tab != nullptr ? tab->editor.get() : nullptr;
}

std::vector<std::string> Workspace::documents_of(const Tab& tab) {
    std::vector<std::string> paths = tab.editor->documents();
    if (paths.empty() && !tab.kind.empty()) {
        paths = {tab.path, tab.path + ".meta"};
    }
    return paths;
}

void Workspace::tidy() {
    // An editor's destructor may look at the tabs.
    std::vector<std::unique_ptr<Tab>> closed;
    for (auto& tab : tabs) {
        if (tab->closed) {
            closed.push_back(std::move(tab));
        }
    }
    std::erase(tabs, nullptr);
}

void Workspace::clear() {
    _recent_tabs.clear();
    for (const auto& tab : tabs) {
        tab->closed = true;
    }
    tidy();

    _recent_panels.clear();
    panels.clear();
    editor_kinds.clear();
    creators.clear();
    asset_actions.clear();
    drop_takers.clear();
}

} // namespace sconce::studio
