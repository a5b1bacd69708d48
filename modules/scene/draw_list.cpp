#include "draw_list.hpp"

#include <glm/gtc/quaternion.hpp>

#include <tuple>

namespace sconce::scene {
namespace {

constexpr uint32_t no_instance = UINT32_MAX;

/// Where a component's instances lie in the array.
enum class Section : uint8_t {
    whole,       ///< Those with no order, each type together.
    ordered,     ///< Those that take turns.
    camera_only, ///< Apart, so that a camera never splits a run.
};

struct Placement {
    Section section = Section::camera_only;
    int32_t rank = 0; ///< Keeps a type of the first section together.
};

std::map<const ComponentType*, Placement> placements_of(const Catalog& catalog) {
    std::map<const ComponentType*, Placement> placements;
    int32_t rank = 0;
    for (const System& system : catalog.systems()) {
        Placement& placement = placements[system.type];
        if (system.table.extract != nullptr) {
            placement = {system.type->order != nullptr ? Section::ordered : Section::whole, rank++};
        }
    }
    return placements;
}

glm::mat4 matrix_of(const sconce_pose& pose) {
    // In doubles, so that a quaternion of any finite length can be normalised.
    const auto& [x, y, z, w] = pose.rotation;
    glm::mat4 matrix(glm::mat4_cast(glm::normalize(glm::dquat(w, x, y, z))));

    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= pose.scale[axis];
        matrix[3][axis] = pose.position[axis];
    }
    return matrix;
}

void place(sconce_instance& instance, const glm::mat4& world, uint32_t layers) {
    const float plane[] = {world[0].x, world[0].y, world[1].x, world[1].y, world[3].x, world[3].y};
    std::copy(std::begin(plane), std::end(plane), instance.world);
    instance.layers = layers;
}

} // namespace

struct DrawList::Entry {
    Section section = Section::whole;
    int32_t rank = 0;
    uint32_t tree_order = 0;
    const Node* node = nullptr;
    Component* component = nullptr;
};

void DrawList::touch(const Node& node) {
    // A node that is not shown keeps the number of a slot that is no longer its own.
    const bool listed = _valid && node.slot < _slots.size() && _slots[node.slot].node == &node;
    if (listed && !_slots[node.slot].touched) {
        _slots[node.slot].touched = true;
        _touched.push_back(node.slot);
    }
}

void DrawList::update(const Node& root, const Catalog& catalog, const std::string& file) {
    if (!_valid || _catalog_revision != catalog.revision()) {
        _valid = false;
        list_nodes(root);
        const std::vector<Entry> entries = sorted_entries(catalog);
        make_instances(entries, file);
        list_extractions(entries, catalog);
        list_cameras(entries, catalog);
        compose(0, _slots.size());

        _catalog_revision = catalog.revision();
        _valid = true;
    }

    // Ancestors come first, and composing a subtree clears the marks inside it.
    std::sort(_touched.begin(), _touched.end());
    for (const uint32_t slot : _touched) {
        if (_slots[slot].touched) {
            compose(slot, _slots[slot].subtree_end);
        }
    }
    _touched.clear();
}

void DrawList::list_nodes(const Node& root) {
    _slots.clear();
    for (Node* node = root.first_child; node != nullptr;) {
        if (node->shown()) {
            node->slot = static_cast<uint32_t>(_slots.size());
            _slots.push_back({.node = node, .subtree_end = node->slot + 1});
        }
        node = node->shown() ? node->following(root) : node->after_subtree(root);
    }

    for (size_t count = _slots.size(); count > 0; --count) {
        const Slot& slot = _slots[count - 1];
        if (slot.node->parent != &root) {
            uint32_t& end = _slots[slot.node->parent->slot].subtree_end;
            end = std::max(end, slot.subtree_end);
        }
    }

    _touched.clear();
    _touched.reserve(_slots.size());
}

std::vector<DrawList::Entry> DrawList::sorted_entries(const Catalog& catalog) const {
    const auto placements = placements_of(catalog);

    std::vector<Entry> entries;
    for (const Slot& slot : _slots) {
        for (Component& component : slot.node->components) {
            component.instance = no_instance;
            const auto found = placements.find(component.type);
            if (found != placements.end() && component.usable()) {
                const auto [section, rank] = found->second;
                entries.push_back({section, section == Section::whole ? rank : component.order(),
                                   static_cast<uint32_t>(entries.size()), slot.node, &component});
            }
        }
    }

    std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
        return std::tie(a.section, a.rank) < std::tie(b.section, b.rank);
    });
    return entries;
}

void DrawList::make_instances(const std::vector<Entry>& entries, const std::string& file) {
    _instances.resize(entries.size());
    _origins.resize(entries.size());

    for (uint32_t index = 0; index < entries.size(); ++index) {
        const Node& node = *entries[index].node;
        Component& component = *entries[index].component;

        component.instance = index;
        _origins[index] = {.file = file.empty() ? nullptr : file.c_str(),
                           .node = node.path.c_str(),
                           .line = component.line,
                           .column = component.column};
        _instances[index] = {
            .node = node.handle, .data = component.data.data(), .origin = &_origins[index]};
    }
}

void DrawList::list_extractions(const std::vector<Entry>& entries, const Catalog& catalog) {
    const auto run_from = [&](std::vector<Entry>::const_iterator first) {
        const auto end = std::find_if(first, entries.end(), [&](const Entry& entry) {
            return entry.component->type != first->component->type;
        });
        return std::span(_instances).subspan(first - entries.begin(), end - first);
    };

    _extractions.clear();
    for (const System& system : catalog.systems()) {
        if (system.table.extract != nullptr && system.type->order == nullptr) {
            const auto run =
                run_from(std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) {
                    return entry.component->type == system.type;
                }));
            _extractions.push_back({system.table, run.data(), run.size()});
        }
    }

    for (auto first = entries.begin(); first != entries.end();) {
        const auto run = run_from(first);
        for (const System& system : catalog.systems()) {
            if (first->section == Section::ordered && system.type == first->component->type &&
                system.table.extract != nullptr) {
                _extractions.push_back({system.table, run.data(), run.size()});
            }
        }
        first += std::ssize(run);
    }
}

void DrawList::list_cameras(const std::vector<Entry>& entries, const Catalog& catalog) {
    std::multimap<std::pair<int32_t, uint32_t>, Call> by_turn;
    for (const System& system : catalog.systems()) {
        if (system.table.camera == nullptr) {
            continue;
        }
        for (const Entry& entry : entries) {
            if (entry.component->type == system.type) {
                by_turn.insert({{entry.component->order(), entry.tree_order},
                                {system.table, &_instances[entry.component->instance], 1}});
            }
        }
    }

    _cameras.clear();
    for (const auto& [turn, call] : by_turn) {
        _cameras.push_back(call);
    }
}

void DrawList::compose(size_t first, size_t end) {
    for (Slot& slot : std::span(_slots).subspan(first, end - first)) {
        const Node& node = *slot.node;
        const glm::mat4 local = matrix_of(node.pose);
        slot.world = node.depth > 1 ? _slots[node.parent->slot].world * local : local;
        slot.touched = false;

        for (const Component& component : node.components) {
            if (component.instance != no_instance) {
                place(_instances[component.instance], slot.world, node.layers);
            }
        }
    }
}

} // namespace sconce::scene
