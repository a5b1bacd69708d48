#include "scene/keys.hpp"

#include <sconce/cpp/pose_values.hpp>

#include <glm/gtc/quaternion.hpp>

namespace sconce::studio::scene {
namespace {

glm::vec3 vector_of(const Json& value, float usual_z) {
    glm::vec3 lanes(usual_z);
    value.reals({&lanes.x, std::min<size_t>(value.items().size(), 3)});
    return lanes;
}

glm::quat quaternion_of(const Json& value) {
    if (value.is(Json::Type::number)) {
        return glm::angleAxis(value.real(), glm::vec3(0, 0, 1));
    }
    std::array<float, 4> lanes{};
    value.reals(lanes);
    return glm::normalize(glm::quat(lanes[3], lanes[0], lanes[1], lanes[2]));
}

/// `key`, changed as `from` is to become `to`.
Json carried(std::string_view property, const Json& key, const Json& from, const Json& to) {
    if (property == "position") {
        const glm::vec3 place = vector_of(key, 0) + vector_of(to, 0) - vector_of(from, 0);
        return vector_value({place.x, place.y, place.z}, 0);
    }
    if (property == "scale") {
        // No factor moves a lane that starts from 0, as that of something that pops up does.
        const glm::vec3 start = vector_of(from, 1);
        const glm::vec3 scale =
            glm::mix(vector_of(key, 1) * vector_of(to, 1) / start,
                     vector_of(key, 1) + vector_of(to, 1), glm::equal(start, glm::vec3(0)));
        return vector_value({scale.x, scale.y, scale.z}, 1);
    }
    if (key.is(Json::Type::number)) {
        return tidy(key.number() + to.number() - from.number());
    }
    const glm::quat turn =
        quaternion_of(to) * glm::inverse(quaternion_of(from)) * quaternion_of(key);
    return Json::array({tidy(turn.x), tidy(turn.y), tidy(turn.z), tidy(turn.w)});
}

} // namespace

std::optional<Json> carried_keys(std::string_view property, Json keys, const Json& value) {
    if (property != "position" && property != "rotation" && property != "scale") {
        return std::nullopt;
    }
    try {
        const Json first = keys.items().at(0).items().at(1);
        for (Json& key : keys.items()) {
            key.items().at(1) = carried(property, key.items().at(1), first, value);
        }
        return keys;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace sconce::studio::scene
