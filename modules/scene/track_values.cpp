#include "track_values.hpp"

#include "entries.hpp"
#include "field_values.hpp"
#include "node_fields.hpp"

#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::scene {
namespace {

using Kind = Track::Kind;

/// By `SCONCE_EASE_`.
constexpr std::string_view easings[] = {"linear", "step", "easeIn", "easeOut", "easeInOut"};

Lanes widened(std::span<const float> floats) {
    Lanes lanes{};
    std::copy(floats.begin(), floats.end(), lanes.begin());
    return lanes;
}

/// To read or write a field by, without touching the node.
Component scratch_for(const Node& node, const Track& track) {
    const ComponentType* type = node.components[track.holder].type;
    return {.type = type, .data = type->defaults};
}

Lanes read_pose_key(const Track& track, const Json& value, uint32_t type) {
    Node scratch;
    read_node_field(scratch, value);
    if (track.kind != Kind::rotation) {
        return widened(track.kind == Kind::position ? scratch.pose.position : scratch.pose.scale);
    }

    if (scratch.angle.has_value() != (type == SCONCE_VALUE_FLOAT)) {
        value.refuse("the keys of 'rotation' mix angles and quaternions",
                     "Write every key in the same form.");
    }
    return scratch.angle ? Lanes{*scratch.angle} : widened(scratch.pose.rotation);
}

Lanes read_field_key(const Node& node, const Track& track, const Json& value) {
    Field field = *track.field;
    field.optional = false;

    Component scratch = scratch_for(node, track);
    read_plain_field(scratch, field, value);
    return load_lanes(scratch, field);
}

} // namespace

Lanes lanes_of(const sconce_value& value) {
    return is_whole(value.type) ? Lanes{static_cast<double>(value.integer)}
                                : widened({value.lanes, value_lanes(value.type)});
}

sconce_value value_of(const Lanes& lanes, uint32_t type) {
    sconce_value value{.type = type};
    if (is_whole(type)) {
        value.integer = static_cast<int64_t>(lanes[0]);
    } else {
        std::copy_n(lanes.begin(), value_lanes(type), value.lanes);
    }
    return value;
}

uint32_t animated_type(const Field& field) {
    switch (field.type) {
    case SCONCE_FIELD_BOOL:
        return SCONCE_VALUE_BOOL;
    case SCONCE_FIELD_INT:
    case SCONCE_FIELD_MASK:
    case SCONCE_FIELD_CHOICE:
        return SCONCE_VALUE_INT;
    case SCONCE_FIELD_FLOAT:
        return SCONCE_VALUE_FLOAT;
    case SCONCE_FIELD_VEC2:
        return SCONCE_VALUE_VEC2;
    case SCONCE_FIELD_VEC3:
        return SCONCE_VALUE_VEC3;
    case SCONCE_FIELD_VEC4:
        return SCONCE_VALUE_VEC4;
    case SCONCE_FIELD_COLOR:
        return SCONCE_VALUE_COLOR;
    default:
        return no_type;
    }
}

Lanes load_lanes(const Component& component, const Field& field) {
    if (field.type == SCONCE_FIELD_INT) {
        return {static_cast<double>(component.load<int32_t>(field))};
    }
    if (is_whole(animated_type(field))) {
        return {static_cast<double>(component.load<uint32_t>(field))};
    }

    std::array<float, 4> floats{};
    std::memcpy(floats.data(), &component.data[field.offset], field.size);
    return widened(floats);
}

void store_lanes(Component& component, const Field& field, const Lanes& lanes) {
    std::array<uint32_t, 4> words{};
    write_words(value_of(lanes, animated_type(field)), words);
    std::memcpy(&component.data[field.offset], words.data(), field.size);
}

void give_type(Track& track, uint32_t type) {
    const bool names_things = track.kind == Kind::field && type == SCONCE_VALUE_INT &&
                              track.field->type != SCONCE_FIELD_INT;

    track.type = type;
    if (type == SCONCE_VALUE_BOOL || names_things) {
        track.curve.between = Curve::Between::step;
    } else if (type == SCONCE_VALUE_INT) {
        track.curve.between = Curve::Between::round;
    } else if (track.kind == Kind::rotation && type == SCONCE_VALUE_VEC4) {
        track.curve.between = Curve::Between::slerp;
    }
}

void read_timing(Track& track) {
    const Json& written = *track.written;
    if (const Json* easing = written.find("easing")) {
        track.curve.easing = static_cast<uint32_t>(easing->choice(easings));
    }
    if (const Json* loop = written.find("loop")) {
        track.curve.loop = loop->boolean();
    }

    const Json& keys = written.at("keys");
    if (keys.items().empty()) {
        keys.refuse("an animation needs at least one key", "Write [[seconds, value], ...].");
    }

    double last = 0;
    for (const Json& key : keys.items()) {
        if (!key.is(Json::Type::array) || key.items().size() != 2) {
            key.refuse("a key must be a time and a value", "Write [seconds, value].");
        }
        const double time = key.items()[0].number();
        if (time < last) {
            key.refuse(fmt::format("the key at {} s is earlier than {} s", time, last),
                       "List the keys in the order of their times, from 0 on.");
        }
        track.curve.keys.push_back({.time = time});
        last = time;
    }
}

uint32_t type_in_keys(const Track& track) {
    return written_type(track.written->at("keys").items()[0].items()[1]);
}

void read_key_values(const Node& node, Track& track, uint32_t type) {
    const std::vector<Json>& written = track.written->at("keys").items();
    if (track.kind == Kind::field) {
        type = animated_type(*track.field);
    } else if (track.kind == Kind::rotation) {
        type = written[0].items()[1].is(Json::Type::array) ? SCONCE_VALUE_VEC4 : SCONCE_VALUE_FLOAT;
    } else if (!track.of_parameter()) {
        type = SCONCE_VALUE_VEC3;
    }

    std::vector<Curve::Key> keys = track.curve.keys;
    for (size_t index = 0; index < keys.size(); ++index) {
        const Json value = Json::object().set(track.property, written[index].items()[1]);
        if (track.of_parameter()) {
            keys[index].value = lanes_of(read_value(value, type));
        } else if (track.kind == Kind::field) {
            keys[index].value = read_field_key(node, track, value);
        } else {
            keys[index].value = read_pose_key(track, value, type);
        }
    }

    track.curve.keys = std::move(keys);
    give_type(track, type);
}

Json track_value(const Node& node, const Track& track, const Lanes& lanes) {
    if (track.kind == Kind::field) {
        Component scratch = scratch_for(node, track);
        store_lanes(scratch, *track.field, lanes);
        return field_value(scratch, *track.field);
    }

    const bool flat = (track.kind == Kind::position && lanes[2] == 0) ||
                      (track.kind == Kind::scale && lanes[2] == 1);
    return plain_value(value_of(lanes, flat ? SCONCE_VALUE_VEC2 : track.type));
}

Json saved_track(const Track& track) {
    Json saved = *track.written;
    saved.erase("node");
    if (track.of_parameter() && track.type != no_type) {
        std::vector<Json>& keys = saved.find("keys")->items();
        for (size_t index = 0; index < keys.size(); ++index) {
            keys[index].items()[1] =
                write_value(value_of(track.curve.keys[index].value, track.type));
        }
    }
    return saved;
}

} // namespace sconce::scene
