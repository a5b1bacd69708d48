#include "node_lights.hpp"

#include "components.hpp"

#include <sconce/cpp/values.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/meshes.h>
#include <sconce/node_data.h>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <cfloat>

namespace sconce::lighting3d {
namespace {

constexpr int record_version = 1;
/// Sixteen lights with every field take under 8 KiB.
constexpr size_t max_record_bytes = size_t{64} << 10;

/// A box in one node's space.
class MeshBounds {
public:
    /// Around the node's mesh; or with none, those below it; or else a cube one unit across.
    MeshBounds(Context context, sconce_node node)
        : _data(context.require<sconce_node_data>()), _scenes(context.require<sconce_scenes>()),
          _meshes(context.require<sconce_meshes>()) {
        add_mesh(node, glm::mat4(1));
        if (least.x > most.x) {
            add_meshes_below(node);
        }
        if (least.x > most.x) {
            least = glm::vec3(-0.5F);
            most = glm::vec3(0.5F);
        }
    }

    glm::vec3 least{FLT_MAX};
    glm::vec3 most{-FLT_MAX};

private:
    void add_mesh(sconce_node node, const glm::mat4& matrix) {
        sconce_mesh mesh{};
        if (_data.read(_data.self, node, "MeshRenderer", "mesh", &mesh, sizeof mesh) != SCONCE_OK ||
            mesh.id == 0) {
            return;
        }

        sconce_mesh_info info;
        check(_meshes.describe(_meshes.self, mesh, &info));
        for (size_t corner = 0; corner < 8; ++corner) {
            const glm::vec3 point =
                matrix * glm::vec4(info.bounds[corner % 2 * 3], info.bounds[corner / 2 % 2 * 3 + 1],
                                   info.bounds[corner / 4 * 3 + 2], 1);
            least = glm::min(least, point);
            most = glm::max(most, point);
        }
    }

    void add_meshes_below(sconce_node top) {
        glm::mat4 world(1);
        if (_scenes.world_matrix(_scenes.self, top, glm::value_ptr(world)) != SCONCE_OK ||
            glm::determinant(world) == 0) {
            return;
        }

        const glm::mat4 to_top = glm::inverse(world);
        for (std::vector<sconce_node> waiting{top}; !waiting.empty();) {
            const sconce_node node = waiting.back();
            waiting.pop_back();
            if (node.id == 0) {
                continue;
            }

            sconce_node child{};
            sconce_node next{};
            check(_data.relatives(_data.self, node, &child, &next));
            waiting.insert(waiting.end(), {child, node.id != top.id ? next : sconce_node{}});
            if (_scenes.world_matrix(_scenes.self, node, glm::value_ptr(world)) == SCONCE_OK) {
                add_mesh(node, to_top * world);
            }
        }
    }

    const sconce_node_data& _data;
    const sconce_scenes& _scenes;
    const sconce_meshes& _meshes;
};

/// `side` is -1 for the left.
Json headlight(const char* name, float side, const MeshBounds& bounds) {
    const glm::vec3 size = bounds.most - bounds.least;
    const glm::vec3 center = bounds.least + size / 2.0F;
    const float gap = 0.02F * std::max({size.x, size.y, size.z});
    const Vec3 place{center.x + side * 0.3F * size.x, center.y, bounds.least.z - gap};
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
                : _lights.items().emplace_back(headlight(name, side, MeshBounds(_context, _node)));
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
