#include "scene/tree.hpp"

#include "scene/placing.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <cstring>

namespace sconce::studio::scene {
namespace {

/// A scene with more nodes starts folded.
constexpr size_t most_nodes_unfolded = 32;
constexpr float indent = 14;

std::string title_of(const Outline::Row& row, const sconce_node_info& info) {
    return *info.name != 0 ? info.name : fmt::format("[{}]", row.index);
}

ImU32 icon_color(const Outline::Row& row) {
    if ((row.flags & SCONCE_NODE_FAULTY) != 0) {
        return color::error;
    }
    if (row.has(Role::light2d) || row.has(Role::light3d)) {
        return color::warning;
    }
    return (row.flags & SCONCE_NODE_INSTANCES) != 0 ? color::link : color::dim;
}

void set_enabled(OpenScene& scene, sconce_node node, bool enabled) {
    scene.propose(node, "enabled", enabled ? std::nullopt : std::optional(Json(false)));
    scene.commit();
}

void draw_eye(ImVec2 at, bool open, bool hovered) {
    draw_elided(at, px(30), open ? icon::eye : icon::eye_off, hovered ? color::text : color::faint);
}

} // namespace

bool Tree::is_open(size_t row) const {
    const Outline::Row& own = _scene.outline()[row];
    const bool usually = _starts_open && (own.flags & SCONCE_NODE_INSTANCES) == 0;
    return own.end > row + 1 && usually != _flipped.contains(_scene.info(own.node).path);
}

void Tree::fold(size_t row, bool open) {
    const std::string path = _scene.info(_scene.outline()[row].node).path;
    if (_scene.outline()[row].end > row + 1 && is_open(row) != open) {
        if (_flipped.erase(path) == 0) {
            _flipped.insert(path);
        }
        _listed = 0;
    }
}

void Tree::list_rows() {
    if (std::exchange(_listed, _scene.revision()) == _scene.revision()) {
        return;
    }

    const std::vector<Outline::Row>& rows = _scene.outline().rows();
    _rows.clear();
    for (size_t row = 0; row < rows.size();) {
        if (_query.empty() || matches(_scene.info(rows[row].node).name, _query)) {
            _rows.push_back(row);
        }
        row = !_query.empty() || is_open(row) ? row + 1 : rows[row].end;
    }
}

void Tree::reveal_selection() {
    const sconce_node lead = _scene.selected().empty() ? sconce_node{} : _scene.selected().back();
    if (std::exchange(_revealed, lead).id != lead.id && lead.id != 0) {
        _scroll_to = _scene.outline().row_of(lead);
        for (size_t row = _scene.outline()[_scroll_to].parent; row != Outline::none;
             row = _scene.outline()[row].parent) {
            fold(row, true);
        }
    }
}

void Tree::rename_selected() {
    if (!_scene.selected().empty() &&
        (_scene.info(_scene.selected().back()).flags & SCONCE_NODE_INSTANCED) == 0) {
        _renamed = _scene.selected().back();
        _new_name = _scene.info(_renamed).name;
        _focus_name = true;
        _revealed = {};
    }
}

void Tree::click(size_t row) {
    const Outline& outline = _scene.outline();
    if (ImGui::GetIO().KeyCtrl) {
        _scene.toggle(outline[row].node);
        return;
    }

    std::vector<sconce_node> nodes;
    if (ImGui::GetIO().KeyShift && !_scene.selected().empty()) {
        const size_t anchor = outline.row_of(_scene.selected().front());
        nodes.push_back(outline[anchor].node);
        for (const size_t each : _rows) {
            if (each > std::min(anchor, row) && each < std::max(anchor, row)) {
                nodes.push_back(outline[each].node);
            }
        }
    }
    nodes.push_back(outline[row].node);
    _scene.select(nodes);
}

void Tree::move_selection(size_t parent, std::optional<size_t> index) {
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    sconce_node dragged{};
    std::memcpy(&dragged, payload->Data, sizeof dragged);

    Json arguments = _scene.is_selected(dragged)
                         ? _scene.selection_arguments()
                         : Json::object({{"nodes", Json::array({_scene.pointer(dragged)})}});
    arguments.set("parent", parent != Outline::none ? _scene.outline().pointer(parent) : "");
    if (index) {
        arguments.set("index", *index);
    }
    _scene.run("move", std::move(arguments));
}

void Tree::drop_asset(sconce_node node) {
    if (const Asset* asset = accept_asset(_scene.session(), droppable_kinds())) {
        if (is_look(*asset)) {
            apply_look(_scene, *asset, node, 0);
        } else {
            place_asset(_scene, *asset, {node});
            _requests.dropped = asset;
        }
    }
}

void Tree::drag_and_drop(size_t row) {
    const Outline::Row& own = _scene.outline()[row];
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (ImGui::BeginDragDropSource()) {
        std::string payload(reinterpret_cast<const char*>(&own.node), sizeof own.node);
        _scene.trees().reference(_scene.trees().self, own.node, append_to(payload));
        ImGui::SetDragDropPayload(node_payload, payload.data(), payload.size());
        label(fmt::format("{}  {}", own.icon(), title_of(own, _scene.info(own.node))));
        ImGui::EndDragDropSource();
    }
    drop_asset(own.node);
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }

