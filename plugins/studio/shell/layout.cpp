#include "shell/layout.hpp"

#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>

namespace sconce::studio {
namespace {

float gap() {
    return ImFloor(px(4));
}

float strip_height() {
    return ImFloor(px(30));
}

/// Runs a panel's code. What it throws is reported, and what it has left open in ImGui is closed.
void guarded(Session& session, const std::function<void()>& body) {
    const int depth = GImGui->CurrentWindowStack.Size;
    if (session.context().guard(body) == SCONCE_OK) {
        return;
    }
    for (; GImGui->CurrentWindowStack.Size > depth; ImGui::End()) {
        ImGui::ErrorCheckEndWindowRecover(nullptr);
        GImGui->WithinEndChild = true;
    }
    GImGui->WithinEndChild = false;
    ImGui::ErrorCheckEndWindowRecover(nullptr);
}

void begin_area(ImGuiID id, ImVec2 min, ImVec2 max) {
    ImGui::SetCursorScreenPos(min);
    ImGui::BeginChild(id, ImMax(max - min, {1, 1}), false, no_scrolling);
}

struct TabLook {
    const char* icon = "";
    std::string_view title;
    bool front = false;
    bool focused = false;
    float tail = 0; ///< Room to leave after the title.
};

float width_of(const TabLook& look) {
    const char* text = look.title.data();
    return ImFloor(ImGui::CalcTextSize(text, text + look.title.size()).x + px(46) + look.tail);
}

/// Paints the last item as a tab.
void paint_tab(const TabLook& look) {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const bool hovered = ImGui::IsItemHovered();
    if (look.front || hovered) {
        fill_area(min, max, look.front ? color::panel : color::canvas, px(6),
                  ImDrawFlags_RoundCornersTop);
    }

    const float y = min.y + (max.y - min.y - ImGui::GetFontSize()) / 2;
    draw_elided({min.x + px(11), y}, px(30), look.icon,
                look.front && look.focused ? color::accent
                : look.front               ? color::dim
                                           : color::faint);
    draw_elided({min.x + px(33), y}, max.x - min.x - px(40) - look.tail, look.title,
                look.front || hovered ? color::text : color::dim);
}

} // namespace

bool Layout::Area::holds(ImVec2 point) const {
    return ImRect(min, max).Contains(point);
}

Panel* Layout::taker_of(Action action) const {
    const Workspace& workspace = _session.workspace();
    const Workspace::SidePanel* side = _focus ? workspace.front_panel(*_focus) : nullptr;
    if (side != nullptr && side->panel->can(action)) {
        return side->panel.get();
    }

    // The right dock follows the tab in front, but the bottom one has a selection of its own.
    Editor* editor = workspace.front_editor();
    const bool reaches = _focus != Dock::bottom || action == Action::play;
    return reaches && editor != nullptr && editor->can(action) ? editor : nullptr;
}

void Layout::reveal(std::string_view panel) {
    _session.workspace().show_panel(panel);
    for (const auto& each : _session.workspace().panels) {
        if (each->name == panel) {
            docks.shown[static_cast<size_t>(each->dock)] = true;
            _focus = each->dock;
        }
    }
}

std::vector<Document*> Layout::unsaved_in(const Workspace::Tab& tab) const {
    std::vector<Document*> dirty;
    for (const std::string& path : Workspace::documents_of(tab)) {
        Document* document = _session.documents().find(path);
        if (document != nullptr && document->dirty()) {
            dirty.push_back(document);
        }
    }
    return dirty;
}

void Layout::close(const Workspace::Tab& tab) {
    std::vector<Document*> dirty = unsaved_in(tab);
    for (const auto& other : _session.workspace().tabs) {
        if (other.get() != &tab && !other->closed) {
            for (Document* shared : unsaved_in(*other)) {
                std::erase(dirty, shared);
            }
        }
    }
    _prompt.ask(std::move(dirty), [this, serial = tab.serial] {
        for (const auto& each : _session.workspace().tabs) {
            if (each->serial == serial) {
                _session.workspace().close(*each->editor);
            }
        }
    });
}

/// 0 for a dock that is folded or empty.
float Layout::room_for(Dock dock, float most) {
    const auto index = static_cast<size_t>(dock);
    if (!docks.shown[index] || _session.workspace().front_panel(dock) == nullptr) {
        return 0;
    }
    return ImFloor(std::min(std::max(px(docks.sizes[index]), px(120)), most));
}

void Layout::draw_splitter(Dock dock, Area area, float size) {
    constexpr const char* names[] = {"splitter/right", "splitter/bottom"};
    const auto index = static_cast<size_t>(dock);
    float dragged = size;
    splitter(names[index], area.min, area.max - area.min, dock != Dock::bottom, dragged, -1);
    if (dragged != size) {
        docks.sizes[index] = std::max(dragged / px(1), 120.0F);
    }
}

void Layout::draw(ImVec2 min, ImVec2 max, const std::optional<Drop>& drop) {
    Workspace& workspace = _session.workspace();
    _drop = drop ? &*drop : nullptr;

    // An update may add a tab.
    for (size_t index = 0; index < workspace.tabs.size() + workspace.panels.size(); ++index) {
        const size_t sides = workspace.panels.size();
        Panel& panel = index < sides ? *workspace.panels[index]->panel
                                     : *workspace.tabs[index - sides]->editor;
        guarded(_session, [&] { panel.update(); });
    }

    Area rest{min + ImVec2(gap(), 0), max - ImVec2(gap(), 0)};
    const ImVec2 whole = rest.max - rest.min;
    Area right = rest;
    if (const float size = room_for(Dock::right, whole.x * 0.4F); size > 0) {
        right.min.x = rest.max.x - size;
        rest.max.x = right.min.x - gap();
        draw_splitter(Dock::right, {{rest.max.x, rest.min.y}, {right.min.x, rest.max.y}}, size);
    }
    if (const float size = room_for(Dock::bottom, whole.y * 0.75F); size > 0) {
        const Area bottom{{rest.min.x, rest.max.y - size}, rest.max};
        rest.max.y = bottom.min.y - gap();
        draw_splitter(Dock::bottom, {{rest.min.x, rest.max.y}, {rest.max.x, bottom.min.y}}, size);
        draw_dock(Dock::bottom, bottom);
    }
    draw_centre(rest);

    // The right dock shows the selection, which any of the others may just have changed.
    if (right.min.x > rest.max.x) {
        draw_dock(Dock::right, right);
    }

    for (size_t index = 0; _drop != nullptr && index < workspace.drop_takers.size(); ++index) {
        _session.context().guard(
            [&] { _drop = workspace.drop_takers[index](_drop->paths) ? nullptr : _drop; });
    }
    if (_drop != nullptr) {
        _session.notify("Drop files on the Assets panel to copy them into the project");
    }
}

void Layout::draw_panel(Panel& panel, ImGuiID id, Area area) {
    fill_area(area.min, area.max, color::panel);
    begin_area(id, area.min, area.max);
    guarded(_session, [&] {
        if (_drop != nullptr && area.holds(_drop->at) && panel.take_drop(_drop->paths)) {
            _drop = nullptr;
        }
        panel.draw();
    });
    ImGui::EndChild();
}

void Layout::draw_dock(Dock dock, Area area) {
    Workspace& workspace = _session.workspace();
    const bool pressed = ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1);
    if (pressed && GImGui->OpenPopupStack.empty() && area.holds(ImGui::GetMousePos())) {
        _focus = dock;
    }

