#include "graph/palette.hpp"

#include "graph/painting.hpp"
#include "session/asset_index.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/windows.h>

namespace sconce::studio::graph {
namespace {

/// As "multiply" does for "mul".
bool spells_out(const std::string& query, const NodeType& type) {
    return lower_case(query).starts_with(lower_case(type.name));
}

/// Lower is better.
int rank_of(const NodeType& type, const std::string& query) {
    if (!matches(type.name, query)) {
        return spells_out(query, type) ? 3 : 4;
    }
    if (!matches(type.name.substr(0, query.size()), query)) {
        return 2;
    }
    return type.name.size() == query.size() ? 0 : 1;
}

} // namespace

void Palette::open(ImVec2 place, std::optional<Pin> pin) {
    *this = {};
    _opening = true;
    _place = place;
    _pin = pin;
}

std::vector<const NodeType*> Palette::candidates(const Board& board) const {
    std::vector<const NodeType*> types;
    for (const NodeType& type : board.catalogue) {
        const bool joins = !_pin || (_pin->output ? !type.inputs.empty() : !type.outputs.empty());
        if (joins &&
            std::count(type.targets.begin(), type.targets.end(), board.diagram.target) > 0 &&
            (matches(type.name + ' ' + type.group + ' ' + type.summary, _query) ||
             spells_out(_query, type))) {
            types.push_back(&type);
        }
    }

    if (!_query.empty()) {
        std::stable_sort(types.begin(), types.end(), [&](const NodeType* a, const NodeType* b) {
            return rank_of(*a, _query) < rank_of(*b, _query);
        });
    }
    return types;
}

const NodeType* Palette::list(const std::vector<const NodeType*>& types, bool scroll) {
    const NodeType* clicked = nullptr;
    const bool pointer_moved = ImGui::GetIO().MouseDelta.x != 0 || ImGui::GetIO().MouseDelta.y != 0;
    for (int index = 0; index < static_cast<int>(types.size()); ++index) {
        const NodeType& type = *types[index];
        if (_query.empty() && (index == 0 || types[index - 1]->group != type.group)) {
            label(type.group, color::faint, Font::small);
        }

        ImGui::PushID(index);
        clicked = ImGui::Selectable("##type", index == _current) ? &type : clicked;
        ImGui::PopID();
        name_item("graph/palette/" + type.name);
        _current = pointer_moved && ImGui::IsItemHovered() ? index : _current;
        if (scroll && index == _current) {
            ImGui::SetScrollHereY();
        }

        const ImVec2 min = ImGui::GetItemRectMin();
        const ImVec2 max = ImGui::GetItemRectMax();
        const float top = (min.y + max.y - ImGui::GetFontSize()) / 2;
        ImGui::GetWindowDrawList()->AddCircleFilled({min.x + px(12), (min.y + max.y) / 2}, px(4.5F),
                                                    color_of_group(type.group));
        draw_elided({min.x + px(24), top}, px(160), type.name);
        draw_elided({max.x - px(42), top}, px(40), type.result, color_of_type(type.result));
    }
    return clicked;
}

void Palette::add(Board& board, const NodeType& type) const {
    // Its pin comes to lie where the wire was let go.
    ImVec2 corner = _place - ImVec2(0, title_height / 2);
    if (_pin) {
        corner = corner - (_pin->output ? ImVec2(0, row_height) : ImVec2(node_width, 0));
    }

    Changes changes(board.diagram);
    board.chosen = {{changes.add_node(type, corner, _pin)}};
    board.commit(changes);
}

void Palette::draw(Board& board) {
    const bool opening = std::exchange(_opening, false);
    if (opening) {
        ImGui::OpenPopup("palette");
    }
    if (!ImGui::BeginPopup("palette")) {
        return;
    }

    // Enter takes the keys from the field, even where there is nothing to choose.
    const bool typed =
        search_field("graph/palette", _query, px(260), opening || std::exchange(_missed, false));
    const std::vector<const NodeType*> types = candidates(board);
    const int step = key_step(SCONCE_KEY_UP, SCONCE_KEY_DOWN);
    const auto last = static_cast<int>(types.size()) - 1;
    _current = typed ? 0 : std::max(std::min(_current + step, last), 0);

    ImGui::BeginChild("types", px(260, 250));
    const NodeType* chosen = list(types, typed || step != 0);
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("summary", px(260, 52));
    paragraph(types.empty() ? "No node matches." : types[_current]->summary);
    ImGui::EndChild();

    if (ImGui::IsKeyPressed(SCONCE_KEY_ENTER) || ImGui::IsKeyPressed(SCONCE_KEY_PAD_ENTER)) {
        _missed = types.empty();
        chosen = _missed ? nullptr : types[_current];
    }
    if (chosen != nullptr) {
        add(board, *chosen);
    }
    if (chosen != nullptr || ImGui::IsKeyPressed(SCONCE_KEY_ESCAPE)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace sconce::studio::graph
