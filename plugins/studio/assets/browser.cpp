#include "assets/browser.hpp"

#include "session/workspace.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>

namespace sconce::studio {
namespace {

/// Selecting waits for the release, so that the Inspector keeps its fields for a drag.
bool was_clicked() {
    return ImGui::IsItemDeactivated() && !ImGui::IsMouseDragPastThreshold(0);
}

} // namespace

Browser::Browser(Session& session, FileWork& files)
    : _session(session), _files(files), _place(session.root() + "/assets"), _unfolded{_place} {}

const Asset* Browser::selected() const {
    const Selection& selection = _session.selection();
    return selection.nodes.empty() ? _session.assets().find(selection.asset) : nullptr;
}

void Browser::enter(const std::string& path) {
    _place = path;
    query.clear();
    _stale = true;
    _scrolls = true;
    for (const Asset* above = _session.assets().find(path); above; above = above->parent) {
        _unfolded.insert(above->path);
    }
    _session.request_frame();
}

void Browser::reveal(const Asset& asset) {
    if (asset.parent != nullptr) {
        enter(asset.parent->path);
    }
    _session.select({asset.path});
}

void Browser::select_first() {
    update();
    if (!_shown.empty()) {
        _session.select({_shown[0]->path});
        _takes_focus = true;
    }
}

void Browser::list_folders(const Asset& folder, int depth) {
    const bool has_folders = !folder.children.empty() && folder.children[0]->is_folder();
    _rows.push_back({&folder, depth, has_folders});
    if (!_unfolded.contains(folder.path)) {
        return;
    }
    for (const Asset* child : folder.children) {
        if (!child->is_folder()) {
            return;
        }
        list_folders(*child, depth + 1);
    }
}

void Browser::update() {
    if (!_stale && _listed_imports == _session.imports() && _listed_query == query) {
        return;
    }
    _scrolls = _scrolls || _listed_query != query;
    _stale = false;
    _listed_imports = _session.imports();
    _listed_query = query;
    ++_listings;

    const AssetIndex& index = _session.assets();
    const std::string top = _session.root() + "/assets";
    while (index.find(_place) == nullptr) {
        _place = _place.size() > top.size() ? std::string(folder_of(_place)) : top;
    }
    const Asset& place = *index.find(_place);
    _session.workspace().current_folder = place.read_only     ? top
                                          : place.is_folder() ? _place
                                                              : place.parent->path;

    _shown = place.children;
    if (!query.empty()) {
        // A file's parts would bury it, so they come after all files.
        _shown = index.search(query, {});
        std::ranges::stable_partition(_shown, [](const Asset* asset) { return !asset->is_part; });
    }

    _rows.clear();
    list_folders(*index.find(top), 0);
    for (const std::string_view path : {AssetIndex::atlases_folder, AssetIndex::builtins_folder}) {
        if (const Asset& folder = *index.find(path); !folder.children.empty()) {
            list_folders(folder, 0);
        }
    }
}

/// The last item takes the assets that are dropped on it into a folder.
void Browser::take_moves(const Asset& folder) {
    const Asset* dragged = dragged_asset(_session);
    if (folder.is_folder() && !folder.read_only && FileWork::can_change(dragged) &&
        dragged != &folder && dragged->parent != &folder &&
        accept_asset(_session, {dragged->kind}) != nullptr) {
        _files.move(dragged->path, folder.path + '/' + dragged->name);
    }
}

void Browser::draw_tree() {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(_rows.size()), ImGui::GetFrameHeight());
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            draw_row(_rows[index]);
        }
    }
    ImGui::PopStyleVar();
}

void Browser::draw_row(const Row& row) {
    const Asset& folder = *row.folder;
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::PushID(folder.path.c_str());
    ImGui::InvisibleButton("", {width, ImGui::GetFrameHeight()});
    ImGui::PopID();
    name_item("folder/" + _session.relative(folder.path));

    const bool here = folder.path == _place && query.empty();
    const bool unfolded = _unfolded.contains(folder.path);
    const ImVec2 min = ImGui::GetItemRectMin();
    if (here || ImGui::IsItemHovered()) {
        fill_area(min, ImGui::GetItemRectMax(), here ? color::raised : rgb(0xffffff, 12), px(4));
    }
    const float indent = px(14) * static_cast<float>(row.depth);
    const ImVec2 at = min + ImVec2(indent, ImGui::GetStyle().FramePadding.y);
    if (row.has_folders) {
        draw_elided(at + px(2, 0), px(20), unfolded ? icon::caret_down : icon::caret_right,
                    color::faint);
    }
    draw_elided(at + px(18, 0), px(24), folder.read_only ? icon::lock : icon::folder,
                here ? color::accent : color::dim);
    draw_elided(at + px(39, 0), width - indent - px(42), folder.name);

    if (was_clicked() && row.has_folders && ImGui::GetMousePos().x < at.x + px(18)) {
        if (_unfolded.erase(folder.path) == 0) {
            _unfolded.insert(folder.path);
        }
        _stale = true;
    } else if (was_clicked()) {
        enter(folder.path);
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        _menu_path = folder.path;
        _menu_opens = true;
    }
    take_moves(folder);
    ++_drawn;
}

