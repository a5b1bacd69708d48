#include "settings.hpp"

#include <fmt/core.h>

namespace sconce::model_import {
namespace {

constexpr float largest_scale = 1e6F;
constexpr std::string_view known_settings[] = {"importMaterials", "importAnimations", "scale",
                                               "edits"};

} // namespace

const char* const settings_schema = R"({
  "type": "object",
  "properties": {
    "importMaterials": {"type": "boolean", "default": true,
                        "description": "Whether its materials and embedded images become assets"},
    "importAnimations": {"type": "boolean", "default": true,
                         "description": "Whether its animations become clips"},
    "scale": {"type": "number", "minimum": 1e-6, "maximum": 1e6, "default": 1,
              "description": "Multiplies every length, as 0.01 does for a model in centimetres"},
    "edits": {"type": "object", "description": "Edits to its materials, as `doc set` writes them"}
  }
})";

Settings Settings::of(const sconce_source& source) {
    Settings settings{.meta = Json::parse(source.meta != nullptr ? source.meta : "{}",
                                          {.file = fmt::format("{}.meta", source.path)}, "MDL008")};
    const Json* given = settings.meta.find("settings");
    if (given == nullptr) {
        return settings;
    }

    if (const Json* value = given->find("importMaterials")) {
        settings.import_materials = value->boolean();
    }
    if (const Json* value = given->find("importAnimations")) {
        settings.import_animations = value->boolean();
    }
    if (const Json* value = given->find("scale")) {
        settings.scale = value->real();
        if (settings.scale < 1 / largest_scale || settings.scale > largest_scale) {
            value->refuse("'scale' must be from 0.000001 to 1000000");
        }
    }
    for (const Json& edit : settings.edits()) {
        static_cast<void>(edit.at("fields").members());
    }
    return settings;
}

void Settings::warn_of_unknown(Context context) const {
    if (const Json* given = meta.find("settings")) {
        given->warn_of_unknown(context, known_settings, "MDL009");
    }
}

std::span<const Json> Settings::edits() const {
    const Json* given = meta.find("settings");
    const Json* all = given != nullptr ? given->find("edits") : nullptr;
    return all != nullptr ? std::span(all->members()) : std::span<const Json>();
}

Json Settings::in_effect() const {
    return Json::object({{"importMaterials", import_materials},
                         {"importAnimations", import_animations},
                         {"scale", scale}});
}

} // namespace sconce::model_import
