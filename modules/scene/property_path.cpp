#include "property_path.hpp"

#include "node_fields.hpp"
#include "overrides.hpp"
#include "post_process.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::scene {

SplitPath split_path(std::string_view path) {
    const size_t stop = path.find('.');
    if (stop == std::string_view::npos) {
        return {path, std::nullopt};
    }
    return {path.substr(0, stop), path.substr(stop + 1)};
}

const Component* find_component(const Node& node, std::string_view name) {
    const auto found = std::find_if(node.components.begin(), node.components.end(),
                                    [&](const Component& each) { return each.name == name; });
    return found != node.components.end() ? &*found : nullptr;
}

std::vector<std::string_view> component_names(const Catalog& catalog) {
    std::vector<std::string_view> names = catalog.names();
    names.insert(names.end(), {override_component, post_component});
    return names;
}

const ComponentType& require_type(const Node& node, std::string_view name) {
    const ComponentType* type = node.scene->catalog().find(name);
    if (type == nullptr) {
        std::vector<std::string_view> names = component_names(node.scene->catalog());
        names.insert(names.begin(), std::begin(node_fields), std::end(node_fields));
        refuse_path(node,
                    fmt::format("'{}' is neither a property of nodes nor a loaded component", name),
                    suggest_name(name, names));
    }
    return *type;
}

FieldPath require_field(const Node& node, std::string_view path) {
    const auto [name, rest] = split_path(path);
    const std::string_view field_name = rest.value_or("");
    if (is_node_field(name)) {
        refuse_path(node, fmt::format("'{}' has no fields", name), "Set or get it as a whole.");
    }
    if (name == override_component) {
        refuse_path(node, fmt::format("'{}' is not the name of a parameter", field_name),
                    "Write MaterialOverride.<Parameter>, for the whole value.");
    }

    const Component* component = find_component(node, name);
    if (component == nullptr || component->type == nullptr) {
        require_type(node, name);
        refuse_path(node, fmt::format("the node has no {} whose fields can be reached", name),
                    fmt::format("Add it first, by setting '{}' to an object.", name));
    }

    const Field* field = component->type->find(field_name);
    if (field == nullptr) {
        refuse_path(node, fmt::format("{} has no field '{}'", name, field_name),
                    suggest_name(field_name, component->type->field_names));
    }
    return {static_cast<size_t>(component - node.components.data()), field};
}

void refuse_path(const Node& node, std::string message, std::string fix) {
    fail({.code = "SCN006",
          .message = std::move(message),
          .fix = std::move(fix),
          .origin = node.scene->origin_of(node),
          .status = SCONCE_NOT_FOUND});
}

} // namespace sconce::scene
