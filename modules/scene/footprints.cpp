#include "footprints.hpp"

#include <sconce/scene_trees.h>

namespace sconce::scene {
namespace {

using Point = std::array<float, 2>;

std::optional<sconce_footprint> footprint_of(Context context, std::string_view component) {
    std::optional<sconce_footprint> found;
    context.each<sconce_footprint>([&](const sconce_footprint& each) {
        if (each.component != nullptr && each.box != nullptr && each.component == component) {
            found = each;
        }
    });
    return found;
}

bool holds(const Area& area, Point point) {
    return point[0] >= area[0] && point[0] <= area[2] && point[1] >= area[1] && point[1] <= area[3];
}

bool lies_within(const Area& area, const Area& box, const float* world) {
    for (const float x : {box[0], box[2]}) {
        for (const float y : {box[1], box[3]}) {
            if (!holds(area, {world[0] * x + world[2] * y + world[4],
                              world[1] * x + world[3] * y + world[5]})) {
                return false;
            }
        }
    }
    return true;
}

/// Not finite for a node that is pressed flat.
Point to_local(const float* world, Point point) {
    const float determinant = world[0] * world[3] - world[1] * world[2];
    const float x = point[0] - world[4];
    const float y = point[1] - world[5];
    return {(world[3] * x - world[2] * y) / determinant,
            (world[0] * y - world[1] * x) / determinant};
}

bool is_picked(const sconce_footprint& footprint, const sconce_instance& instance,
               const Area& area) {
    Area box{};
    if (footprint.box(footprint.self, &instance, box.data()) != SCONCE_OK) {
        return false;
    }
    if (area[0] != area[2] || area[1] != area[3]) {
        return lies_within(area, box, instance.world);
    }

    const Point point = to_local(instance.world, {area[0], area[1]});
    return holds(box, point) &&
           (footprint.covers == nullptr ||
            footprint.covers(footprint.self, &instance, point.data()) == SCONCE_OK);
}

} // namespace

std::vector<sconce_node> pick_nodes(const Scene& scene, const Area& area, uint32_t layers) {
    std::vector<sconce_node> nodes;
    const sconce_instance* last_run = nullptr;
    for (const DrawList::Call& call : scene.draw_list.extractions()) {
        // A component with several systems has the same run for each.
        const auto footprint = footprint_of(scene.context(), call.system->component);
        if (!footprint || call.count == 0 ||
            std::exchange(last_run, call.instances) == call.instances) {
            continue;
        }
        for (const sconce_instance& instance : std::span(call.instances, call.count)) {
            if ((instance.layers & layers) != 0 && is_picked(*footprint, instance, area)) {
                nodes.push_back(instance.node);
            }
        }
    }
    std::reverse(nodes.begin(), nodes.end());
    return nodes;
}

std::optional<Area> box_of(const Node& node) {
    std::optional<Area> whole;
    for (const Component& component : node.components) {
        const sconce_instance* instance = node.scene->draw_list.find_instance(node, component);
        const auto footprint = footprint_of(node.scene->context(), component.name);
        if (Area box{}; instance != nullptr && footprint &&
                        footprint->box(footprint->self, instance, box.data()) == SCONCE_OK) {
            const Area other = whole.value_or(box);
            whole = {std::min(box[0], other[0]), std::min(box[1], other[1]),
                     std::max(box[2], other[2]), std::max(box[3], other[3])};
        }
    }
    return whole;
}

} // namespace sconce::scene
