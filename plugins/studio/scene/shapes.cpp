#include "scene/shapes.hpp"

#include "session/members.hpp"

#include <sconce/lights2d.h>
#include <sconce/lights3d.h>
#include <sconce/picking.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

namespace sconce::studio::scene {
namespace {

Point point_in(const Json& object, std::string_view key, Point usual) {
    if (const std::span<const Json> lanes = items_in(object, key); lanes.size() == 3) {
        for (int axis = 0; axis < 3; ++axis) {
            const Json& lane = lanes[axis];
            usual[axis] = lane.is(Json::Type::number) ? lane.number() : 0;
        }
    }
    return usual;
}

/// As the node's rotation turns it, whatever its scale.
Point turned(const glm::dmat4& world, Point direction) {
    Point sum(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Point column(world[axis]);
        sum += glm::length(column) > 0 ? direction[axis] * glm::normalize(column) : Point(0);
    }
    return glm::length(sum) > 0 ? glm::normalize(sum) : Point(0, 0, -1);
}

std::optional<Beam> flat_beam(const OpenScene& scene, sconce_node node, const glm::dmat4& world) {
    uint32_t type = 0;
    if (!scene.read(node, "Light2D", "type", type)) {
        return std::nullopt;
    }
    const auto number = [&](const char* field) {
        float value = 0;
        scene.read(node, "Light2D", field, value);
        return double{value};
    };
    const double angle = std::atan2(world[0].y, world[0].x);
    return Beam{.origin = world[3],
                .axis = {std::cos(angle), std::sin(angle), 0},
                .range = type != SCONCE_LIGHT2D_DIRECTIONAL ? number("range") : 0,
                .aimed = type != SCONCE_LIGHT2D_POINT,
                .has_cone = type == SCONCE_LIGHT2D_SPOT,
                .inner = number("innerAngle") / 2,
                .outer = number("outerAngle") / 2,
                .least_outer = glm::radians(0.5),
                .most_outer = std::numbers::pi / 2 - 1e-5};
}

Beam entity_beam(const Json& light, const glm::dmat4& world) {
    const sconce_light3d usual;
    const bool spot = text_in(light, "kind") == "spot";
    return {.origin = world * glm::dvec4(point_in(light, "position", Point(0)), 1),
            .axis = turned(world, point_in(light, "direction", {0, 0, -1})),
            .range = number_in(light, "range", usual.range),
            .aimed = spot,
            .has_cone = spot,
            .inner = glm::radians(number_in(light, "innerDegrees", usual.inner_degrees)),
            .outer = glm::radians(number_in(light, "outerDegrees", usual.outer_degrees)),
            .least_outer = glm::radians(0.5),
            .most_outer = glm::radians(85.0)};
}

void grow(std::optional<Bounds>& bounds, Point point) {
    if (!std::isfinite(glm::length(point))) {
        return;
    }
    const glm::vec3 lanes(point);
    Bounds box = bounds.value_or(Bounds{lanes.x, lanes.y, lanes.z, lanes.x, lanes.y, lanes.z});
    for (int axis = 0; axis < 3; ++axis) {
        box[axis] = std::min(box[axis], lanes[axis]);
        box[axis + 3] = std::max(box[axis + 3], lanes[axis]);
    }
    bounds = box;
}

void grow_flat(std::optional<Bounds>& bounds, const OpenScene& scene, const Outline::Row& row) {
    const glm::dmat4 world = world_of(scene, row.node, false);
    Contour points = row.has(Role::occluder) ? occluder_of(scene, row.node).points : Contour();
    const Contour corners = corners_of(scene, row.node);
    points.insert(points.end(), corners.begin(), corners.end());
    for (const glm::dvec2 point : points) {
        grow(bounds, world * glm::dvec4(point, 0, 1));
    }
}

} // namespace

glm::dmat4 world_of(const OpenScene& scene, sconce_node node, bool spatial) {
    glm::dmat4 world = matrix_of(scene.info(node).matrix);
    if (!spatial) {
        world[0].z = world[1].z = world[3].z = 0;
        world[2] = {0, 0, 1, 0};
    }
    return world;
}

std::vector<NodeLight> lights_of(const OpenScene& scene, sconce_node node, bool spatial) {
    std::vector<NodeLight> lights;
    const size_t row = scene.outline().row_of(node);
    if (row == Outline::none ||
        !scene.outline()[row].has(spatial ? Role::light3d : Role::light2d) ||
        scene.info(node).matrix == nullptr) {
        return lights;
    }

    const glm::dmat4 world = world_of(scene, node, spatial);
    if (!spatial) {
        if (const std::optional<Beam> beam = flat_beam(scene, node, world)) {
            lights.push_back({"Light2D", 0, *beam});
        }
        return lights;
    }

    if (const Json list = scene.get(node, "Lights"); list.is(Json::Type::array)) {
        for (size_t item = 0; item < list.items().size(); ++item) {
            if (list.items()[item].is(Json::Type::object)) {
                lights.push_back({"Lights", item, entity_beam(list.items()[item], world)});
            }
        }
    }
    if (glm::vec3 direction; scene.read(node, "Sun", "direction", direction)) {
        lights.push_back(
            {"Sun", 0, {.origin = world[3], .axis = turned(world, direction), .aimed = true}});
    }
    if (uint32_t kind = 0; scene.read(node, "PunctualLight", "kind", kind)) {
        lights.push_back({"PunctualLight", 0, {.origin = world[3]}});
    }
    return lights;
}

const sconce_light_report* report_of(const OpenScene& scene, sconce_node node,
                                     const NodeLight& light) {
    const Point origin = light.beam.origin;
    for (const sconce_light_report& report : scene.showing.lights) {
        const Point place(report.position[0], report.position[1], report.position[2]);
        if (light.component == "Light2D" ? report.id == node.id
                                         : report.id == 0 && glm::distance(place, origin) <=
                                                                 1e-5 * (1 + glm::length(origin))) {
            return &report;
        }
    }
    return nullptr;
}

Occluder occluder_of(const OpenScene& scene, sconce_node node) {
    sconce_list points{};
    uint32_t closed = 1;
    if (!scene.read(node, "LightOccluder2D", "points", points)) {
        return {};
    }
    scene.read(node, "LightOccluder2D", "closed", closed);
    const auto* first = static_cast<const glm::vec2*>(points.items);
    return {{first, first + points.count}, closed != 0};
}

Contour corners_of(const OpenScene& scene, sconce_node node) {
    float box[4];
    if (scene.trees().box(scene.trees().self, node, box) != SCONCE_OK) {
        return {};
    }
    return {{box[0], box[1]}, {box[2], box[1]}, {box[2], box[3]}, {box[0], box[3]}};
}

std::vector<sconce_mesh_slot> slots_of(const OpenScene& scene, sconce_node node) {
    std::vector<sconce_mesh_slot> slots;
    const auto* picking = scene.session().context().find<sconce_picking>();
    for (sconce_mesh_slot slot;
         picking != nullptr &&
         picking->node_slot(picking->self, scene.handle(), node,
                            static_cast<uint32_t>(slots.size()), &slot) == SCONCE_OK;) {
        slots.push_back(slot);
    }
    return slots;
}

std::optional<Bounds> bounds_of(const OpenScene& scene, size_t first, size_t end, bool spatial,
                                size_t meshes_left) {
    std::optional<Bounds> bounds;
    for (const Outline::Row& row : std::span(scene.outline().rows()).subspan(first, end - first)) {
        if (scene.info(row.node).matrix == nullptr) {
            continue;
        }
        if (!spatial) {
            grow_flat(bounds, scene, row);
        } else if (row.has(Role::mesh) && meshes_left == 0) {
            grow(bounds, world_of(scene, row.node)[3]);
        } else if (row.has(Role::mesh)) {
            --meshes_left;
            for (const sconce_mesh_slot& slot : slots_of(scene, row.node)) {
                grow(bounds, {slot.bounds[0], slot.bounds[1], slot.bounds[2]});
                grow(bounds, {slot.bounds[3], slot.bounds[4], slot.bounds[5]});
            }
        }
    }
    return bounds;
}

} // namespace sconce::studio::scene
