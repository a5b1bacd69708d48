#include "node_fields.hpp"

#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::scene {
namespace {

bool has_length(std::span<const float> lanes) {
    return std::any_of(lanes.begin(), lanes.end(), [](float lane) { return lane != 0; });
}

void read_vector(const Json& value, float usual_z, std::span<float, 3> out) {
    const size_t count = value.is(Json::Type::array) ? value.items().size() : 0;
    if (count != 2 && count != 3) {
        value.refuse(fmt::format("'{}' must be an array of 2 or 3 numbers", value.key()),
                     "Write [x, y] or [x, y, z].");
    }

    std::array<float, 3> lanes{0, 0, usual_z};
    value.reals({lanes.data(), count});
    std::copy(lanes.begin(), lanes.end(), out.begin());
}

Json vector_value(std::span<const float, 3> lanes, float usual_z) {
    return Json::array_of(lanes.first(lanes[2] == usual_z ? 2 : 3));
}

void read_rotation(Node& node, const Json& value) {
    std::array<float, 4> quaternion{};
    std::optional<float> angle;
    if (value.is(Json::Type::number)) {
        angle = value.real();
        quaternion = {0, 0, std::sin(*angle / 2), std::cos(*angle / 2)};
    } else if (value.is(Json::Type::array) && value.items().size() == 4) {
        value.reals(quaternion);
    }

    if (!has_length(quaternion)) {
        value.refuse("'rotation' must be one number, or a quaternion that is not all zeros",
                     "Write an angle about Z in radians, or [x, y, z, w].");
    }
    std::copy(quaternion.begin(), quaternion.end(), node.pose.rotation);
    node.angle = angle;
}

Json rotation_value(const Node& node) {
    if (node.angle) {
        return *node.angle;
    }
    const auto& [x, y, z, w] = node.pose.rotation;
    return x == 0 && y == 0 && z == 0 ? Json(0) : Json::array_of(node.pose.rotation);
}

void mend(Node& node, std::string_view name) {
    std::erase_if(node.faults, [&](const Written& fault) { return fault.name == name; });
}

} // namespace

bool is_node_field(std::string_view name) {
    return std::find(std::begin(node_fields), std::end(node_fields), name) != std::end(node_fields);
}

void read_node_field(Node& node, const Json& value) {
    const std::string& name = value.key();
    if (name == "position") {
        read_vector(value, 0, node.pose.position);
    } else if (name == "rotation") {
        read_rotation(node, value);
    } else if (name == "scale") {
        read_vector(value, 1, node.pose.scale);
    } else if (name == "layers") {
        node.layers = static_cast<uint32_t>(value.integer(0, UINT32_MAX));
    } else if (name == "sortY") {
        node.sort_y = value.boolean();
    } else {
        node.enabled = value.boolean();
    }
    mend(node, name);
}

std::string node_field_text(const Node& node, std::string_view name) {
    for (const Written& fault : node.faults) {
        if (fault.name == name) {
            return fault.text;
        }
    }

    if (name == "position") {
        return vector_value(node.pose.position, 0).dump();
    }
    if (name == "rotation") {
        return rotation_value(node).dump();
    }
    if (name == "scale") {
        return vector_value(node.pose.scale, 1).dump();
    }
    if (name == "layers") {
        return Json(node.layers).dump();
    }
    return Json(name == "sortY" ? node.sort_y : node.enabled).dump();
}

bool is_valid(const sconce_pose& pose) {
    return all_finite(pose.position) && all_finite(pose.scale) && all_finite(pose.rotation) &&
           has_length(pose.rotation);
}

void set_pose(Node& node, const sconce_pose& pose) {
    node.pose = pose;
    node.angle.reset();
    for (const std::string_view name : {"position", "rotation", "scale"}) {
        mend(node, name);
    }
}

} // namespace sconce::scene
