/// The components that the loaded plugins offer, and that a node has.
#pragma once

#include "scene/open_scene.hpp"

namespace sconce::studio::scene {

struct ComponentSchema {
    std::string name;
    std::string summary;
    std::vector<sconce_field> fields; ///< Of a list, those of each item.
    const std::byte* defaults = nullptr;
    bool is_list = false;
    size_t max_count = 0;
    std::string key; ///< The field in which a list's items must differ.

    /// The one that overrides and dropped materials are for, or null.
    [[nodiscard]] const sconce_field* material_field() const;
};

/// By name.
std::map<std::string, ComponentSchema> component_schemas(Context context);

struct NodeComponent {
    std::string name;
    bool valid = false;
};

std::vector<NodeComponent> components_of(const OpenScene& scene, sconce_node node);

/// Proposes a material for the node, and returns whether it has a component that takes one. In a
/// list it goes into the slot of that number, or with 0 into each.
bool propose_material(OpenScene& scene, sconce_node node, const Json& material, uint32_t slot);

} // namespace sconce::studio::scene
