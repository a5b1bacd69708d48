#include "shell/menus.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>

namespace sconce::studio {
namespace {

constexpr unsigned control = SCONCE_MODIFIER_CONTROL;
constexpr unsigned control_shift = SCONCE_MODIFIER_CONTROL | SCONCE_MODIFIER_SHIFT;

std::string keys_text(int key, unsigned modifiers) {
    const std::string name = key == 0                   ? ""
                             : key == SCONCE_KEY_DELETE ? "Delete"
                             : key == SCONCE_KEY_TAB    ? "Tab"
                             : key >= SCONCE_KEY_F(1)   ? fmt::format("F{}", key - SCONCE_KEY_F(0))
                                                        : std::string(1, static_cast<char>(key));
    return fmt::format("{}{}{}", (modifiers & control) != 0 ? "Ctrl+" : "",
                       (modifiers & SCONCE_MODIFIER_SHIFT) != 0 ? "Shift+" : "", name);
}

/// The text editor is none: its undo is the documents'.
bool in_text_field() {
    return ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr && ImGui::GetActiveID() != 0;
}

} // namespace

Menus::Menus(Session& session, Layout& layout) : _session(session), _layout(layout) {
    add_file_menu();
    add_edit_menu();
    add_view_menu();
}

void Menus::add_file_menu() {
    const auto wish = [this](Wish what) { return [this, what] { _wish = what; }; };
    const auto later = [this](const std::function<void()>& what) {
        return [this, what] {
            if (in_text_field()) {
                ImGui::ClearActiveID();
            }
            _afterwards = what;
        };
    };

    _entries = {
        {"File", "New project\u2026", icon::add, 'N', control_shift, wish(Wish::new_project)},
        {"File", "Open project\u2026", icon::folder_open, 'O', control, wish(Wish::open_project)},
        {"File", "Close project", nullptr, 0, 0, wish(Wish::close_project)},
        {"File"},
        {"File", "Save", icon::save, 'S', control, later([this] { save(); })},
        {"File", "Save all", nullptr, 'S', control_shift, later([this] {
             if (_session.documents().save_all()) {
                 _session.notify("Everything is saved");
             }
         })},
        {"File", "Close tab", icon::close, 'W', control,
         [this] { _layout.close(*_session.workspace().front_tab()); },
         [this] { return _session.workspace().front_tab() != nullptr; }},
        {"File"},
        {"File", "Play", icon::play, SCONCE_KEY_F(5), 0, [this] { play(); }},
        {"File", "Export\u2026", icon::export_to, 'E', control, wish(Wish::export_game)},
        {"File"},
        {"File", "Quit", nullptr, 'Q', control, wish(Wish::quit)}};
}

void Menus::add_action(std::string_view menu, const char* text, const char* icon, int key,
                       unsigned modifiers, Action action) {
    _entries.push_back({menu,
                        text,
                        icon,
                        key,
                        modifiers,
                        [this, action] { _layout.taker_of(action)->perform(action); },
                        [this, action] { return _layout.taker_of(action) != nullptr; },
                        {},
                        true});
}

void Menus::add_edit_menu() {
    const auto travel = [this](bool back) {
        return [this, back] {
            Documents& documents = _session.documents();
            const Document* document = back ? documents.next_undo() : documents.next_redo();
            _session.notify(fmt::format("{} an edit of {}", back ? "Undid" : "Redid",
                                        name_of(document->path())));
            back ? documents.undo() : documents.redo();
        };
    };
    const auto can_undo = [this] { return _session.documents().next_undo() != nullptr; };
    const auto can_redo = [this] { return _session.documents().next_redo() != nullptr; };
    _entries.push_back(
        {"Edit", "Undo", icon::undo, 'Z', control, travel(true), can_undo, {}, true});
    _entries.push_back(
        {"Edit", "Redo", icon::redo, 'Z', control_shift, travel(false), can_redo, {}, true});
    _entries.push_back({"", "Redo", nullptr, 'Y', control, travel(false), can_redo, {}, true});

    _entries.push_back({"Edit"});
    add_action("Edit", "Cut", nullptr, 'X', control, Action::cut);
    add_action("Edit", "Copy", nullptr, 'C', control, Action::copy);
    add_action("Edit", "Paste", nullptr, 'V', control, Action::paste);
    add_action("Edit", "Duplicate", icon::copy, 'D', control, Action::duplicate);
    add_action("Edit", "Rename", icon::edit, SCONCE_KEY_F(2), 0, Action::rename);
    add_action("Edit", "Delete", icon::trash, SCONCE_KEY_DELETE, 0, Action::remove);

    const auto ask_assets = [this](Action action) {
        _layout.reveal("Assets");
        if (Panel* taker = _layout.taker_of(action)) {
            taker->perform(action);
        }
    };
    _entries.push_back({"Edit"});
    _entries.push_back(
        {"Edit", "Create\u2026", icon::add, 'N', control, [=] { ask_assets(Action::create); }});
    _entries.push_back({"Edit", "Find", icon::search, 'F', control, [=, this] {
                            Panel* taker = _layout.taker_of(Action::search);
                            taker != nullptr ? taker->perform(Action::search)
                                             : ask_assets(Action::search);
                        }});
    _entries.push_back(
        {"Edit", "Find an asset", nullptr, 'P', control, [=] { ask_assets(Action::search); }});
}

void Menus::add_view_menu() {
    constexpr const char* names[] = {"Inspector", "Bottom panels"};
    constexpr int keys[] = {'I', 'J'};
    for (size_t dock = 0; dock < std::size(names); ++dock) {
        bool& shown = _layout.docks.shown[dock];
        _entries.push_back({"View",
                            names[dock],
                            nullptr,
                            keys[dock],
                            control,
                            [&shown] { shown = !shown; },
                            {},
                            [&shown] { return shown; }});
    }
    _entries.push_back(
        {"View", "Reset the layout", icon::refresh, 0, 0, [this] { _layout.docks = {}; }});
    _entries.push_back({"View"});
    _entries.push_back(
        {"View", "Next tab", nullptr, SCONCE_KEY_TAB, control, [this] { step_tabs(1); }});
    _entries.push_back({"View", "Previous tab", nullptr, SCONCE_KEY_TAB, control_shift,
                        [this] { step_tabs(-1); }});
    _entries.push_back({"View", "Problems", icon::warning, 'M', control_shift,
                        [this] { _layout.reveal("Problems"); }});
}

void Menus::step_tabs(int step) {
    Workspace& workspace = _session.workspace();
    const auto count = std::ssize(workspace.tabs);
    for (std::ptrdiff_t index = 0; index < count; ++index) {
        const Workspace::Tab& next = *workspace.tabs[(index + step + count) % count];
        if (workspace.tabs[index].get() == workspace.front_tab() && !next.closed) {
            workspace.bring_to_front(next);
            return;
        }
    }
}

/// Saves what the user is looking at: the tab in front, and what the Inspector shows.
void Menus::save() {
    std::vector<Document*> dirty;
    if (const Workspace::Tab* tab = _session.workspace().front_tab()) {
        dirty = _layout.unsaved_in(*tab);
    }
    std::vector<Document*> others{_session.documents().next_undo()};
    if (const Asset* selected = _session.assets().find(_session.selection().asset)) {
        others.push_back(_session.documents().find(selected->file().path));
        others.push_back(_session.documents().find(selected->file().path + ".meta"));
    }
    for (Document* other : others) {
        if (other != nullptr && other->dirty() && std::ranges::count(dirty, other) == 0) {
            dirty.push_back(other);
        }
    }

    std::string names;
    for (Document* document : dirty) {
        if (!document->save()) {
            return;
        }
        names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(document->path()));
    }
    _session.notify(names.empty() ? "There is nothing to save here" : "Saved " + names);
}

