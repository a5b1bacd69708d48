#include "properties.hpp"

#include "animations.hpp"
#include "component_reader.hpp"
#include "field_values.hpp"
#include "node_fields.hpp"
#include "overrides.hpp"
#include "playback.hpp"
#include "post_process.hpp"
#include "property_path.hpp"
#include "scene_writer.hpp"
#include "track_values.hpp"

#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

/// Gives the value its name, for messages and for saving.
Json parse_value(const Node& node, std::string_view name, std::string_view json) {
    return Json::object().set(name, Json::parse(json, {.node = node.path}, "SCN002"));
}

/// Runs `change` on the authored values, and then brings the rest into step.
template <class Change>
void edit(Node& node, std::string_view path, Change&& change) {
    lift_animation(node);
    try {
        change();
    } catch (...) {
        rebind(node);
        throw;
    }
    drop_tweens(node, path);
    rebind(node);
    node.scene->note_edit(node);
}

std::string override_path(std::string_view name) {
    return fmt::format("{}.{}", override_component, name);
}

void remove_component(Node& node, std::string_view name) {
    if (std::erase_if(node.components, [&](const Component& each) { return each.name == name; })) {
        node.scene->draw_list.invalidate();
    }
}

void set_node_field(Node& node, std::string_view name, std::string_view json) {
    const bool was_shown = node.shown();
    read_node_field(node, parse_value(node, name, json));

    if (node.shown() != was_shown || name == "sortY") {
        node.scene->draw_list.invalidate();
    }
    node.scene->draw_list.touch(node);
}

/// The draw list points at the data, so the new values move into the old storage.
void replace_in_place(Component& component, Component changed) {
    std::copy(changed.data.begin(), changed.data.end(), component.data.begin());
    changed.data.swap(component.data);
    changed.instance = component.instance;
    component = std::move(changed);
}

void set_component(Node& node, std::string_view name, std::string_view json) {
    const Json value = parse_value(node, name, json);
    const bool removes = value.is(Json::Type::null);
    const Component* old = find_component(node, name);

    if (name == override_component) {
        read_overrides(node, removes ? Json::object() : value, Occasion::call);
    } else if (name == post_component && removes) {
        node.post.reset();
    } else if (name == post_component) {
        node.post = read_post_process(node, value, json, Occasion::call);
    } else if (!removes) {
        Component component =
            ComponentReader(node, json, Occasion::call).read(require_type(node, name), value);
        if (old != nullptr && old->items) {
            replace_in_place(node.components[old - node.components.data()], std::move(component));
            node.scene->draw_list.touch(node);
            return;
        }
        (old != nullptr ? node.components[old - node.components.data()]
                        : node.components.emplace_back()) = std::move(component);
        node.scene->draw_list.invalidate();
        return;
    } else if (old == nullptr) {
        require_type(node, name);
    }

    // For the module's own two, this is what a file had that could not be read.
    remove_component(node, name);
}

bool has_target(const Component& component) {
    return std::any_of(component.settings.begin(), component.settings.end(),
                       [](const Setting& setting) { return setting.target != nullptr; });
}

void set_field(Node& node, FieldPath path, std::string_view json) {
    Component& component = node.components[path.component];
    Component changed =
        ComponentReader(node, json, Occasion::call)
            .with_field(component, *path.field, parse_value(node, path.field->name, json));

    DrawList& list = node.scene->draw_list;
    if (changed.usable() != component.usable() || has_target(changed) || has_target(component) ||
        path.field->type == SCONCE_FIELD_PART || path.field->type == SCONCE_FIELD_NAME_LIST) {
        list.invalidate();
    } else if (changed.order() != component.order()) {
        list.reorder();
    }
    list.touch(node);
    replace_in_place(component, std::move(changed));
}

void set_written_override(Node& node, std::string_view name, std::string_view json) {
    const Json value = parse_value(node, name, json);
    const Entry* entry = find_entry(node.overrides, name);
    if (entry != nullptr && entry->active()) {
        try {
            change_override(node, name, read_value(value, entry->type));
        } catch (Error& error) {
            error.problem().code = "SCN013";
            throw;
        }
    } else {
        add_override(node, entry_from(value, Occasion::call));
        remove_component(node, override_component);
    }
}

void set_effect_value(Node& node, EffectPath path, std::string_view json) {
    Effect& effect = node.effects()[path.effect];
    Entries entries = effect.values;
    put_entry(entries, entry_from(parse_value(node, path.parameter, json), Occasion::call));
    settle(node, entries, effect_recipient(node, effect), Occasion::call);
    effect.values = std::move(entries);
}

std::string field_text(const Node& node, FieldPath path) {
    const Component& component = node.components[path.component];
    for (const Setting& setting : component.settings) {
        if (setting.field == path.field) {
            return setting.written.text;
        }
    }
    return field_value(component, *path.field).dump();
}

