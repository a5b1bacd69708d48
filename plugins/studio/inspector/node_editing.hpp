/// What the parts of a node's page share: the node as it was last read, and the way to change it.
#pragma once

#include "inspector/material_form.hpp"
#include "scene/components.hpp"

namespace sconce::studio {

class NodeEditing {
public:
    /// Who gets a change.
    enum class Reach : uint8_t { lead, selection };

    NodeEditing(scene::OpenScene& open, sconce_node lead) : scene(open), node(lead) {}

    /// Rows whose probe names start with "inspector/" and `scope`.
    [[nodiscard]] FieldRows rows(std::string_view scope) const;
    /// Previews it while a widget is held, and else writes it. With `Reach::selection` each
    /// selected node that has the property's component gets it.
    void change(const std::string& property, const Change& change, Reach reach) const;
    void change(const std::string& property, const Change& change,
                std::span<const sconce_node> nodes) const;

    scene::OpenScene& scene;
    sconce_node node;
};

/// Keeps the picture from leaping when a field that was automatic is given a value.
Field started(const NodeEditing& editing, std::string_view property, Field field);

/// Materials by the JSON that names them. Make a new one after a reload.
class MaterialCache {
public:
    const Material& get(const NodeEditing& editing, const Json& value);

private:
    std::map<std::string, Material> _materials;
};

/// `own` has the node's fields. `held_angles` keeps a 3D rotation's angles while they are edited,
/// since several triples give one rotation.
void draw_transform(const NodeEditing& editing, const Json& own, Json& held_angles);
/// For a camera: a button that moves it to where the viewport looks from.
void draw_camera_tools(const NodeEditing& editing, const std::string& component, const Json& value);
/// The keyed animations that the file has for the node.
void draw_animations(const NodeEditing& editing);

/// A slot of the node's mesh.
struct Slot {
    uint32_t number = 0;
    std::string name;
    std::string own; ///< The path of the model's material, or empty.
};

std::vector<Slot> read_slots(const NodeEditing& editing, const Json& component);
/// One row for each slot. `list` is the written field, or null.
void draw_slots(const NodeEditing& editing, const std::vector<Slot>& slots, const Json* list);
/// The rows of a material that is written in place, as the value of `property`.
void draw_material_in_place(const NodeEditing& editing, const std::string& property,
                            const Material& material);
/// The `@instance` parameters of the node's materials.
void draw_overrides(const NodeEditing& editing, std::span<const Material* const> materials,
                    const Json& overrides);
void draw_effects(const NodeEditing& editing, MaterialCache& materials, const Json& post);

/// Whether a field is not written, and does nothing for the type of light that `value` is.
bool is_unused(std::string_view component, const Json& value, std::string_view field);
/// What the view has made of a light; `item` counts in a list.
void draw_light_state(const NodeEditing& editing, const std::string& component, size_t item);
/// "Preview in scene view", and whether the view is in HDR.
void draw_environment_state(const NodeEditing& editing, const std::string& component);
void draw_occluder_tools(const NodeEditing& editing);
/// A contour around the node's sprite, or null.
Json outline_of_box(const NodeEditing& editing);

} // namespace sconce::studio
