#include "maps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace sconce::authoring {
namespace {

constexpr std::string_view channel_names[] = {"r", "g", "b", "a", "rgb", "rgba"};

bool flag(const Json& record, std::string_view key) {
    const Json* given = record.find(key);
    return given != nullptr && given->boolean();
}

} // namespace

bool is_single(Role role) {
    return role == Role::roughness || role == Role::metallic || role == Role::gloss ||
           role == Role::occlusion || role == Role::displacement;
}

Map Map::read(const Json& record) {
    const Json* role = record.find("role");
    if (role == nullptr || role->is(Json::Type::null)) {
        return {};
    }
    Map map{.role = static_cast<Role>(role->choice(role_names))};
    if (map.role >= Role::ignore) {
        return map;
    }

    const Json* channel = record.find("channel");
    const size_t lane = channel != nullptr ? channel->choice(channel_names) : 0;
    map.path = record.at("path").string();
    map.lane = is_single(map.role) && lane < 4 ? lane : 0;
    map.invert = flag(record, "invert");
    map.flip_green = flag(record, "flipGreen") && map.role == Role::normal;
    return map;
}

Json Map::written() const {
    return Json::object({{"role", name_of(role)},
                         {"path", path},
                         {"channel", std::string(is_single(role) ? channel_names[lane] : "rgba")},
                         {"invert", invert},
                         {"flipGreen", flip_green}});
}

std::vector<Map> Map::parts() const {
    if (role != Role::orm && role != Role::metallic_roughness) {
        return {*this};
    }
    std::vector<Map> parts{{Role::roughness, path, 1, invert}, {Role::metallic, path, 2, invert}};
    if (role == Role::orm) {
        parts.push_back({Role::occlusion, path, 0, invert});
    }
    return parts;
}

void check_conflicts(std::span<const Map> maps, std::span<const Role> removed) {
    std::map<Role, const Map*> filled;
    for (const Map& map : maps) {
        if (map.role == Role::reflection) {
            fail({.code = "AUT005",
                  .message = fmt::format("'{}' is a reflection map, which a metallic-roughness "
                                         "material cannot use",
                                         map.path),
                  .origin = {.file = map.path}});
        }

        for (const Map& part : map.parts()) {
            const Role target = part.target();
            if (std::count(removed.begin(), removed.end(), target) > 0) {
                fail({.code = "AUT002",
                      .message = fmt::format("'{}' gives the {}, which \"removeRoles\" removes",
                                             map.path, name_of(target)),
                      .fix = "Leave out the map, or the role to remove.",
                      .origin = {.file = map.path}});
            }
            if (const auto [first, added] = filled.emplace(target, &map); !added) {
                fail({.code = "AUT002",
                      .message = fmt::format("'{}' ({}) and '{}' ({}) both give the {}",
                                             first->second->path, name_of(first->second->role),
                                             map.path, name_of(map.role), name_of(target)),
                      .origin = {.file = map.path}});
            }
        }
    }
}

} // namespace sconce::authoring
