/// A model's materials and images, whatever its format, as materials on `builtin:PBR`.
#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/formats.h>

#include <optional>

namespace sconce::model_import {

struct Image {
    std::string name;
    std::optional<std::string> bytes; ///< Of one that is embedded.
    std::string path;                 ///< Of any other, from the model's folder.
};

struct Map {
    std::string parameter;
    size_t image = 0;
    uint32_t role = SCONCE_ROLE_COLOR;
    Json options = Json::object(); ///< All the members of its value but "texture".
};

struct Material {
    std::string name;
    Json document = Json::object({{"format", 1}, {"shader", "builtin:PBR"}}); ///< Without maps.
    std::vector<Map> maps;

    /// The set of UVs that its normal map reads, if it has one.
    [[nodiscard]] std::optional<uint32_t> tangent_uvs() const {
        for (const Map& map : maps) {
            if (map.role == SCONCE_ROLE_NORMAL) {
                return map.options.find("uvSet") != nullptr ? 1 : 0;
            }
        }
        return std::nullopt;
    }
};

struct Library {
    std::vector<Image> images;
    std::vector<Material> materials;
    std::optional<Material> fallback; ///< For what names no material, if the format defines one.
    std::vector<Problem> warnings;
};

} // namespace sconce::model_import