void Browser::draw_path() {
    const Asset* place = _session.assets().find(_place);
    if (icon_button("assets/up", {.icon = icon::up,
                                  .tip = "Up a folder",
                                  .shortcut = "Backspace",
                                  .enabled = place->parent != nullptr && query.empty()})) {
        reveal(*place);
    }
    publish("assets/place", _session.relative(_place));
    if (!query.empty()) {
        ImGui::SameLine();
        label(fmt::format("{} found", _shown.size()), color::dim);
        return;
    }

    std::vector<const Asset*> steps;
    for (; place != nullptr && steps.size() < 4; place = place->parent) {
        steps.insert(steps.begin(), place);
    }
    for (const Asset* step : steps) {
        ImGui::SameLine();
        if (step != steps[0]) {
            label("/", color::faint);
            ImGui::SameLine();
        }
        const float width = std::min(ImGui::CalcTextSize(step->name.c_str()).x, px(160));
        if (icon_button("assets/path/" + _session.relative(step->path),
                        {.width = width + px(12)})) {
            enter(step->path);
        }
        draw_elided(ImGui::GetItemRectMin() + ImVec2(px(6), ImGui::GetStyle().FramePadding.y),
                    width, step->name, step == steps.back() ? color::text : color::dim);
        take_moves(*step);
    }
}

void Browser::activate(const Asset& asset) {
    if (asset.is_folder() || (asset.kind == "mesh" && !asset.children.empty())) {
        enter(asset.path);
    } else {
        _session.workspace().open(asset.path);
    }
}

void Browser::take_keys(int columns) {
    if (std::exchange(_takes_focus, false)) {
        ImGui::SetWindowFocus();
        _scrolls = true;
        return;
    }
    if (!ImGui::IsWindowFocused() || ImGui::GetIO().WantTextInput) {
        return;
    }

    const int step = key_step(SCONCE_KEY_LEFT, SCONCE_KEY_RIGHT) +
                     columns * key_step(SCONCE_KEY_UP, SCONCE_KEY_DOWN);
    if (step != 0 && !_shown.empty()) {
        const std::ptrdiff_t now = std::ranges::find(_shown, selected()) - _shown.begin();
        const std::ptrdiff_t last = std::ssize(_shown) - 1;
        _session.select(
            {_shown[now > last ? 0 : std::clamp<std::ptrdiff_t>(now + step, 0, last)]->path});
        _scrolls = true;
    } else if (shortcut(SCONCE_KEY_ENTER) && selected() != nullptr) {
        activate(*selected());
    } else if (shortcut(SCONCE_KEY_BACKSPACE)) {
        reveal(*_session.assets().find(_place));
    }
}

void Browser::scroll_to_selection(int columns, float pitch) {
    const auto found = std::ranges::find(_shown, selected());
    const std::ptrdiff_t row = found != _shown.end() ? (found - _shown.begin()) / columns : 0;
    const float top = pitch * static_cast<float>(row);
    const float lowest = top + pitch + px(16) - ImGui::GetWindowHeight();
    ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), lowest), top));
}

void Browser::draw_tiles() {
    const float room = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    const int columns = as_list ? 1 : std::max(static_cast<int>(room / px(100)), 1);
    const ImVec2 size = ImMax(
        ImFloor({room / static_cast<float>(columns), as_list ? ImGui::GetFrameHeight() : px(100)}),
        {1, 1});
    take_keys(columns);
    update();
    if (std::exchange(_scrolls, false)) {
        scroll_to_selection(columns, size.y);
    }
    name_area("assets/tiles", ImGui::GetWindowPos(),
              ImGui::GetWindowPos() + ImGui::GetWindowSize());

    if (_shown.empty()) {
        empty_state(query.empty() ? icon::folder_open : icon::search,
                    query.empty() ? "This folder is empty" : "Nothing matches",
                    query.empty() ? "Drop files here, or press Ctrl+N to create one." : "");
    }
    const int count = static_cast<int>(_shown.size());
    ImGuiListClipper clipper;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    clipper.Begin((count + columns - 1) / columns, size.y);
    while (clipper.Step()) {
        const int end = std::min(clipper.DisplayEnd * columns, count);
        for (int index = clipper.DisplayStart * columns; index < end; ++index) {
            if (index % columns != 0) {
                ImGui::SameLine();
            }
            draw_tile(*_shown[index], size);
        }
    }
    ImGui::PopStyleVar();

    if (ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered() &&
        ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        _menu_path.clear();
        _menu_opens = true;
    }
    draw_menu();
    publish("assets/drawn", std::to_string(std::exchange(_drawn, 0)));
    publish("assets/listings", std::to_string(_listings));
}

