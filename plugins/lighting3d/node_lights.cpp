#include "node_lights.hpp"

#include "components.hpp"

#include <sconce/cpp/values.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/meshes.h>
#include <sconce/node_data.h>

#include <fmt/core.h>

namespace sconce::lighting3d {
namespace {

constexpr int record_version = 1;
/// Sixteen lights with every field take under 8 KiB.
constexpr size_t max_record_bytes = size_t{64} << 10;

/// In the node's own space. With no mesh, they are those of a cube one unit across.
std::array<float, 6> mesh_bounds(Context context, sconce_node node) {
    const auto& data = context.require<sconce_node_data>();
    sconce_mesh mesh{};
    if (data.read(data.self, node, "MeshRenderer", "mesh", &mesh, sizeof mesh) != SCONCE_OK ||
        mesh.id == 0) {
        return {-0.5F, -0.5F, -0.5F, 0.5F, 0.5F, 0.5F};
    }

    const auto& meshes = context.require<sconce_meshes>();
    sconce_mesh_info info;
    check(meshes.describe(meshes.self, mesh, &info));
    return std::to_array(info.bounds);
}

/// `side` is -1 for the left.
Json headlight(const char* name, float side, const std::array<float, 6>& bounds) {
    const auto [left, bottom, front, right, top, back] = bounds;
    const float gap = 0.02F * std::max({right - left, top - bottom, back - front});
    const Vec3 place{(left + right) / 2 + side * 0.3F * (right - left), (bottom + top) / 2,
                     front - gap};
    return Json::object({{"name", name},
                         {"kind", "spot"},
                         {"position", Json::array_of(place)},
                         {"direction", Json::array({0, -0.08F, -1})},
                         {"color", Json::array({1, 0.94F, 0.82F})},
                         {"intensity", 4},
                         {"range", 30},
                         {"innerDegrees", 12},
                         {"outerDegrees", 25},
                         {"shadows", true}});
}

} // namespace

NodeLights::NodeLights(Context context, sconce_node node)
    : _context(context), _scenes(context.require<sconce_scenes>()), _node(node) {
    std::string text;
    check(_scenes.get(_scenes.self, node, "Lights", append_to(text)));
    _lights = text == "null" ? Json::array() : Json::parse(text, {}, "LGT020");
}

std::vector<Json>::iterator NodeLights::find(std::string_view name) {
    return std::find_if(_lights.items().begin(), _lights.items().end(), [&](const Json& light) {
        const Json* written = light.is(Json::Type::object) ? light.find("name") : nullptr;
        return written == nullptr ? name == default_light_name
                                  : written->is(Json::Type::string) && written->string() == name;
    });
}

void NodeLights::store() const {
    check(_scenes.set(_scenes.self, _node, "Lights", _lights.dump().c_str()));
}

void NodeLights::set(std::string_view name, std::string_view fields) {
    const Json given = Json::parse(fields, {}, "LGT020");
    const auto found = find(name);
    Json& light = found != _lights.items().end()
                      ? *found
                      : _lights.items().emplace_back(Json::object({{"name", std::string(name)}}));
    for (const Json& member : given.members()) {
        if (member.key() == "name" && member.string() != name) {
            member.refuse(fmt::format("the fields for '{}' give it another name", name),
                          "To rename a light, remove it and set it again.");
        }
        light.set(member.key(), member);
    }
    store();
}

bool NodeLights::remove(std::string_view name) {
    const auto found = find(name);
    if (found == _lights.items().end()) {
        return false;
    }
    _lights.items().erase(found);
    store();
    return true;
}

void NodeLights::set_headlights(bool on) {
    for (const auto& [name, side] :
         {std::pair{"headlight_left", -1.0F}, {"headlight_right", 1.0F}}) {
        const auto found = find(name);
        Json& light =
            found != _lights.items().end()
                ? *found
                : _lights.items().emplace_back(headlight(name, side, mesh_bounds(_context, _node)));
        light.set("enabled", on);
    }
    store();
}

std::string NodeLights::record() const {
    return Json::object({{"version", record_version}, {"lights", _lights}}).dump();
}

void NodeLights::apply(std::string_view record) {
    if (record.size() > max_record_bytes) {
        fail({.code = "LGT021",
              .message =
                  fmt::format("a record of lights has up to 64 KiB, not {} bytes", record.size()),
              .status = SCONCE_TOO_LARGE});
    }

    const Json given = Json::parse(record, {}, "LGT021");
    if (const Json& version = given.at("version"); version.number() != record_version) {
        version.refuse(
            fmt::format("the record of lights is of version {}, and this Sconce reads {}",
                        version.dump(), record_version));
    }
    _lights = Json::array(given.at("lights").items());
    store();
}

} // namespace sconce::lighting3d
