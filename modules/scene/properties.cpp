#include "properties.hpp"

#include "component_reader.hpp"
#include "field_values.hpp"
#include "node_fields.hpp"
#include "scene_writer.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

[[noreturn]] void refuse_path(const Node& node, std::string message, std::string fix) {
    fail({.code = "SCN006",
          .message = std::move(message),
          .fix = std::move(fix),
          .origin = node.scene->origin_of(node),
          .status = SCONCE_NOT_FOUND});
}

/// Gives the value its name, for messages and for saving.
Json parse_value(const Node& node, std::string_view name, std::string_view json) {
    return Json::object().set(name, Json::parse(json, {.node = node.path}, "SCN002"));
}

Component* find_component(Node& node, std::string_view name) {
    const auto found = std::find_if(node.components.begin(), node.components.end(),
                                    [&](const Component& each) { return each.name == name; });
    return found != node.components.end() ? &*found : nullptr;
}

const ComponentType& require_type(const Node& node, const Catalog& catalog, std::string_view name) {
    const ComponentType* type = catalog.find(name);
    if (type == nullptr) {
        std::vector<std::string_view> names = catalog.names();
        names.insert(names.begin(), std::begin(node_fields), std::end(node_fields));
        refuse_path(node,
                    fmt::format("'{}' is neither a property of nodes nor a loaded component", name),
                    suggest_name(name, names));
    }
    return *type;
}

struct FieldPath {
    Component& component;
    const Field& field;
};

FieldPath require_field(Node& node, const Catalog& catalog, std::string_view path) {
    const std::string_view name = path.substr(0, path.find('.'));
    const std::string_view field_name = path.substr(name.size() + 1);
    if (is_node_field(name)) {
        refuse_path(node, fmt::format("'{}' has no fields", name), "Set or get it as a whole.");
    }

    Component* component = find_component(node, name);
    if (component == nullptr || component->type == nullptr) {
        require_type(node, catalog, name);
        refuse_path(node, fmt::format("the node has no {} whose fields can be reached", name),
                    fmt::format("Add it first, by setting '{}' to an object.", name));
    }

    const Field* field = component->type->find(field_name);
    if (field == nullptr) {
        refuse_path(node, fmt::format("{} has no field '{}'", name, field_name),
                    suggest_name(field_name, component->type->field_names));
    }
    return {*component, *field};
}

void set_node_field(Node& node, std::string_view name, std::string_view json) {
    const bool was_shown = node.shown();
    read_node_field(node, parse_value(node, name, json));

    if (node.shown() != was_shown || name == "sortY") {
        node.scene->draw_list.invalidate();
    }
    node.scene->draw_list.touch(node);
}

void set_component(Node& node, const Catalog& catalog, std::string_view name,
                   std::string_view json) {
    const Json value = parse_value(node, name, json);
    Component* old = find_component(node, name);

    if (value.is(Json::Type::null) && old != nullptr) {
        node.components.erase(node.components.begin() + (old - node.components.data()));
    } else if (value.is(Json::Type::null)) {
        require_type(node, catalog, name);
    } else {
        Component component = ComponentReader(node, json, ComponentReader::Source::call)
                                  .read(require_type(node, catalog, name), value);
        (old != nullptr ? *old : node.components.emplace_back()) = std::move(component);
    }
    node.scene->draw_list.invalidate();
}

bool has_target(const Component& component) {
    return std::any_of(component.settings.begin(), component.settings.end(),
                       [](const Setting& setting) { return setting.target != nullptr; });
}

void set_field(Node& node, FieldPath path, std::string_view json) {
    Component& component = path.component;
    Component changed =
        ComponentReader(node, json, ComponentReader::Source::call)
            .with_field(component, path.field, parse_value(node, path.field.name, json));

    DrawList& list = node.scene->draw_list;
    if (changed.usable() != component.usable() || has_target(changed) || has_target(component)) {
        list.invalidate();
    } else if (changed.order() != component.order()) {
        list.reorder();
    }
    list.touch(node);

    // The draw list points at the data, so the new values move into the old storage.
    std::copy(changed.data.begin(), changed.data.end(), component.data.begin());
    changed.data.swap(component.data);
    component = std::move(changed);
}

std::string field_text(FieldPath path) {
    for (const Setting& setting : path.component.settings) {
        if (setting.field == &path.field) {
            return setting.written.text;
        }
    }
    return field_value(path.component, path.field).dump();
}

} // namespace

void set_property(Node& node, const Catalog& catalog, std::string_view path,
                  std::string_view json) {
    if (is_node_field(path)) {
        set_node_field(node, path, json);
    } else if (path.find('.') == std::string_view::npos) {
        set_component(node, catalog, path, json);
    } else {
        set_field(node, require_field(node, catalog, path), json);
    }
}

std::string get_property(Node& node, const Catalog& catalog, std::string_view path) {
    if (is_node_field(path)) {
        return node_field_text(node, path);
    }
    if (path.find('.') != std::string_view::npos) {
        return field_text(require_field(node, catalog, path));
    }
    if (const Component* component = find_component(node, path)) {
        return component_text(*component);
    }

    require_type(node, catalog, path);
    return "null";
}

} // namespace sconce::scene
