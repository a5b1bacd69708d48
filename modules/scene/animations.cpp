#include "animations.hpp"

#include "playback.hpp"
#include "track_values.hpp"

#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cmath>
#include <functional>

namespace sconce::scene {
namespace {

using Kind = Track::Kind;
using Fault = Entry::Fault;

constexpr std::string_view members[] = {"node", "property", "keys", "easing", "loop"};

/// Why the track cannot drive its parameter, if so.
Fault judge_parameter(Node& node, const Track& track, const Recipient& recipient) {
    const Fault fault = recipient.judge(track.parameter());
    if (fault != Fault::none) {
        return fault;
    }
    if (recipient.find(track.parameter())->type != track.type) {
        return Fault::retyped;
    }

    const auto others =
        std::count_if(node.overrides.begin(), node.overrides.end(), [&](const Entry& entry) {
            return entry.active() && entry.name != track.parameter();
        });
    return recipient.per_node && others >= SCONCE_MAX_OVERRIDES ? Fault::too_many : Fault::none;
}

/// From a file, a track whose parameter is away is kept, and waits for it.
void read_parameter_keys(Node& node, Track& track, Occasion occasion) {
    const Recipient recipient = recipient_of(node, track);
    uint32_t type = type_in_keys(track);
    if (type == no_type && recipient.judge(track.parameter()) == Fault::none) {
        type = recipient.find(track.parameter())->type;
    }
    if (type != no_type) {
        read_key_values(node, track, type);
    }

    const Fault fault = judge_parameter(node, track, recipient);
    if (fault == Fault::none || (fault == Fault::no_material && occasion == Occasion::file)) {
        return;
    }
    const Problem problem = recipient.explain(fault, track.parameter());
    complain(node, problem, track.written->at("property").origin(),
             problem.severity == SCONCE_ERROR ? Occasion::call : occasion);
}

void insert(Node& node, Track track) {
    lift_animation(node);
    if (!node.motion) {
        node.motion = std::make_unique<Motion>();
    }

    std::vector<Track>& tracks = node.motion->tracks;
    std::erase_if(tracks, [&](const Track& old) {
        return old.property == track.property && (old.is_tween() || !track.is_tween());
    });
    const auto place = track.is_tween() ? tracks.end()
                                        : std::find_if(tracks.begin(), tracks.end(),
                                                       std::mem_fn(&Track::is_tween));
    tracks.insert(place, std::move(track));
    rebind(node);
}

[[noreturn]] void refuse_tween(const Node& node, const Track& track, std::string_view reason,
                               std::string fix = {}) {
    fail({.code = "SCN019",
          .message = fmt::format("'{}' cannot be tweened: {}", track.property, reason),
          .fix = std::move(fix),
          .origin = node.scene->origin_of(node)});
}

/// The type that the property takes. A pose takes either of two.
uint32_t tween_type(const Node& node, const Track& track, uint32_t given) {
    if (track.of_parameter()) {
        const Recipient recipient = recipient_of(node, track);
        return recipient.require(node, track.parameter()).type;
    }
    if (track.kind == Kind::field) {
        return animated_type(*track.field);
    }
    if (track.kind == Kind::rotation) {
        return given == SCONCE_VALUE_VEC4 ? given : SCONCE_VALUE_FLOAT;
    }
    return given == SCONCE_VALUE_VEC3 ? given : SCONCE_VALUE_VEC2;
}

void check_goal(const Node& node, const Track& track, sconce_value goal, uint32_t type) {
    const uint32_t field = track.kind == Kind::field ? track.field->type : UINT32_MAX;
    if (field == SCONCE_FIELD_MASK && goal.integer > INT32_MAX && goal.integer <= UINT32_MAX) {
        goal.integer = 0;
    }

    if (const std::string fault = value_fault(goal, type); !fault.empty()) {
        refuse_tween(node, track, "the value " + fault);
    }
    if (field == SCONCE_FIELD_CHOICE &&
        (goal.integer < 0 || goal.integer >= std::ssize(track.field->choices))) {
        refuse_tween(node, track, "the value is the index of none of its choices");
    }
    if (track.kind == Kind::rotation && type == SCONCE_VALUE_VEC4 && lanes_of(goal) == Lanes{}) {
        refuse_tween(node, track, "the quaternion is all zeros");
    }
}

/// An angle keeps its whole turns.
Lanes rotation_now(const Node& node, uint32_t type) {
    const auto& [x, y, z, w] = node.current_pose().rotation;
    if (type == SCONCE_VALUE_VEC4) {
        return {x, y, z, w};
    }

    const Track* ruling = ruling_track(node, "rotation");
    if (ruling != nullptr && ruling->type == SCONCE_VALUE_FLOAT) {
        return ruling->at(node.scene->time);
    }
    const double sign = w < 0 ? -1 : 1;
    return {ruling == nullptr && node.angle ? *node.angle : 2 * std::atan2(sign * z, sign * w)};
}

Lanes value_now(Node& node, const Track& track) {
    if (track.of_parameter()) {
        return lanes_of(effective_value(node, entries_of(node, track), recipient_of(node, track),
                                        track.parameter()));
    }
    if (track.kind == Kind::field) {
        return load_lanes(node.components[track.holder], *track.field);
    }
    if (track.kind == Kind::rotation) {
        return rotation_now(node, track.type);
    }

    const sconce_pose& pose = node.current_pose();
    const auto& [x, y, z] = track.kind == Kind::position ? pose.position : pose.scale;
    return {x, y, z};
}

bool lies_within(std::string_view property, std::string_view whole) {
    return property.starts_with(whole) &&
           (property.size() == whole.size() || property[whole.size()] == '.');
}

} // namespace

void add_animation(Node& node, const Json& written, uint32_t depth, Occasion occasion) {
    written.warn_of_unknown(node.scene->context(), members, "SCN003", node.path);
    const Json& property = written.at("property");
    Track track{.property = property.string(),
                .written = std::make_shared<const Json>(written),
                .depth = depth};

    const Track* old = ruling_track(node, track.property);
    if (occasion == Occasion::file && old != nullptr && old->depth == depth) {
        property.refuse(
            fmt::format("an earlier animation is for '{}' of this node too", track.property),
            "Put the keys in one animation.");
    }

    try {
        aim(node, track);
    } catch (const Error& error) {
        complain(node, error.problem(), property.origin(), Occasion::call);
    }

    read_timing(track);
    if (track.of_parameter()) {
        read_parameter_keys(node, track, occasion);
    } else {
        read_key_values(node, track, no_type);
    }
    insert(node, std::move(track));
}

void add_tween(Node& node, std::string_view property, const sconce_tween& tween) {
    Track track{.property = std::string(property), .start = node.scene->time};
    aim(node, track);
    if (!(tween.seconds >= 0) || !std::isfinite(tween.seconds)) {
        refuse_tween(node, track, "its seconds are negative or not finite");
    }
    if (tween.easing > SCONCE_EASE_IN_OUT) {
        refuse_tween(node, track, "its easing is none of SCONCE_EASE_");
    }

    const uint32_t type = tween_type(node, track, tween.to.type);
    check_goal(node, track, tween.to, type);
    const bool spatial = track.kind == Kind::position || track.kind == Kind::scale;
    give_type(track, spatial ? SCONCE_VALUE_VEC3 : type);
    if (track.of_parameter()) {
        const Recipient recipient = recipient_of(node, track);
        if (const Fault fault = judge_parameter(node, track, recipient); fault != Fault::none) {
            complain(node, recipient.explain(fault, track.parameter()), node.scene->origin_of(node),
                     Occasion::call);
        }
    }

    const Lanes from = value_now(node, track);
    if (std::isnan(from[0])) {
        refuse_tween(node, track, "it has no value to start from", "Set it first.");
    }
    Lanes to = lanes_of(tween.to);
    to[2] = spatial && type == SCONCE_VALUE_VEC2 ? from[2] : to[2];

    // As a double, 0.1F is a little over 0.1, and the tween would not be done at that time.
    const double seconds = Json(tween.seconds).number();
    track.curve.keys = {{0, from}, {seconds, to}};
    track.curve.easing = tween.easing;
    track.curve.loop = tween.loop != 0;
    insert(node, std::move(track));
}

const Track* ruling_track(const Node& node, std::string_view property) {
    const Track* found = nullptr;
    for (const Track& track : node.tracks()) {
        found = track.property == property ? &track : found;
    }
    return found;
}

void require_animatable(const Node& node, std::string_view property) {
    Track track{.property = std::string(property)};
    aim(node, track);
}

void drop_tweens(Node& node, std::string_view property) {
    if (node.motion) {
        std::erase_if(node.motion->tracks, [&](const Track& track) {
            return track.is_tween() && lies_within(track.property, property);
        });
    }
}

void drop_tracks(Node& node, std::string_view property) {
    if (node.motion) {
        std::erase_if(node.motion->tracks,
                      [&](const Track& track) { return lies_within(track.property, property); });
    }
}

} // namespace sconce::scene
