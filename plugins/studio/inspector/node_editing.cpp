#include "inspector/node_editing.hpp"

#include "ui/theme.hpp"

#include <fmt/core.h>

namespace sconce::studio {

FieldRows NodeEditing::rows(std::string_view scope) const {
    return {scene.session(), fmt::format("inspector/{}", scope), scene.info(node).file};
}

void NodeEditing::change(const std::string& property, const Change& change, Reach reach) const {
    const std::string component = property.substr(0, property.find('.'));
    std::vector<sconce_node> nodes{node};
    for (const sconce_node other :
         reach == Reach::selection ? scene.selected() : std::span<const sconce_node>()) {
        if (other.id != node.id && !scene.get(other, component).is(Json::Type::null)) {
            nodes.push_back(other);
        }
    }
    this->change(property, change, nodes);
}

void NodeEditing::change(const std::string& property, const Change& change,
                         std::span<const sconce_node> nodes) const {
    const size_t stop = property.find('.');
    const std::string component = property.substr(0, stop);
    const bool held = ImGui::IsAnyItemActive();
    for (const sconce_node each : nodes) {
        if (change.value) {
            // A drag stops at the last valid value. One that is typed is refused for all to see.
            if (!held ||
                (!scene.preview(each, property, *change.value) && !ImGui::IsMouseDown(0))) {
                scene.propose(each, property, change.value);
            }
            continue;
        }

        const Json whole = scene.get(each, component);
        if (stop == std::string::npos) {
            scene.propose(each, property, std::nullopt);
        } else if (member(whole, property.substr(stop + 1)) != nullptr) {
            const bool last = component == "MaterialOverride" && whole.members().size() == 1;
            scene.propose(each, last ? component : property, std::nullopt);
        }
    }
    if (!held) {
        scene.commit();
    }
}

Field started(const NodeEditing& editing, std::string_view property, Field field) {
    const sconce_scene_trees& trees = editing.scene.trees();
    if (float box[4];
        property == "Sprite.size" && trees.box(trees.self, editing.node, box) == SCONCE_OK) {
        field.start = Json::array({box[2] - box[0], box[3] - box[1]});
    } else if (field.name == "resolution" && field.lanes == 2) {
        field.start = Json::array({640, 360});
    } else if (property == "Camera2D.height" || property == "Camera3D.orthographicHeight" ||
               property == "Flipbook.fps") {
        field.start = 12;
    }
    return field;
}

} // namespace sconce::studio
