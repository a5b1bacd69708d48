/// A node's place: its own fields, a camera's move to the view, and its animations.
#include "inspector/node_editing.hpp"
#include "scene/shapes.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/pose_values.hpp>

#include <fmt/core.h>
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
    if (editing.scene.showing.view.spatial && value.is(Json::Type::array) &&
        value.items().size() == 2) {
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
    if (!editing.scene.showing.view.spatial && !value.is(Json::Type::array)) {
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

void draw_camera_tools(const NodeEditing& editing, const std::string& component,
                       const Json& value) {
    scene::OpenScene& open = editing.scene;
    const bool spatial = component == "Camera3D";
    if (!button("inspector/camera/take-view", "Move to the scene view",
                {.icon = icon::crosshairs,
                 .tip = "Put this camera where the scene view looks from",
                 .enabled = open.showing.view.spatial == spatial,
                 .width = ImGui::GetContentRegionAvail().x})) {
        return;
    }

    const scene::Viewpoint& view = open.showing.view;
    const scene::Point target = view.target();
    const glm::dmat4 parent = scene::world_of(open, open.info(editing.node).parent, spatial);
    const glm::dmat4 to_parent = glm::inverse(parent);
    if (glm::determinant(parent) == 0) {
        return;
    }
    const glm::vec3 eye(to_parent *
                        glm::dvec4(target + (spatial ? view.orbit.radius : 0) * view.back(), 1));
    open.propose(editing.node, "position", vector_value({eye.x, eye.y, eye.z}, 0));

    if (value.find("lookAt", Json::Type::array) != nullptr) {
        open.propose(editing.node, "Camera3D.lookAt",
                     Json::array({tidy(target.x), tidy(target.y), tidy(target.z)}));
    }
    if (spatial) {
        const glm::dmat3 basis(to_parent);
        const glm::quat turn(
            glm::quatLookAt(-glm::normalize(basis * view.back()), basis * view.up()));
        open.propose(editing.node, "rotation", rotation_value({turn.x, turn.y, turn.z, turn.w}));
    }
    open.commit();
}

void draw_animations(const NodeEditing& editing) {
    scene::OpenScene& open = editing.scene;
    if (open.animations(editing.node).empty() ||
        !section("inspector/section/animations", icon::play, "Animations")) {
        return;
    }

    for (const auto& [index, animation] : open.animations(editing.node)) {
        const Field fields[] = {
            {.name = "keys",
             .tip = "Each is [seconds, value]",
             .resets_to = "no animation",
             .title = in_words(animation.at("property").string())},
            {.name = "easing",
             .tip = "Between each two keys",
             .kind = Kind::choice,
             .usual = "linear",
             .choices = {"linear", "step", "easeIn", "easeOut", "easeInOut"}},
            {"loop", "Repeats the stretch from time 0 to the last key", Kind::toggle, false}};
        const std::string scope = fmt::format("animations/{}", index);
        for (const Field& field : fields) {
            if (const auto change = editing.rows(scope).row(field, animation.find(field.name))) {
                const bool whole = !change->value && field.name == "keys";
                open.propose(editing.node, '/' + scope + (whole ? "" : '/' + field.name),
                             change->value);
                open.session().request_frame();
            }
        }
    }
}

} // namespace sconce::studio
