#include "scene/components.hpp"

#include "scene/shapes.hpp"

#include <sconce/component_lists.h>

#include <cstring>

namespace sconce::studio::scene {
namespace {

void take_fields(const sconce_component& table, ComponentSchema& schema) {
    schema.defaults = static_cast<const std::byte*>(table.defaults);
    schema.fields.clear();
    for (size_t index = 0; table.fields != nullptr && index < table.field_count; ++index) {
        sconce_field field;
        std::memcpy(static_cast<void*>(&field),
                    reinterpret_cast<const std::byte*>(table.fields) + index * table.field_stride,
                    std::min<size_t>(table.field_stride, sizeof field));
        if (field.name != nullptr && field.offset < table.data_size) {
            schema.fields.push_back(field);
        }
    }
}

} // namespace

const sconce_field* ComponentSchema::material_field() const {
    const auto found = std::find_if(fields.begin(), fields.end(), [](const sconce_field& field) {
        return field.type == SCONCE_FIELD_MATERIAL || field.type == SCONCE_FIELD_MATERIAL_LIST;
    });
    return found != fields.end() ? &*found : nullptr;
}

std::map<std::string, ComponentSchema> component_schemas(Context context) {
    std::map<std::string, ComponentSchema> schemas;
    context.each<sconce_component>([&](const sconce_component& table) {
        if (table.name != nullptr && table.defaults != nullptr) {
            take_fields(table, schemas[table.name] = {
                                   table.name, table.summary != nullptr ? table.summary : ""});
        }
    });
    context.each<sconce_component_list>([&](const sconce_component_list& list) {
        if (list.component != nullptr && list.item != nullptr && schemas.contains(list.component)) {
            ComponentSchema& schema = schemas[list.component];
            take_fields(*list.item, schema);
            schema.is_list = true;
            schema.max_count = list.max_count;
            schema.key = list.key != nullptr ? list.key : "";
        }
    });
    return schemas;
}

std::vector<NodeComponent> components_of(const OpenScene& scene, sconce_node node) {
    std::vector<NodeComponent> components;
    const sconce_scene_trees& trees = scene.trees();
    const char* name = nullptr;
    for (uint32_t index = 0, valid = 0;
         trees.component(trees.self, node, index, &name, &valid) == SCONCE_OK; ++index) {
        components.push_back({name, valid != 0});
    }
    return components;
}

bool propose_material(OpenScene& scene, sconce_node node, const Json& material, uint32_t slot) {
    const auto schemas = component_schemas(scene.session().context());
    for (const NodeComponent& component : components_of(scene, node)) {
        const auto schema = schemas.find(component.name);
        const sconce_field* field =
            schema != schemas.end() ? schema->second.material_field() : nullptr;
        if (field == nullptr) {
            continue;
        }

        const std::string property = component.name + '.' + field->name;
        if (field->type == SCONCE_FIELD_MATERIAL) {
            scene.propose(node, property, material);
            return true;
        }

        Json list = scene.get(node, property);
        std::vector<Json> items = list.is(Json::Type::array) ? list.items() : std::vector<Json>();
        std::vector<uint32_t> numbers{std::max(slot, 1U)};
        for (const sconce_mesh_slot& each :
             slot == 0 ? slots_of(scene, node) : std::vector<sconce_mesh_slot>()) {
            numbers.push_back(each.number);
        }
        for (const uint32_t number : numbers) {
            items.resize(std::max<size_t>(items.size(), number));
            items[number - 1] = material;
        }
        while (!items.empty() && items.back().is(Json::Type::null)) {
            items.pop_back();
        }
        scene.propose(node, property,
                      items.empty() ? std::nullopt : std::optional(Json::array(items)));
        return true;
    }
    return false;
}

} // namespace sconce::studio::scene
