#include "draw_list.hpp"

#include "field_parts.hpp"
#include "poses.hpp"

namespace sconce::scene {
namespace {

constexpr uint32_t no_instance = UINT32_MAX;

void write_plane(const glm::mat4& world, std::span<float, 6> out) {
    const std::array plane{world[0].x, world[0].y, world[1].x, world[1].y, world[3].x, world[3].y};
    std::copy(plane.begin(), plane.end(), out.begin());
}

bool takes_instances(const System& system) {
    return system.table.extract != nullptr || system.table.pose != nullptr;
}

/// Returns whether that changed `to`.
bool copy_parts(const sconce_pose& from, uint32_t parts, sconce_pose& to) {
    bool changed = false;
    const auto copy = [&](uint32_t part, std::span<const float> lanes, float* out) {
        if ((parts & part) != 0 && !std::equal(lanes.begin(), lanes.end(), out)) {
            std::copy(lanes.begin(), lanes.end(), out);
            changed = true;
        }
    };
    copy(SCONCE_POSE_POSITION, from.position, to.position);
    copy(SCONCE_POSE_ROTATION, from.rotation, to.rotation);
    copy(SCONCE_POSE_SCALE, from.scale, to.scale);
    return changed;
}

} // namespace

bool DrawList::lists(const Node& node) const {
    // A node that is not shown keeps the number of a slot that is no longer its own.
    return _valid && node.slot < _slots.size() && _slots[node.slot].node == &node;
}

bool DrawList::locate(const Node& node, std::span<float, 6> world) const {
    if (lists(node)) {
        write_plane(_slots[node.slot].world, world);
    }
    return lists(node);
}

const float* DrawList::matrix(const Node& node) const {
    return lists(node) ? &_slots[node.slot].world[0].x : nullptr;
}

void DrawList::begin_poses() {
    for (Posed& posed : _posed) {
        posed.last_parts = std::exchange(posed.parts, 0);
    }
}

void DrawList::pose(const Node& node, uint32_t parts, const sconce_pose& pose) {
    if (!lists(node)) {
        return;
    }

    Slot& slot = _slots[node.slot];
    if (slot.posed == 0) {
        _posed.push_back({.slot = node.slot});
        slot.posed = static_cast<uint32_t>(_posed.size());
    }

    Posed& posed = _posed[slot.posed - 1];
    posed.parts |= parts;
    if (copy_parts(pose, parts, posed.pose)) {
        touch(node);
    }
}

void DrawList::end_poses() {
    for (const Posed& posed : _posed) {
        if (posed.parts != posed.last_parts) {
            touch(*_slots[posed.slot].node);
        }
    }
    settle(false);
}

void DrawList::touch(const Node& node) {
    if (lists(node) && !_slots[node.slot].touched) {
        _slots[node.slot].touched = true;
        _touched.push_back(node.slot);
    }
}

void DrawList::update(const Node& root, const Catalog& catalog, float blend) {
    const bool other_blend = std::exchange(_blend, blend) != blend;
    const bool anew = !_valid || _catalog_revision != catalog.revision();
    if (anew) {
        _valid = false;
        _arranged = false;
        _systems = catalog.systems();
        list_shown(root, _slots);
        _y_sort.prepare(_slots);
        _touched.clear();
        _touched.reserve(_slots.size());
        _posed.clear();
        list_items();
        compose(0, _slots.size());

        _catalog_revision = catalog.revision();
        ++_revision;
        _valid = true;
    } else if (other_blend) {
        for (const Slot& slot : _slots) {
            if (slot.node->previous_pose) {
                touch(*slot.node);
            }
        }
    }
    settle(anew);
}

void DrawList::settle(bool anew) {
    // Ancestors come first, and composing a subtree clears the marks inside it.
    std::sort(_touched.begin(), _touched.end());
    for (const uint32_t slot : _touched) {
        if (_slots[slot].touched) {
            compose(slot, _slots[slot].subtree_end);
        }
    }

    const bool other_turns = (anew || !_touched.empty()) && _y_sort.sort(_slots);
    _touched.clear();
    if (other_turns || !_arranged) {
        arrange();
    }
}

void DrawList::list_items() {
    std::map<const ComponentType*, Place> places;
    int32_t rank = 0;
    for (const System& system : _systems) {
        Place& place = places[system.type];
        if (takes_instances(system)) {
            place = {system.type->order != nullptr ? Section::ordered : Section::whole, rank++};
        }
    }

    _items.clear();
    _origins.clear();
    _cameras.clear();
    _screens.clear();
    for (const Slot& slot : _slots) {
        const Node& node = *slot.node;
        for (Component& component : slot.node->components) {
            component.instance = no_instance;
            if (component.type == nullptr || !component.usable()) {
                continue;
            }

            resolve_parts(node, component);
            Place place = places[component.type];
            place.tree_order = static_cast<uint32_t>(_items.size());
            list_roles(_items.emplace_back(Item{place, place.section, node.slot, &component}));
            const std::string& file = node.document->file;
            _origins.push_back({.file = file.empty() ? nullptr : file.c_str(),
                                .node = node.path.c_str(),
                                .line = component.line,
                                .column = component.column});
        }
    }

    _instances.resize(_items.size());
    _extractions.reserve(_items.size() + _systems.size());
}

void DrawList::list_roles(const Item& item) {
    const Node* node = _slots[item.slot].node;
    for (const System& system : _systems) {
        if (system.type == item.component->type && system.table.camera != nullptr) {
            _cameras.push_back({system.table, node, item.component, item.place.tree_order});
        }
    }
    for (const Setting& setting : item.component->settings) {
        if (setting.target && setting.field->type == SCONCE_FIELD_TEXTURE) {
            _screens.push_back({node, item.component, setting.field, setting.target.get()});
        }
    }
}

void DrawList::arrange() {
    for (Item& item : _items) {
        item.place.section = item.component->refused ? Section::apart : item.home;
        if (item.home == Section::ordered) {
            item.place.rank = item.component->order();
            item.place.turn = _slots[item.slot].turn;
        }
    }
    std::sort(_items.begin(), _items.end(),
              [](const Item& a, const Item& b) { return a.place < b.place; });
    std::sort(_cameras.begin(), _cameras.end(), [](const Camera& a, const Camera& b) {
        return std::pair(a.component->order(), a.tree_order) <
               std::pair(b.component->order(), b.tree_order);
    });

    for (uint32_t index = 0; index < _items.size(); ++index) {
        const Item& item = _items[index];
        item.component->instance = index;
        _instances[index] = {.node = _slots[item.slot].node->handle,
                             .data = item.component->data.data(),
                             .origin = &_origins[item.place.tree_order],
                             .matrix = &_slots[item.slot].world[0].x};
        fill(*item.component, _slots[item.slot]);
    }

    list_extractions();
    _arranged = true;
}

void DrawList::list_extractions() {
    const auto end = std::partition_point(_items.begin(), _items.end(), [](const Item& item) {
        return item.place.section != Section::apart;
    });
    const auto run_from = [&](std::vector<Item>::iterator first) {
        const auto after = std::find_if(first, end, [&](const Item& item) {
            return item.component->type != first->component->type;
        });
        return std::span(_instances).subspan(first - _items.begin(), after - first);
    };

    _extractions.clear();
    for (const System& system : _systems) {
        if (takes_instances(system) && system.type->order == nullptr) {
            const auto run = run_from(std::find_if(_items.begin(), end, [&](const Item& item) {
                return item.component->type == system.type;
            }));
            _extractions.push_back({&system.table, run.data(), run.size()});
        }
    }

    for (auto first = _items.begin(); first != end;) {
        const auto run = run_from(first);
        for (const System& system : _systems) {
            if (first->home == Section::ordered && system.type == first->component->type &&
                takes_instances(system)) {
                _extractions.push_back({&system.table, run.data(), run.size()});
            }
        }
        first += std::ssize(run);
    }
}

std::vector<DrawList::Call> DrawList::runs_of(std::string_view component) const {
    std::vector<Call> runs;
    for (size_t index = 0; index < _items.size(); ++index) {
        if (_items[index].component->name != component || _items[index].component->refused) {
            continue;
        }
        if (runs.empty() || runs.back().instances + runs.back().count != &_instances[index]) {
            runs.push_back({.instances = &_instances[index]});
        }
        ++runs.back().count;
    }
    return runs;
}

void DrawList::compose(size_t first, size_t end) {
    for (Slot& slot : std::span(_slots).subspan(first, end - first)) {
        const Node& node = *slot.node;
        sconce_pose pose = node.previous_pose && _blend < 1
                               ? blended(*node.previous_pose, node.current_pose(), _blend)
                               : node.current_pose();
        if (slot.posed != 0) {
            copy_parts(_posed[slot.posed - 1].pose, _posed[slot.posed - 1].parts, pose);
        }

        const glm::mat4 local = matrix_of(pose);
        slot.world = node.depth > 1 ? _slots[node.parent->slot].world * local : local;
        slot.touched = false;

        for (const Component& component : node.components) {
            if (component.instance != no_instance) {
                fill(component, slot);
            }
        }
    }
}

void DrawList::fill(const Component& component, const Slot& slot) {
    sconce_instance& instance = _instances[component.instance];
    write_plane(slot.world, instance.world);
    instance.layers = slot.node->layers;
    instance.override_count = static_cast<uint32_t>(
        std::count_if(slot.node->overrides.begin(), slot.node->overrides.end(),
                      [](const Entry& entry) { return entry.active(); }));
    instance.given = component.given | component.animated;
    instance.overrides = component.overrides.empty() ? nullptr : component.overrides.data();
}

} // namespace sconce::scene
