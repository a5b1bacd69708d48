/// A node's own fields.
#include "inspector/node_editing.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/pose_values.hpp>

#include <glm/gtc/quaternion.hpp>

namespace sconce::studio {
namespace {

using Kind = Field::Kind;
using Reach = NodeEditing::Reach;

/// Degrees about X, Y and Z, taken in that order.
Json angles_of(const sconce_pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    glm::dvec3 angles = glm::degrees(glm::eulerAngles(glm::normalize(glm::dquat(w, x, y, z))));
    if (std::abs(angles.x) > 179.99 && std::abs(angles.z) > 179.99) {
        angles = {0, std::copysign(180, angles.y) - angles.y, 0};
    }
    angles = glm::round(angles * 100.0) / 100.0;
    return Json::array({tidy(angles.x), tidy(angles.y), tidy(angles.z)});
}

Json rotation_of(const Json& angles) {
    glm::vec3 lanes;
    angles.reals({&lanes.x, 3});
    const glm::quat turn(glm::radians(lanes));
    return rotation_value({turn.x, turn.y, turn.z, turn.w});
}

/// A value that is the usual one is shown as inherited.
std::optional<Change> row(const NodeEditing& editing, const Field& field, const Json& value) {
    return editing.rows("node").row(field, value.dump() != field.usual.dump() ? &value : nullptr);
}

void vector_row(const NodeEditing& editing, Json value, const char* tip, float usual) {
    const std::string name = value.key();
    if (editing.scene.showing.spatial && value.is(Json::Type::array) && value.items().size() == 2) {
        value.items().emplace_back(usual);
    }
    const int lanes = value.is(Json::Type::array) && value.items().size() == 3 ? 3 : 2;
    const Field field{name,  tip,  Kind::vector, Json::array(std::vector<Json>(lanes, usual)),
                      false, lanes};
    if (const auto change = row(editing, field, value)) {
        editing.change(name, *change, Reach::lead);
    }
}

void rotation_row(const NodeEditing& editing, const Json& value, Json& held_angles) {
    if (!editing.scene.showing.spatial && !value.is(Json::Type::array)) {
        if (const auto change =
                row(editing, {"rotation", "Anticlockwise", Kind::angle, 0}, value)) {
            editing.change("rotation", *change, Reach::lead);
        }
        return;
    }

    const bool held = ImGui::IsAnyItemActive() && !held_angles.is(Json::Type::null);
    held_angles = held ? held_angles : Json();
    const Field field{.name = "rotation",
                      .tip = "Degrees about X, then Y, then Z",
                      .kind = Kind::vector,
                      .usual = Json::array({0, 0, 0}),
                      .lanes = 3,
                      .speed = 0.5};
    if (const auto change =
            row(editing, field,
                held ? held_angles : angles_of(editing.scene.info(editing.node).pose))) {
        held_angles = change->value.value_or(Json());
        editing.change("rotation", change->value ? Change{rotation_of(held_angles)} : Change(),
                       Reach::lead);
    }
}

void instance_row(const NodeEditing& editing) {
    Session& session = editing.scene.session();
    const sconce_node_info info = editing.scene.info(editing.node);
    const sconce_node_info child = editing.scene.info(info.first_child);
    const bool brings =
        (info.flags & SCONCE_NODE_INSTANCES) != 0 && (child.flags & SCONCE_NODE_INSTANCED) != 0;
    if (const Asset* source =
            brings ? session.assets().resolve(child.file, editing.scene.path()) : nullptr) {
        row_title("Instance of");
        if (link("inspector/instance", icon::cubes, source->file().name)) {
            session.workspace().open(source->file().path);
        }
    }
}

} // namespace

void draw_transform(const NodeEditing& editing, const Json& own, Json& held_angles) {
    if (!section("inspector/section/node", icon::move, "Transform")) {
        return;
    }

    vector_row(editing, own.at("position"), "In its parent's space", 0);
    rotation_row(editing, own.at("rotation"), held_angles);
    vector_row(editing, own.at("scale"), "A negative one mirrors", 1);
    for (const Field& field :
         {Field{"layers", "What cameras and lights choose it by", Kind::mask, 1},
          Field{"sortY", "Draws what is below it from the top down", Kind::toggle, false}}) {
        if (const auto change = row(editing, field, own.at(field.name))) {
            editing.change(field.name, *change, change->value ? Reach::selection : Reach::lead);
        }
    }
    instance_row(editing);
}

} // namespace sconce::studio
