/// The maps that a material is made from: which image plays which role.
#pragma once

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::authoring {

enum class Role : uint8_t {
    base_color,
    normal,
    roughness,
    metallic,
    emissive,
    occlusion,
    displacement,
    gloss,
    orm,
    metallic_roughness,
    reflection,
    ignore,
    unknown
};

inline constexpr std::string_view role_names[] = {
    "baseColor",  "normal",       "roughness", "metallic", "emissive",
    "occlusion",  "displacement", "gloss",     "orm",      "metallicRoughness",
    "reflection", "ignore",       ""};

inline std::string name_of(Role role) {
    return std::string(role_names[static_cast<size_t>(role)]);
}

/// Whether it is one channel of its image.
bool is_single(Role role);

struct Map {
    Role role = Role::unknown;
    std::string path;
    size_t lane = 0;
    bool invert = false;
    bool flip_green = false;

    /// Leaves the path as it is written.
    static Map read(const Json& record);
    [[nodiscard]] Json written() const;

    /// The role that it fills in a material, where gloss is roughness.
    [[nodiscard]] Role target() const { return role == Role::gloss ? Role::roughness : role; }
    /// A packed map's channels, each as a map; and any other map as it is.
    [[nodiscard]] std::vector<Map> parts() const;
};

/// Fails for a reflection map, and where two maps fill one role or one fills a role in `removed`.
void check_conflicts(std::span<const Map> maps, std::span<const Role> removed);

} // namespace sconce::authoring