    // A row's top and bottom quarters are the gaps beside it.
    const float share = (ImGui::GetMousePos().y - min.y) / (max.y - min.y);
    const bool above = share < 0.25F;
    const bool beside = above || (share > 0.75F && !is_open(row));
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(
            node_payload, ImGuiDragDropFlags_AcceptBeforeDelivery |
                              (beside ? ImGuiDragDropFlags_AcceptNoDrawDefaultRect : 0))) {
        if (const float y = above ? min.y : max.y; beside) {
            const float left = min.x + px(20 + indent * static_cast<float>(own.depth));
            ImGui::GetWindowDrawList()->AddLine({left, y}, {max.x, y}, color::accent, px(2));
        }
        if (payload->IsDelivery() && beside) {
            move_selection(own.parent, own.index + (above ? 0 : 1));
        } else if (payload->IsDelivery() &&
                   std::memcmp(payload->Data, &own.node, sizeof own.node) != 0) {
            move_selection(row, std::nullopt);
        }
    }
    ImGui::EndDragDropTarget();
}

void Tree::draw_name(const Outline::Row& row, const sconce_node_info& info, ImVec2 at,
                     float width) {
    if (_renamed.id != row.node.id) {
        const bool dull = info.matrix == nullptr || row.instanced();
        draw_elided(at, width, title_of(row, info), dull ? color::faint : color::text);
        return;
    }

    const ImVec2 next = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(at - px(4, 2));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(4, 2));
    ImGui::SetNextItemWidth(width);
    if (std::exchange(_focus_name, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputText("##name", &_new_name, ImGuiInputTextFlags_AutoSelectAll);
    name_item("scene/rename", ImGui::IsItemActive() ? _new_name : "");
    if (ImGui::IsItemDeactivated()) {
        _renamed = {};
        if (_new_name != info.name) {
            _scene.run("rename",
                       Json::object({{"node", _scene.pointer(row.node)}, {"name", _new_name}}));
        }
    }
    ImGui::PopStyleVar();
    ImGui::SetCursorScreenPos(next);
}

void Tree::draw_row(size_t row, float height) {
    const Outline::Row& own = _scene.outline()[row];
    const sconce_node_info info = _scene.info(own.node);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float left =
        corner.x + px(4 + (_query.empty() ? indent * static_cast<float>(own.depth) : 0));
    const float eye = corner.x + width - px(24);
    const bool folds = _query.empty() && own.end > row + 1;
    const bool enabled = (own.flags & SCONCE_NODE_DISABLED) == 0;
    const bool selected = _scene.is_selected(own.node);

    ImGui::PushID(static_cast<int>(SCONCE_HANDLE_INDEX(own.node)));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                          selected ? with_alpha(color::accent, 70) : color::raised);
    const bool pressed =
        ImGui::Selectable("", selected, ImGuiSelectableFlags_AllowItemOverlap, {0, height});
    ImGui::PopStyleColor();
    name_item(fmt::format("scene/node/{}", info.path), selected ? "selected" : "");
    const float x = ImGui::GetMousePos().x;
    const bool hovered = ImGui::IsItemHovered();
    const bool on_arrow = folds && x >= left - px(4) && x < left + px(16);
    const bool on_eye = x >= eye && !own.instanced();
    if (pressed && on_arrow) {
        fold(row, !is_open(row));
    } else if (pressed && on_eye) {
        set_enabled(_scene, own.node, !enabled);
    } else if (pressed || (hovered && ImGui::IsMouseClicked(1) && !selected)) {
        click(row);
    }
    _requests.frame |= hovered && !on_arrow && !on_eye && ImGui::IsMouseDoubleClicked(0);
    _open_menu |= hovered && ImGui::IsMouseReleased(1);
    if (!own.instanced()) {
        drag_and_drop(row);
    }

    const float y = corner.y + std::floor((height - ImGui::GetFontSize()) / 2);
    if (folds) {
        draw_elided({left, y}, px(30), is_open(row) ? icon::caret_down : icon::caret_right,
                    color::dim);
        name_area(fmt::format("scene/fold/{}", info.path), {left, y}, ImVec2(left, y) + px(14, 14));
    }
    draw_elided({left + px(16), y}, px(30), own.icon(), icon_color(own));
    if (!own.instanced() && (hovered || !enabled)) {
        draw_eye({eye, y}, enabled, hovered && on_eye);
    }
    draw_name(own, info, {left + px(38), y}, std::max(eye - left - px(38), px(40)));
    ImGui::PopID();
}

