#include "playback.hpp"

#include "component_reader.hpp"
#include "field_values.hpp"
#include "node_fields.hpp"
#include "overrides.hpp"
#include "poses.hpp"
#include "post_process.hpp"
#include "property_path.hpp"
#include "track_values.hpp"

#include <fmt/core.h>

namespace sconce::scene {
namespace {

using Kind = Track::Kind;

Origin origin_of(const Node& node, const Track& track) {
    const Origin written = track.written ? track.written->origin() : Origin{};
    return written.file.empty() ? node.scene->origin_of(node) : written;
}

void tell_once(const Node& node, Track& track, Problem problem) {
    if (!std::exchange(track.told, true)) {
        complain(node, std::move(problem), origin_of(node, track), Occasion::later);
    }
}

void forget_animated(Entries& entries) {
    for (Entry& entry : entries) {
        entry.animated.reset();
    }
    std::erase_if(entries, [](const Entry& entry) { return !entry.authored(); });
}

void bind_to_entry(Node& node, Track& track) {
    track.entry = Track::unbound;
    const Recipient recipient = recipient_of(node, track);
    if (recipient.judge(track.parameter()) != Entry::Fault::none) {
        return;
    }

    const uint32_t type = recipient.find(track.parameter())->type;
    if (track.type == no_type) {
        try {
            read_key_values(node, track, type);
        } catch (Error& error) {
            error.problem().code = "SCN017";
            tell_once(node, track, error.problem());
        }
    }
    if (track.type != type) {
        return;
    }

    Entries& entries = entries_of(node, track);
    Entry* entry = find_entry(entries, track.parameter());
    if (entry == nullptr) {
        entry = &entries.emplace_back(Entry{.name = std::string(track.parameter())});
    }
    entry->animated = value_of(track.at(node.scene->time), type);
    track.entry = static_cast<size_t>(entry - entries.data());
}

/// Returns false where the track leads nowhere any more.
bool bind(Node& node, Track& track) {
    try {
        aim(node, track);
    } catch (const Error&) {
        return false;
    }

    if (track.of_parameter()) {
        bind_to_entry(node, track);
    } else if (track.kind == Kind::field) {
        node.components[track.holder].animated |= track.field->bit;
        return animated_type(*track.field) == track.type;
    }
    return true;
}

void play_pose(sconce_pose& pose, const Track& track, const Lanes& lanes) {
    if (track.kind == Kind::rotation) {
        const Quaternion turn = track.type == SCONCE_VALUE_FLOAT ? about_z(lanes[0]) : lanes;
        std::copy(turn.begin(), turn.end(), pose.rotation);
    } else {
        std::copy_n(lanes.begin(), 3, track.kind == Kind::position ? pose.position : pose.scale);
    }
}

void play_parameter(Node& node, const Track& track, const Lanes& lanes) {
    Entry& entry = entries_of(node, track)[track.entry];
    entry.animated = value_of(lanes, track.type);
    if (track.kind == Kind::node_value && entry.active()) {
        repack_override(node, entry);
    }
}

/// Leaves the track's component out for as long as its type refuses its values.
void check_component(Node& node, Track& track) {
    Component& component = node.components[track.holder];
    const auto check = component.type->check;
    const char* field = nullptr;
    const bool refused =
        check != nullptr && component.usable() && check(component.data.data(), &field) != nullptr;

    if (std::exchange(component.refused, refused) != refused) {
        node.scene->draw_list.reorder();
    }
    if (!refused || std::exchange(component.told, true)) {
        return;
    }
    if (const auto complaint = judge(component)) {
        tell_once(node, track,
                  {.code = "SCN018",
                   .message = fmt::format("{} is left out while it is animated to a bad value: {}",
                                          component.name, complaint->message)});
    }
}

} // namespace

void aim(const Node& node, Track& track) {
    const auto [component, rest] = split_path(track.property);
    if (track.property == "position") {
        track.kind = Kind::position;
    } else if (track.property == "rotation") {
        track.kind = Kind::rotation;
    } else if (track.property == "scale") {
        track.kind = Kind::scale;
    } else if (!rest) {
        refuse_path(node, fmt::format("'{}' cannot be animated", track.property),
                    "Write position, rotation, scale or Component.field.");
    } else if (component == override_component &&
               (rest->find('.') == std::string_view::npos ||
                override_recipient(node).find(*rest) != nullptr)) {
        // A dot is taken for a mistaken lane, unless a graph has a parameter of that name.
        track.kind = Kind::node_value;
    } else if (component == post_component) {
        track.kind = Kind::effect_value;
        track.holder = find_effect(node, *rest).effect;
    } else {
        const FieldPath path = require_field(node, track.property);
        if (animated_type(*path.field) == no_type) {
            refuse_path(node, fmt::format("'{}' cannot be animated", track.property),
                        "Animate a number, a vector, a colour, a bool, a choice or a mask.");
        }
        track.kind = Kind::field;
        track.holder = path.component;
        track.field = path.field;
    }
}

Recipient recipient_of(const Node& node, const Track& track) {
    return track.kind == Kind::node_value ? override_recipient(node)
                                          : effect_recipient(node, node.effects()[track.holder]);
}

Entries& entries_of(Node& node, const Track& track) {
    return track.kind == Kind::node_value ? node.overrides : node.effects()[track.holder].values;
}

void lift_animation(Node& node) {
    for (const Track& track : node.tracks()) {
        if (track.kind != Kind::field) {
            continue;
        }

        Component& component = node.components[track.holder];
        if (std::exchange(component.refused, false) || track.field == component.type->order) {
            node.scene->draw_list.reorder();
        }
        component.animated = 0;
        restore_field(component, *track.field);
    }
}

void rebind(Node& node) {
    Scene& scene = *node.scene;
    if (node.motion) {
        forget_animated(node.overrides);
        for (Effect& effect : node.effects()) {
            forget_animated(effect.values);
        }

        std::vector<Track> bound;
        for (Track& track : node.motion->tracks) {
            if (bind(node, track)) {
                bound.push_back(std::move(track));
            }
        }
        node.motion->tracks = std::move(bound);
        scene.draw_list.touch(node);
    }

    settle_overrides(node, Occasion::later);
    settle_effects(node, Occasion::later);

    if (node.tracks().empty()) {
        node.motion = nullptr;
        scene.animated.erase(node.handle.id);
    } else {
        scene.animated[node.handle.id] = &node;
        play(node);
    }
}

void follow_materials(Scene& scene) {
    const uint64_t revision = scene.resources->revision();
    if (scene.drawing || std::exchange(scene.materials_revision, revision) == revision) {
        return;
    }

    Node& root = scene.root();
    for (Node* node = root.first_child; node != nullptr; node = node->following(root)) {
        if (node->motion || node->post || !node->overrides.empty()) {
            rebind(*node);
        }
    }
}

void set_scene_time(Scene& scene, double seconds) {
    scene.time = seconds;
    follow_materials(scene);
    for (const auto& [handle, node] : scene.animated) {
        play(*node);
    }
}

void play(Node& node) {
    Motion& motion = *node.motion;
    DrawList& list = node.scene->draw_list;
    motion.pose = node.pose;

    for (const Track& track : motion.tracks) {
        if (track.of_parameter() && track.entry == Track::unbound) {
            continue;
        }

        const Lanes lanes = track.at(node.scene->time);
        if (track.of_parameter()) {
            play_parameter(node, track, lanes);
        } else if (track.kind == Kind::field) {
            Component& component = node.components[track.holder];
            const int32_t order = component.order();
            store_lanes(component, *track.field, lanes);
            if (component.order() != order) {
                list.reorder();
            }
        } else {
            play_pose(motion.pose, track, lanes);
            list.touch(node);
        }
    }

    for (Track& track : motion.tracks) {
        if (track.kind == Kind::field) {
            check_component(node, track);
        }
    }
}

} // namespace sconce::scene
