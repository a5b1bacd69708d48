/// What lies under the pointer in the viewport, and what a click or a marquee selects.
#include "scene/viewport.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/picking.h>

#include <glm/geometric.hpp>

namespace sconce::studio::scene {

std::optional<Viewport::Hit> Viewport::mesh_at(Pixel pixel) const {
    const auto* picking = _scene.session().context().find<sconce_picking>();
    const glm::vec3 origin(view.ray(pixel).origin);
    const glm::vec3 direction(view.ray(pixel).direction);
    const sconce_ray ray{.origin = {origin.x, origin.y, origin.z},
                         .direction = {direction.x, direction.y, direction.z},
                         .layers = _screen.layers()};
    sconce_hit hit;
    if (!view.spatial || picking == nullptr ||
        picking->pick_scene(picking->self, _scene.handle(), &ray, &hit) != SCONCE_OK) {
        return std::nullopt;
    }
    return Hit{hit.node, hit.slot, {hit.point[0], hit.point[1], hit.point[2]}};
}

std::vector<sconce_node> Viewport::flat_nodes_in(Pixel corner, Pixel opposite) const {
    const glm::vec3 first(view.ray(corner).origin);
    const glm::vec3 second(view.ray(opposite).origin);
    const float area[] = {std::min(first.x, second.x), std::min(first.y, second.y),
                          std::max(first.x, second.x), std::max(first.y, second.y)};
    std::string bytes;
    if (!view.spatial) {
        _scene.trees().pick(_scene.trees().self, _scene.handle(), area, _screen.layers(),
                            append_to(bytes));
    }
    std::vector<sconce_node> nodes(bytes.size() / sizeof(sconce_node));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(nodes.data()));
    return nodes;
}

std::vector<sconce_node> Viewport::written(const std::vector<sconce_node>& nodes) const {
    const Outline& outline = _scene.outline();
    std::vector<sconce_node> own;
    std::unordered_set<size_t> seen;
    for (const sconce_node node : nodes) {
        if (const size_t row = outline.row_of(node);
            row != Outline::none && seen.insert(outline.written(row)).second) {
            own.push_back(outline[outline.written(row)].node);
        }
    }
    return own;
}

std::vector<sconce_node> Viewport::nodes_at(Pixel pixel) const {
    std::vector<sconce_node> nodes = _markers.at(pixel);
    const std::vector<sconce_node> flat = flat_nodes_in(pixel, pixel);
    nodes.insert(nodes.end(), flat.begin(), flat.end());
    if (const std::optional<Hit> hit = mesh_at(pixel)) {
        nodes.push_back(hit->node);
    }
    return written(nodes);
}

Point Viewport::place_at(Pixel pixel) const {
    const std::optional<Hit> hit = mesh_at(pixel);
    const Point point = hit ? hit->point : view.ground_at(pixel);
    const Stroke stroke{.snaps = snaps != ImGui::GetIO().KeyCtrl};
    return {rounded(view, stroke, point.x), rounded(view, hit ? Stroke() : stroke, point.y),
            rounded(view, stroke, point.z)};
}

void Viewport::click(Pixel pixel) {
    const std::vector<sconce_node> nodes = nodes_at(pixel);
    if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) {
        if (!nodes.empty()) {
            _scene.toggle(nodes.front());
        }
    } else if (nodes.empty()) {
        _scene.select({});
    } else {
        // Another click in the same place goes on to what lies beneath.
        const auto chosen = std::find_if(
            nodes.begin(), nodes.end(), [&](sconce_node node) { return _scene.is_selected(node); });
        const bool again = glm::distance(pixel, _clicked_at) <= px(drag_threshold) &&
                           _scene.selected().size() == 1;
        _scene.select({again && chosen != nodes.end() && chosen + 1 != nodes.end()
                           ? chosen[1]
                           : nodes.front()});
    }
    _clicked_at = pixel;
}

void Viewport::select_within(Pixel corner, Pixel opposite) {
    const bool adds = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
    std::vector<sconce_node> nodes = adds ? _scene.selected() : std::vector<sconce_node>();
    for (const auto& found : {flat_nodes_in(corner, opposite), _markers.within(corner, opposite)}) {
        nodes.insert(nodes.end(), found.begin(), found.end());
    }
    for (const Outline::Row& row : _scene.outline().rows()) {
        if (view.spatial && row.has(Role::mesh) && _scene.info(row.node).matrix != nullptr) {
            const Pixel at = view.project(world_of(_scene, row.node)[3]).value_or(Pixel(NAN));
            if ((at.x - corner.x) * (at.x - opposite.x) <= 0 &&
                (at.y - corner.y) * (at.y - opposite.y) <= 0) {
                nodes.push_back(row.node);
            }
        }
    }
    _scene.select(written(nodes));
}

Viewport::Hit Viewport::surface_at(Pixel pixel) const {
    const std::vector<sconce_node> flat = flat_nodes_in(pixel, pixel);
    return mesh_at(pixel).value_or(Hit{flat.empty() ? sconce_node{} : flat.front()});
}

} // namespace sconce::studio::scene