std::string whole_text(const Node& node, std::string_view name) {
    if (const Component* component = find_component(node, name)) {
        return component_text(*component);
    }
    if (name == override_component) {
        return node.has_overrides() ? entries_text(node.overrides) : "null";
    }
    if (name == post_component) {
        return node.post ? post_process_text(*node.post, nullptr) : "null";
    }
    require_type(node, name);
    return "null";
}

[[noreturn]] void refuse_value(const Node& node, std::string message) {
    fail({.code = "SCN013", .message = std::move(message), .origin = node.scene->origin_of(node)});
}

/// Asks the materials only where the node has no active entry, so that one allocates nothing.
sconce_value node_value(Node& node, std::string_view name) {
    const Entry* entry = find_entry(node.overrides, name);
    return entry != nullptr && entry->active()
               ? *entry->value_as(entry->type)
               : effective_value(node, node.overrides, override_recipient(node), name);
}

bool has_tween(const Node& node) {
    return !node.tracks().empty() && node.tracks().back().is_tween();
}

} // namespace

void set_property(Node& node, std::string_view path, std::string_view json) {
    edit(node, path, [&] {
        const auto [component, rest] = split_path(path);
        if (is_node_field(path)) {
            set_node_field(node, path, json);
        } else if (!rest) {
            set_component(node, path, json);
        } else if (component == override_component) {
            set_written_override(node, *rest, json);
        } else if (component == post_component) {
            set_effect_value(node, find_effect(node, *rest), json);
        } else {
            set_field(node, require_field(node, path), json);
        }
    });
}

std::string get_property(Node& node, std::string_view path) {
    if (const Track* track = ruling_track(node, path); track != nullptr && !track->of_parameter()) {
        return track_value(node, *track, track->at(node.scene->time)).dump();
    }
    if (is_node_field(path)) {
        return node_field_text(node, path);
    }

    const auto [component, rest] = split_path(path);
    if (!rest) {
        return whole_text(node, path);
    }
    if (component == override_component) {
        return entry_text(node, node.overrides, override_recipient(node), *rest);
    }
    if (component == post_component) {
        const EffectPath found = find_effect(node, *rest);
        Effect& effect = node.effects()[found.effect];
        return entry_text(node, effect.values, effect_recipient(node, effect), found.parameter);
    }
    return field_text(node, require_field(node, path));
}

void stop_property(Node& node, std::string_view path) {
    const Track* track = ruling_track(node, path);
    if (track == nullptr) {
        require_animatable(node, path);
        return;
    }

    if (track->is_tween()) {
        const Lanes lanes = track->at(node.scene->time);
        const Json value = track->of_parameter() ? write_value(value_of(lanes, track->type))
                                                 : track_value(node, *track, lanes);
        try {
            set_property(node, path, value.dump());
        } catch (const Error&) {
            // The tween stands at a value that cannot be kept, so the authored one returns.
        }
    }

    lift_animation(node);
    drop_tracks(node, path);
    rebind(node);
    node.scene->note_edit(node);
}

void move_node(Node& node, const sconce_pose& pose) {
    if (!node.faults.empty()) {
        node.scene->draw_list.invalidate();
    }
    set_pose(node, pose);

    if (node.motion) {
        for (const std::string_view name : {"position", "rotation", "scale"}) {
            drop_tweens(node, name);
        }
        play(node);
    }
    node.scene->draw_list.touch(node);
    node.scene->note_edit(node);
}

void set_node_value(Node& node, std::string_view name, const sconce_value& value) {
    const Entry* entry = find_entry(node.overrides, name);
    const bool active = entry != nullptr && entry->active();
    const uint32_t type = active ? entry->type : override_recipient(node).require(node, name).type;
    if (const std::string fault = value_fault(value, type); !fault.empty()) {
        refuse_value(node, fmt::format("the value for '{}' {}", name, fault));
    }

    if (active && !(entry->animated && has_tween(node))) {
        change_override(node, name, value);
        node.scene->note_edit(node);
        return;
    }
    edit(node, override_path(name), [&] {
        if (!change_override(node, name, value)) {
            add_override(node, {.name = std::string(name), .value = value});
            remove_component(node, override_component);
        }
    });
}

void set_node_lane(Node& node, std::string_view name, uint32_t lane, float value) {
    sconce_value whole = node_value(node, name);
    if (value_lanes(whole.type) < 2 || lane >= value_lanes(whole.type)) {
        refuse_value(node, fmt::format("'{}' is of the type '{}', which has no lane {}", name,
                                       value_type_names[whole.type], lane));
    }
    whole.lanes[lane] = value;
    set_node_value(node, name, whole);
}

sconce_value get_node_value(Node& node, std::string_view name, uint32_t type) {
    const sconce_value value = node_value(node, name);
    if (value.type != type) {
        refuse_value(node, fmt::format("'{}' {}", name, value_fault(value, type)));
    }
    return value;
}

bool reset_node_value(Node& node, std::string_view name) {
    if (find_entry(node.overrides, name) == nullptr) {
        return false;
    }

    bool had_entry = false;
    edit(node, override_path(name), [&] { had_entry = reset_override(node, name); });
    return had_entry;
}

} // namespace sconce::scene
