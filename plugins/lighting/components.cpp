#include "components.hpp"

#include "rules.hpp"

#include <cstddef>

namespace sconce::lighting {
namespace {

/// By `SCONCE_LIGHT2D_`.
constexpr const char* light_types[] = {"point", nullptr};

constexpr Light2D light_defaults;
constexpr sconce_field light_fields[] = {
    {.name = "type",
     .summary = "The shape of the light",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Light2D, type),
     .choices = light_types},
    {"color", "Its alpha is ignored", SCONCE_FIELD_COLOR, offsetof(Light2D, color)},
    {"intensity", "Multiplies the colour", SCONCE_FIELD_FLOAT, offsetof(Light2D, intensity)},
    {"range", "World units, whatever the node's scale", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, range)},
    {"falloff", "The power of 1 - distance / range", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, falloff)},
    {"height", "Above the plane; a low light grazes", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, height)},
    {"layers", "The nodes that it lights", SCONCE_FIELD_MASK, offsetof(Light2D, layers)},
    {"priority", "Higher is kept when lights are too many", SCONCE_FIELD_INT,
     offsetof(Light2D, priority)},
};

using Environment = LightingEnvironment2D;
constexpr Environment environment_defaults;
constexpr sconce_field environment_fields[] = {
    {"ambient", "Light that reaches every lit surface", SCONCE_FIELD_COLOR,
     offsetof(Environment, ambient)},
    {"ambientIntensity", "Multiplies the ambient", SCONCE_FIELD_FLOAT,
     offsetof(Environment, ambient_intensity)},
    {"maxLights", "The most lights in view, up to 4096", SCONCE_FIELD_INT,
     offsetof(Environment, max_lights)},
    {"camera", "The one camera that it is for; empty for all", SCONCE_FIELD_NODE,
     offsetof(Environment, camera)},
};

const char* tell(const Fault& fault, const char** field) {
    *field = fault.field;
    return fault.rule;
}

const char* check_light(const void* data, const char** field) {
    return tell(judge(static_cast<const Light2D*>(data)->light()), field);
}

const char* check_environment(const void* data, const char** field) {
    return tell(judge(static_cast<const Environment*>(data)->environment()), field);
}

} // namespace

sconce_light2d Light2D::light() const {
    return {.type = type,
            .height = height,
            .color = {color[0], color[1], color[2]},
            .intensity = intensity,
            .range = range,
            .falloff = falloff,
            .layers = layers,
            .priority = priority};
}

sconce_environment2d LightingEnvironment2D::environment() const {
    return {.ambient = {ambient[0], ambient[1], ambient[2]},
            .ambient_intensity = ambient_intensity,
            .max_lights = static_cast<uint32_t>(max_lights)};
}

constinit const sconce_component light_component{.data_size = sizeof(Light2D),
                                                 .name = "Light2D",
                                                 .summary = "Shines on lit materials in the plane",
                                                 .defaults = &light_defaults,
                                                 .fields = light_fields,
                                                 .field_count = std::size(light_fields),
                                                 .code = "LGT001",
                                                 .check = check_light};

constinit const sconce_component environment_component{
    .data_size = sizeof(Environment),
    .name = "LightingEnvironment2D",
    .summary = "The ambient light and the budget of 2D cameras",
    .defaults = &environment_defaults,
    .fields = environment_fields,
    .field_count = std::size(environment_fields),
    .code = "LGT003",
    .check = check_environment};

} // namespace sconce::lighting