    const ImVec2 strip_end{area.max.x, area.min.y + strip_height()};
    Workspace::SidePanel& front = *workspace.front_panel(dock);
    ImGui::PushClipRect(area.min, strip_end, true);
    ImGui::SetCursorScreenPos(area.min);
    for (const auto& panel : workspace.panels) {
        if (panel->dock != dock) {
            continue;
        }
        const TabLook look{panel->icon, panel->name, panel.get() == &front, _focus == dock};
        if (ImGui::InvisibleButton(panel->name.c_str(), {width_of(look), strip_height()})) {
            workspace.show_panel(panel->name);
        }
        name_item("panel/" + panel->name, look.front ? "on" : "");
        paint_tab(look);
        ImGui::SameLine(0, 0);
    }
    ImGui::PopClipRect();

    draw_panel(*front.panel, ImGui::GetID(&front), {{area.min.x, strip_end.y}, area.max});
}

void Layout::draw_centre(Area area) {
    Workspace& workspace = _session.workspace();
    const bool pressed = ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1);
    if (pressed && GImGui->OpenPopupStack.empty() && area.holds(ImGui::GetMousePos())) {
        _focus.reset();
    }

    const float top = area.min.y;
    area.min.y += strip_height();
    draw_tabs({{area.min.x, top}, {area.max.x, area.min.y}});
    draw_conflicts(area);

    if (const Workspace::Tab* tab = workspace.front_tab()) {
        publish("tab", _session.relative(tab->path));
        name_area("centre", area.min, area.max);
        draw_panel(*tab->editor, ImHashData(&tab->serial, sizeof tab->serial), area);
        return;
    }

    publish("tab", "");
    fill_area(area.min, area.max, color::canvas);
    begin_area(ImGui::GetID("no tab"), area.min, area.max);
    empty_state(icon::light, "Nothing is open", "Double-click an asset, or drag it here.");
    ImGui::Dummy(ImGui::GetContentRegionAvail() - px(1, 1));
    name_item("centre");
    if (const Asset* dropped = accept_asset(_session)) {
        workspace.open(dropped->path);
    }
    ImGui::EndChild();
}