void Browser::draw_tile(const Asset& asset, ImVec2 size) {
    ImGui::PushID(asset.path.c_str());
    ImGui::InvisibleButton("", size);
    ImGui::PopID();
    const std::string name = "asset/" + _session.relative(asset.path);
    name_item(name, asset.kind);
    ++_drawn;

    const bool hovered = ImGui::IsItemHovered();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    as_list ? paint_line(asset, hovered) : paint_tile(asset, hovered);

    // A badge leads to a file's parts.
    bool on_badge = false;
    if (!asset.is_folder() && !asset.children.empty()) {
        const ImVec2 corner{max.x - px(28), min.y + (as_list ? px(3) : px(52))};
        on_badge = hovered && ImGui::IsMouseHoveringRect(corner, corner + px(18, 18));
        fill_area(corner, corner + px(18, 18), on_badge ? color::faint : color::hovered, px(9));
        draw_elided(corner + px(2.5F, 1), px(20), icon::caret_right);
        name_area(name + "/parts", corner, corner + px(18, 18));
    }

    if (was_clicked()) {
        _session.select({asset.path});
        if (on_badge) {
            enter(asset.path);
        }
    } else if (hovered && ImGui::IsMouseDoubleClicked(0)) {
        activate(asset);
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        _session.select({asset.path});
        _menu_path = asset.path;
        _menu_opens = true;
    }
    if (hovered) {
        tooltip(on_badge ? fmt::format("Show its {} parts", asset.children.size())
                         : _session.relative(asset.path),
                on_badge          ? ""
                : asset.read_only ? "read-only"
                                  : asset.kind.c_str());
    }
    take_moves(asset);
    drag_asset(_session, asset);
}

void Browser::paint_tile(const Asset& asset, bool hovered) {
    const ImVec2 min = ImGui::GetItemRectMin() + px(2, 2);
    const ImVec2 max = ImGui::GetItemRectMax() - px(2, 2);
    const bool chosen = &asset == selected();
    if (chosen || hovered) {
        fill_area(min, max, chosen ? color::selected : rgb(0xffffff, 12), px(6));
    }

    const ImVec2 well{max.x - px(5), min.y + px(71)};
    if (!asset.is_folder()) {
        fill_area(min + px(5, 5), well, color::canvas, px(4));
    }
    draw_asset_picture(_session, asset, min + px(8, 8), well - px(3, 3));

    ImGui::PushFont(font(Font::small));
    const float width = std::min(ImGui::CalcTextSize(asset.name.c_str()).x, max.x - min.x - px(4));
    draw_elided({(min.x + max.x - width) / 2, well.y + px(5)}, width, asset.name,
                chosen || hovered ? color::text : rgb(0xb9bdc7));
    ImGui::PopFont();
}

void Browser::paint_line(const Asset& asset, bool hovered) {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    if (const bool chosen = &asset == selected(); chosen || hovered) {
        fill_area(min, min + size, chosen ? color::selected : rgb(0xffffff, 12), px(4));
    }
    draw_asset_picture(_session, asset, min + px(4, 2), min + ImVec2(size.y, size.y - px(2)));

    const auto cell = [&](float from, float to, std::string_view text, ImU32 tint) {
        draw_elided(min + ImVec2(from, ImGui::GetStyle().FramePadding.y), to - from - px(8), text,
                    tint);
    };
    cell(size.y + px(8), size.x * 0.42F, asset.name, color::text);
    cell(size.x * 0.42F, size.x * 0.54F, asset.kind, color::dim);
    cell(size.x * 0.54F, size.x * 0.66F, asset.bytes > 0 ? size_text(asset.bytes) : "", color::dim);
    if (!query.empty() && asset.parent != nullptr) {
        cell(size.x * 0.66F, size.x - px(30), _session.relative(asset.parent->path), color::faint);
    }
}

} // namespace sconce::studio
