/// A node's slots, overrides and effects.
#include "inspector/node_editing.hpp"
#include "inspector/schemas.hpp"
#include "scene/shapes.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <set>

namespace sconce::studio {
namespace {

using Reach = NodeEditing::Reach;

/// The selected nodes whose materials take the parameter.
std::vector<sconce_node> takers_of(const NodeEditing& editing, const std::string& property) {
    std::vector<sconce_node> nodes{editing.node};
    for (const sconce_node node : editing.scene.selected()) {
        if (node.id != editing.node.id && !editing.scene.get(node, property).is(Json::Type::null)) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

/// Returns whether it has changed `effect`.
bool draw_effect(const FieldRows& rows, const Material& material, Json& effect) {
    bool changed = false;
    const Json* values = member(effect, "parameters");
    Json next = values != nullptr ? *values : Json::object();
    for (const ShaderParameter& parameter :
         material.shader ? material.shader->parameters : std::span<const ShaderParameter>()) {
        const Json* written = member(values, parameter.name);
        if (parameter.type == ParameterType::texture) {
            continue;
        }
        if (const auto change = rows.row(material.inherited(parameter),
                                         written != nullptr ? &untyped(*written) : nullptr)) {
            apply(*change, next, parameter.name);
            changed = true;
        }
    }
    if (changed) {
        apply({next.members().empty() ? std::nullopt : std::optional(next)}, effect, "parameters");
    }
    return changed;
}

} // namespace

const Material& MaterialCache::get(const NodeEditing& editing, const Json& value) {
    Session& session = editing.scene.session();
    const std::string holder = editing.scene.info(editing.node).file;
    const std::string key = holder + value.dump();
    const auto found = _materials.find(key);
    return found != _materials.end() ? found->second
                                     : _materials[key] = Material::read(session, value, holder);
}

std::vector<Slot> read_slots(const NodeEditing& editing, const Json& component) {
    const Json* mesh = member(component, "mesh");
    const Asset* source = editing.scene.session().assets().resolve(
        mesh != nullptr ? reference_in(*mesh) : "", editing.scene.info(editing.node).file);
    std::vector<Slot> slots;
    for (const sconce_mesh_slot& slot : scene::slots_of(editing.scene, editing.node)) {
        const std::string name = slot.name != nullptr ? slot.name : "";
        const std::string own =
            source != nullptr && slot.material_name != nullptr
                ? fmt::format("{}#material/{}", source->file().path, slot.material_name)
                : "";
        slots.push_back(
            {slot.number, name, editing.scene.session().assets().find(own) != nullptr ? own : ""});
    }
    return slots;
}

void draw_slots(const NodeEditing& editing, const std::vector<Slot>& slots, const Json* list) {
    const FieldRows rows = editing.rows("slot");
    for (const Slot& slot : slots) {
        const bool listed = list != nullptr && list->is(Json::Type::array) &&
                            slot.number <= list->items().size() &&
                            !list->items()[slot.number - 1].is(Json::Type::null);
        const Field field{.name = std::to_string(slot.number),
                          .tip = fmt::format("The material of slot {}", slot.number),
                          .kind = Field::Kind::asset,
                          .usual = slot.own.empty() ? Json()
                                                    : Json(reference_to(slot.own, rows.holder())),
                          .optional = true,
                          .choices = {"material", "shader"},
                          .none = "The mesh's own",
                          .resets_to = "the mesh's own",
                          .title = fmt::format("Slot {}  {}", slot.number, slot.name)};
        if (const auto change = rows.row(field, listed ? &list->items()[slot.number - 1] : nullptr);
            change && (listed || !change->value.value_or(Json()).is(Json::Type::null))) {
            scene::propose_material(editing.scene, editing.node, change->value.value_or(Json()),
                                    slot.number);
            editing.scene.commit();
        }
    }
}

void draw_material_in_place(const NodeEditing& editing, const std::string& property,
                            const Material& material) {
    ImGui::Indent(px(8));
    if (const auto made = material_rows(editing.rows(property), material)) {
        Json next = material.json;
        made->apply_to(next);
        editing.change(property, {next}, Reach::lead);
    }
    ImGui::Unindent(px(8));
}

void draw_overrides(const NodeEditing& editing, std::span<const Material* const> materials,
                    const Json& overrides) {
    std::vector<Field> fields;
    std::set<std::string> names;
    for (const Material* material : materials) {
        for (const ShaderParameter& parameter :
             material->shader ? material->shader->parameters : std::span<const ShaderParameter>()) {
            if (parameter.instance && names.insert(parameter.name).second) {
                fields.push_back(material->inherited(parameter));
                fields.back().tip =
                    fmt::format("This node's own {}. Until it is set, it follows the material.",
                                parameter.name);
            }
        }
    }
    for (const Json& value : members_of(&overrides)) {
        if (!names.contains(value.key())) {
            fields.push_back({.name = value.key(),
                              .tip = "No material of the node takes this now, so it does nothing",
                              .title = value.key() + " (inactive)"});
        }
    }
    if (fields.empty() ||
        !section("inspector/section/MaterialOverride", icon::material, "Material overrides")) {
        return;
    }

    const FieldRows rows = editing.rows("MaterialOverride");
    for (const Field& field : fields) {
        const Json* written = member(overrides, field.name);
        if (const auto change =
                rows.row(field, written != nullptr ? &untyped(*written) : nullptr)) {
            const std::string property = "MaterialOverride." + field.name;
            editing.change(property, *change, takers_of(editing, property));
        }
    }
}

void draw_effects(const NodeEditing& editing, MaterialCache& materials, const Json& post) {
    const std::span<const Json> effects = items_in(post, "effects");
    std::vector<Json> next(effects.begin(), effects.end());
    Field chooser{.name = "effect",
                  .tip = "A shader or a material of the post domain",
                  .kind = Field::Kind::asset,
                  .choices = {"material", "shader"}};
    bool changed = false;

    for (size_t index = 0; index < effects.size() && !changed; ++index) {
        const FieldRows rows = editing.rows(fmt::format("PostProcess/{}", index));
        const Json* effect = member(effects[index], "effect");
        const Json none;
        chooser.title = fmt::format("Effect {}", index + 1);
        chooser.resets_to = "no effect";
        if (const auto change = rows.row(chooser, effect != nullptr ? effect : &none)) {
            changed = true;
            if (change->value) {
                next[index] = Json::object({{"effect", *change->value}});
            } else {
                next.erase(next.begin() + static_cast<ptrdiff_t>(index));
            }
        } else if (effect != nullptr) {
            ImGui::Indent(px(8));
            changed = draw_effect(rows, materials.get(editing, *effect), next[index]);
            ImGui::Unindent(px(8));
        }
    }

    chooser.title = "Add an effect";
    chooser.none = "Choose";
    if (const auto change = editing.rows("PostProcess").row(chooser, nullptr);
        change && change->value) {
        next.push_back(Json::object({{"effect", *change->value}}));
        changed = true;
    }
    if (changed) {
        Json whole = post;
        apply({Json::array(std::move(next))}, whole, "effects");
        editing.change("PostProcess", {whole}, Reach::lead);
    }
}

} // namespace sconce::studio