void Layout::draw_tabs(Area area) {
    Workspace& workspace = _session.workspace();
    const Workspace::Tab* front = workspace.front_tab();
    const uint32_t serial = front != nullptr ? front->serial : 0;
    const bool changed = std::exchange(_front_serial, serial) != serial;
    if (changed) {
        _focus.reset();
    }

    // Long titles give way first, and then the strip scrolls.
    const auto count = static_cast<float>(std::max<size_t>(workspace.tabs.size(), 1));
    const float widest = std::clamp((area.max.x - area.min.x) / count, px(130), px(260));
    begin_area(ImGui::GetID("tabs"), area.min, area.max);
    if (ImGui::IsWindowHovered()) {
        ImGui::SetScrollX(ImGui::GetScrollX() - px(60) * ImGui::GetIO().MouseWheel);
    }

    std::optional<std::pair<size_t, size_t>> swapped;
    for (size_t index = 0; index < workspace.tabs.size(); ++index) {
        const Workspace::Tab& tab = *workspace.tabs[index];
        if (tab.closed) {
            continue;
        }
        ImGui::PushID(static_cast<int>(tab.serial));
        const ImGuiID id = ImGui::GetID("tab");
        const float left = ImGui::GetCursorScreenPos().x;
        const float width = std::min(width_of({.title = tab.title, .tail = px(16)}), widest);
        draw_tab(tab, ImFloor(width));
        ImGui::PopID();
        if (changed && &tab == front) {
            ImGui::SetScrollFromPosX(left - area.min.x + width / 2);
        }

        const float moved = ImGui::GetActiveID() == id ? ImGui::GetIO().MouseDelta.x : 0;
        const float x = ImGui::GetMousePos().x;
        if (moved < 0 && x < left && index > 0) {
            swapped = {index, index - 1};
        } else if (moved > 0 && x > left + width && index + 1 < workspace.tabs.size()) {
            swapped = {index, index + 1};
        }
        ImGui::SetCursorScreenPos({left + ImFloor(width), area.min.y});
    }
    if (swapped) {
        std::swap(workspace.tabs[swapped->first], workspace.tabs[swapped->second]);
    }
    ImGui::EndChild();
}

void Layout::draw_tab(const Workspace::Tab& tab, float width) {
    Workspace& workspace = _session.workspace();
    const std::string name = "tab/" + _session.relative(tab.path);
    const bool dirty = !unsaved_in(tab).empty();
    const bool front = &tab == workspace.front_tab();

    ImGui::InvisibleButton("tab", {width, strip_height()});
    const ImVec2 max = ImGui::GetItemRectMax();
    const Area cross{max - px(25, 24), max - px(6, 5)};
    const bool hovered = ImGui::IsItemHovered();
    const bool on_cross = hovered && cross.holds(ImGui::GetMousePos());
    name_item(name, dirty ? "dirty" : "");
    name_area(name + "/close", cross.min, cross.max);
    paint_tab({tab.icon, tab.title, front, !_focus, px(16)});
    tooltip(_session.relative(tab.path));

    const ImVec2 centre = ImFloor((cross.min + cross.max) / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (on_cross) {
        fill_area(cross.min, cross.max, color::hovered, px(4));
    }
    if (dirty && !on_cross) {
        list.AddCircleFilled(centre, px(4), color::accent);
    } else if (front || hovered) {
        const ImU32 tint = on_cross ? color::text : color::dim;
        list.AddLine(centre - px(3.5F, 3.5F), centre + px(3.5F, 3.5F), tint, px(1.3F));
        list.AddLine(centre + px(-3.5F, 3.5F), centre + px(3.5F, -3.5F), tint, px(1.3F));
    }

    const bool released = ImGui::IsItemDeactivated() && !ImGui::IsMouseDragPastThreshold(0);
    if ((released && on_cross) || ImGui::IsItemClicked(ImGuiMouseButton_Middle)) {
        close(tab);
    } else if (ImGui::IsItemActivated() && !on_cross) {
        workspace.bring_to_front(tab);
    }
}

void Layout::draw_conflicts(Area& area) {
    for (Document* document : _session.documents().unsaved()) {
        if (!document->in_conflict()) {
            continue;
        }
        const ImVec2 end{area.max.x, area.min.y + ImGui::GetFrameHeight() + ImFloor(px(14))};
        fill_area(area.min, end, rgb(0x453820));
        begin_area(ImGui::GetID(document), area.min, end);

        const std::string name = "conflict/" + _session.relative(document->path());
        const float text_y = area.min.y + px(7) + ImGui::GetStyle().FramePadding.y;
        draw_elided({area.min.x + px(12), text_y}, px(30), icon::warning, color::warning);
        draw_elided({area.min.x + px(36), text_y}, end.x - area.min.x - px(310),
                    fmt::format("{} was {} on disk, and has unsaved edits here.",
                                name_of(document->path()),
                                document->absent() ? "removed" : "changed"));

        ImGui::SetCursorScreenPos(ImFloor({end.x - px(264), area.min.y + px(7)}));
        if (button(name + "/mine", "Keep mine",
                   {.tip = "Save your edits, and lose the change on disk", .width = px(110)})) {
            document->save(true);
        }
        ImGui::SameLine();
        if (button(name + "/theirs", "Take the disk's",
                   {.tip = "Load the file as it is now, and lose your edits", .width = px(140)})) {
            document->discard();
        }
        ImGui::EndChild();
        area.min.y = end.y;
    }
}

} // namespace sconce::studio