void Menus::play() {
    if (_layout.taker_of(Action::play) == nullptr && !_session.main_scene().empty()) {
        _session.workspace().open(_session.main_scene());
    }
    if (Panel* taker = _layout.taker_of(Action::play)) {
        taker->perform(Action::play);
    } else {
        _session.notify("Open a scene to play it");
    }
}

void Menus::take_shortcuts() {
    if (!GImGui->OpenPopupStack.empty() || ImGui::IsAnyMouseDown()) {
        return;
    }
    for (const Entry& entry : _entries) {
        const bool typing = entry.modifiers == 0 ? ImGui::GetIO().WantTextInput : in_text_field();
        if (entry.key != 0 && shortcut(entry.key, entry.modifiers) &&
            !(entry.yields_to_text && typing) && (!entry.enabled || entry.enabled())) {
            _session.context().guard(entry.run);
        }
    }
}

void Menus::draw_menu(const char* menu) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(10, 8));
    ImGui::PushStyleColor(ImGuiCol_Header, color::raised);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    name_area(fmt::format("menu/{}", menu), corner,
              corner + ImGui::CalcTextSize(menu) + px(10, 10));
    const bool open = ImGui::BeginMenu(menu);
    if (open) {
        for (const Entry& entry : _entries) {
            if (entry.menu != menu) {
                continue;
            }
            const std::string name =
                fmt::format("menu/{}/{}", menu, entry.text.substr(0, entry.text.find("\u2026")));
            if (entry.text.empty()) {
                ImGui::Separator();
            } else if (menu_item(name, entry.icon, entry.text,
                                 keys_text(entry.key, entry.modifiers).c_str(),
                                 !entry.enabled || entry.enabled(),
                                 entry.checked && entry.checked())) {
                _session.context().guard(entry.run);
            }
        }
        ImGui::EndMenu();
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

void Menus::run(std::string_view text) {
    _session.context().guard(std::ranges::find(_entries, text, &Entry::text)->run);
}

void Menus::draw_buttons() {
    const float width = ImGui::GetWindowWidth();
    const float top = ImFloor(px(5));
    const auto place = [&](float x) { ImGui::SetCursorScreenPos({ImFloor(x), top}); };
    Documents& documents = _session.documents();

    const std::string name(name_of(_session.root()));
    const float left = std::max((width - ImGui::CalcTextSize(name.c_str()).x) / 2, px(190));
    draw_elided({left, px(9)}, width - left - px(230), name, color::dim);

    place(width - px(206));
    if (icon_button("bar/undo", {icon::undo, "Undo", "Ctrl+Z", documents.next_undo() != nullptr})) {
        run("Undo");
    }
    place(width - px(178));
    if (icon_button("bar/redo",
                    {icon::redo, "Redo", "Ctrl+Shift+Z", documents.next_redo() != nullptr})) {
        run("Redo");
    }
    place(width - px(140));
    const bool dirty = !documents.unsaved().empty();
    if (icon_button("bar/save", {icon::save, "Save all", "Ctrl+Shift+S", dirty, false, dirty})) {
        run("Save all");
    }
    place(width - px(104));
    if (button("bar/export", "Export",
               {.icon = icon::export_to,
                .tip = "Write the game for others to run",
                .shortcut = "Ctrl+E",
                .width = ImFloor(px(100))})) {
        _wish = Wish::export_game;
    }
}

ImVec2 Menus::padding() {
    return ImFloor(px(8, 9));
}

Menus::Wish Menus::draw() {
    take_shortcuts();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding());
    const bool shown = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (shown) {
        ImGui::SetCursorPosX(px(12));
        label(icon::flame, color::accent);
        ImGui::Dummy(px(2, 0));
        for (const char* menu : {"File", "Edit", "View"}) {
            draw_menu(menu);
        }
        draw_buttons();
        ImGui::EndMenuBar();
    }
    return std::exchange(_wish, Wish::none);
}

void Menus::finish_frame() {
    // ImGui does this only with its keyboard navigation, which would take the panels' keys.
    const ImVector<ImGuiPopupData>& popups = GImGui->OpenPopupStack;
    if (!popups.empty() && popups.back().Window != ImGui::GetTopMostPopupModal() &&
        shortcut(SCONCE_KEY_ESCAPE)) {
        ImGui::ClosePopupToLevel(popups.Size - 1, true);
    }
    if (_afterwards) {
        _session.context().guard(std::exchange(_afterwards, {}));
    }
}

} // namespace sconce::studio