void Tree::follow_keys() {
    if (!ImGui::IsWindowFocused() || ImGui::IsAnyItemActive() || _scene.selected().empty() ||
        _rows.empty()) {
        return;
    }

    const size_t row = _scene.outline().row_of(_scene.selected().back());
    const ptrdiff_t step = key_step(SCONCE_KEY_UP, SCONCE_KEY_DOWN);
    if (step != 0) {
        const ptrdiff_t at = std::lower_bound(_rows.begin(), _rows.end(), row) - _rows.begin();
        click(_rows[std::clamp<ptrdiff_t>(at + step, 0, std::ssize(_rows) - 1)]);
    } else if (ImGui::IsKeyPressed(SCONCE_KEY_LEFT) && !is_open(row) &&
               _scene.outline()[row].parent != Outline::none) {
        click(_scene.outline()[row].parent);
    } else if (ImGui::IsKeyPressed(SCONCE_KEY_LEFT) || ImGui::IsKeyPressed(SCONCE_KEY_RIGHT)) {
        fold(row, ImGui::IsKeyPressed(SCONCE_KEY_RIGHT));
    }
    _requests.frame |= shortcut('F');
}

void Tree::draw_menu(bool spatial) {
    if (std::exchange(_open_menu, false)) {
        ImGui::OpenPopup("node menu");
    }
    if (!ImGui::BeginPopup("node menu")) {
        return;
    }

    const std::vector<sconce_node> tops = _scene.selected_tops();
    if (ImGui::BeginMenu("Add below", tops.size() == 1)) {
        if (const Preset* preset = preset_menu(_scene, spatial)) {
            add_preset(_scene, *preset, {tops.front()});
        }
        ImGui::EndMenu();
    }
    ImGui::Separator();
    _requests.frame |= menu_item("scene/menu/frame", icon::crosshairs, "Frame", "F");
    if (menu_item("scene/menu/rename", icon::edit, "Rename", "F2", tops.size() == 1)) {
        rename_selected();
    }
    if (menu_item("scene/menu/duplicate", icon::copy, "Duplicate", "Ctrl+D", !tops.empty())) {
        _scene.run("duplicate", _scene.selection_arguments());
    }
    if (menu_item("scene/menu/delete", icon::trash, "Delete", "Delete", !tops.empty())) {
        _scene.run("remove", _scene.selection_arguments());
    }
    ImGui::EndPopup();
}

Tree::Requests Tree::draw(bool spatial) {
    begin_toolbar();
    if (search_field("scene/search", _query, -FLT_MIN, std::exchange(_focus_search, false))) {
        _listed = 0;
        _revealed = {};
    }
    end_toolbar();

    if (_rows.empty() && _flipped.empty()) {
        _starts_open = _scene.outline().rows().size() <= most_nodes_unfolded;
    }
    reveal_selection();
    list_rows();

    const float height = ImGui::GetFrameHeight();
    ImGui::BeginChild("nodes");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (const size_t row = std::exchange(_scroll_to, Outline::none); row != Outline::none) {
        const float top =
            height *
            static_cast<float>(std::lower_bound(_rows.begin(), _rows.end(), row) - _rows.begin());
        ImGui::SetScrollY(std::min(
            std::max(ImGui::GetScrollY(), top + 2 * height - ImGui::GetWindowHeight()), top));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(_rows.size()), height);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            draw_row(_rows[index], height);
        }
    }

    // What is dropped below the last row goes to the top of the scene.
    if (ImGui::InvisibleButton("rest",
                               {-FLT_MIN, std::max(ImGui::GetContentRegionAvail().y, height)})) {
        _scene.select({});
    }
    name_item("scene/tree");
    drop_asset({});
    if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload(node_payload) != nullptr) {
            move_selection(Outline::none, std::nullopt);
        }
        ImGui::EndDragDropTarget();
    }
    ImGui::PopStyleVar();

    follow_keys();
    draw_menu(spatial);
    ImGui::EndChild();
    return std::exchange(_requests, {});
}

} // namespace sconce::studio::scene
