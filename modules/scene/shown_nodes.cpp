#include "shown_nodes.hpp"

#include <cmath>

namespace sconce::scene {

void list_shown(const Node& root, std::vector<Slot>& out) {
    out.clear();
    for (Node* node = root.first_child; node != nullptr;) {
        if (node->shown()) {
            node->slot = static_cast<uint32_t>(out.size());
            out.push_back({.node = node, .subtree_end = node->slot + 1, .turn = node->slot});
        }
        node = node->shown() ? node->following(root) : node->after_subtree(root);
    }

    for (size_t count = out.size(); count > 0; --count) {
        const Slot& slot = out[count - 1];
        if (slot.node->parent != &root) {
            uint32_t& end = out[slot.node->parent->slot].subtree_end;
            end = std::max(end, slot.subtree_end);
        }
    }
}

void YSort::prepare(std::span<const Slot> slots) {
    _units.clear();
    _assigned = false;

    std::vector<uint32_t> sorters(slots.size());
    for (const Slot& slot : slots) {
        const Node& node = *slot.node;
        sorters[node.slot] = node.parent->sort_y ? sorters[node.parent->slot] : node.slot;
        if (node.parent->sort_y) {
            _units.push_back({.sorter = sorters[node.slot],
                              .slot = node.slot,
                              .size = node.sort_y ? 1 : slot.subtree_end - node.slot});
        }
    }
}

bool YSort::sort(std::span<Slot> slots) {
    for (Unit& unit : _units) {
        const float y = slots[unit.slot].world[3].y;
        unit.depth = std::isnan(y) ? 0 : -y;
    }
    if (_units.empty() || (_assigned && std::is_sorted(_units.begin(), _units.end()))) {
        return false;
    }
    std::sort(_units.begin(), _units.end());
    _assigned = true;

    auto unit = _units.begin();
    for (Slot& slot : slots) {
        const Node& node = *slot.node;
        if (node.depth > 1 && !node.parent->sort_y) {
            slot.turn = slots[node.parent->slot].turn + node.slot - node.parent->slot;
        }
        for (uint32_t turn = slot.turn + 1; unit != _units.end() && unit->sorter == node.slot;
             ++unit) {
            slots[unit->slot].turn = turn;
            turn += unit->size;
        }
    }
    return true;
}

} // namespace sconce::scene
