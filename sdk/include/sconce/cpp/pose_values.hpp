/// A pose that a tool has worked out, as a person would write it in a scene.
#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/scenes.h>

#include <cmath>

namespace sconce {

/// To five decimals, which hides what the arithmetic has left over.
inline float tidy(double number) {
    return static_cast<float>(std::round(number * 1e5) / 1e5) + 0.0F;
}

/// Two numbers where the third is `usual_z`.
inline Json vector_value(const float (&lanes)[3], float usual_z) {
    const std::array<float, 3> tidied{tidy(lanes[0]), tidy(lanes[1]), tidy(lanes[2])};
    return Json::array_of(std::span(tidied).first(tidied[2] == usual_z ? 2 : 3));
}

/// One angle where it turns about Z alone.
inline Json rotation_value(const float (&quaternion)[4]) {
    const auto [x, y, z, w] = quaternion;
    if (tidy(x) == 0 && tidy(y) == 0) {
        return tidy(2 * std::atan2(w < 0 ? -z : z, std::abs(w)));
    }
    return Json::array({tidy(x), tidy(y), tidy(z), tidy(w)});
}

/// The node's members in which `to` differs from `from`.
inline Json pose_changes(const sconce_pose& from, const sconce_pose& to) {
    Json changes = Json::object();
    const auto note = [&](const char* name, const Json& before, const Json& after) {
        if (before.dump() != after.dump()) {
            changes.set(name, after);
        }
    };
    note("position", vector_value(from.position, 0), vector_value(to.position, 0));
    note("rotation", rotation_value(from.rotation), rotation_value(to.rotation));
    note("scale", vector_value(from.scale, 1), vector_value(to.scale, 1));
    return changes;
}

} // namespace sconce
