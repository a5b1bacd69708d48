#include "components.hpp"

#include "contour.hpp"
#include "rules.hpp"

#include <cstddef>

namespace sconce::lighting {
namespace {

/// Each by its constants.
constexpr const char* light_types[] = {"point", "spot", "sprite", "directional", nullptr};
constexpr const char* cull_modes[] = {"none", "clockwise", "counterClockwise", nullptr};
constexpr const char* tone_maps[] = {"none", "neutral", "aces", nullptr};
constexpr const char* modes[] = {"auto", "ldr", "hdr", nullptr};

constexpr sconce_field choice(const char* name, const char* summary, uint32_t offset,
                              const char* const* choices) {
    return {.name = name,
            .summary = summary,
            .type = SCONCE_FIELD_CHOICE,
            .offset = offset,
            .choices = choices};
}

constexpr Light2D light_defaults;
constexpr sconce_field light_fields[] = {
    choice("type", "The shape of the light", offsetof(Light2D, light.type), light_types),
    {"color", "Its alpha is ignored", SCONCE_FIELD_COLOR, offsetof(Light2D, color)},
    {"intensity", "Multiplies the colour", SCONCE_FIELD_FLOAT, offsetof(Light2D, light.intensity)},
    {"range", "World units, whatever the node's scale", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, light.range)},
    {"falloff", "The power of 1 - distance / range", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, light.falloff)},
    {"height", "Above the plane; a low light grazes", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, light.height)},
    {"innerAngle", "The full width of a spot's bright core, in radians", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, light.inner_angle)},
    {"outerAngle", "The full width of a spot, in radians", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, light.outer_angle)},
    {.name = "cookie",
     .summary = "A sprite light's mask, over the square of side 2 x range",
     .type = SCONCE_FIELD_TEXTURE,
     .offset = offsetof(Light2D, light.cookie),
     .role = SCONCE_ROLE_COOKIE,
     .code = "LGT006"},
    {"elevation", "How steeply a directional light meets the plane, in radians", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, light.elevation)},
    {"layers", "The nodes that it lights", SCONCE_FIELD_MASK, offsetof(Light2D, light.layers)},
    {.name = "shadows",
     .summary = "Whether occluders stop it",
     .type = SCONCE_FIELD_BOOL,
     .offset = offsetof(Light2D, shadows),
     .code = "LGT002"},
    {"shadowCasterMask", "The nodes whose occluders stop it", SCONCE_FIELD_MASK,
     offsetof(Light2D, light.caster_layers)},
    {"softness", "The radius by which its shadows are blurred, in world units", SCONCE_FIELD_FLOAT,
     offsetof(Light2D, light.softness)},
    {"priority", "Higher is kept when lights are too many", SCONCE_FIELD_INT,
     offsetof(Light2D, light.priority)},
};
static_assert(std::string_view(light_fields[8].name) == "cookie" && cookie_given == 1 << 8);

using Occluder = LightOccluder2D;
constexpr Occluder occluder_defaults;
constexpr sconce_field occluder_fields[] = {
    {"points", "The contour, in the node's space", SCONCE_FIELD_VEC2_LIST,
     offsetof(Occluder, points)},
    {"shape", "A shape provider's contour, in place of points", SCONCE_FIELD_PART,
     offsetof(Occluder, shape)},
    {"closed", "A polygon, and not a chain", SCONCE_FIELD_BOOL, offsetof(Occluder, closed)},
    choice("cullMode", "The edges that cast nothing, by how they run around the light",
           offsetof(Occluder, cull_mode), cull_modes),
    {"selfShadow", "Whether a polygon's inside is in its own shadow", SCONCE_FIELD_BOOL,
     offsetof(Occluder, self_shadow)},
};

using Environment = LightingEnvironment2D;
constexpr Environment environment_defaults;
constexpr sconce_field environment_fields[] = {
    {"ambient", "Light that reaches every lit surface", SCONCE_FIELD_COLOR,
     offsetof(Environment, ambient)},
    {"ambientIntensity", "Multiplies the ambient", SCONCE_FIELD_FLOAT,
     offsetof(Environment, settings.ambient_intensity)},
    {"exposure", "Multiplies the picture, ahead of the tone map", SCONCE_FIELD_FLOAT,
     offsetof(Environment, settings.exposure)},
    choice("toneMap", "How light above 1 is brought into range",
           offsetof(Environment, settings.tone_map), tone_maps),
    choice("mode", "Whether the picture holds light above 1 while it is drawn",
           offsetof(Environment, settings.mode), modes),
    {"shadowResolution", "The directions that a shadow tells apart: a power of two, 64 to 2048",
     SCONCE_FIELD_INT, offsetof(Environment, settings.shadow_resolution)},
    {"shadowBudget", "The most lights with shadows in view, up to 256", SCONCE_FIELD_INT,
     offsetof(Environment, settings.shadow_budget)},
    {"maxLights", "The most lights in view, up to 4096", SCONCE_FIELD_INT,
     offsetof(Environment, settings.max_lights)},
    {"camera", "The one camera that it is for; empty for all", SCONCE_FIELD_NODE,
     offsetof(Environment, camera)},
};

const char* tell(const Fault& fault, const char** field) {
    *field = fault.field;
    return fault.rule;
}

const char* check_light(const void* data, const char** field) {
    return tell(judge(static_cast<const Light2D*>(data)->unplaced()), field);
}

const char* check_occluder(const void* data, const char** field) {
    const auto& occluder = *static_cast<const Occluder*>(data);
    *field = "points";
    if (occluder.shape.key != nullptr) {
        return occluder.points.count > 0 ? "must be left out where a shape is given" : nullptr;
    }
    return occluder.points.count > 0 ? contour_fault(occluder.own_points(), occluder.closed != 0)
                                     : "must be given, or else a shape";
}

const char* check_environment(const void* data, const char** field) {
    return tell(judge(static_cast<const Environment*>(data)->environment()), field);
}

} // namespace

sconce_light2d Light2D::unplaced() const {
    sconce_light2d whole = light;
    std::copy_n(color.begin(), 3, whole.color);
    whole.flags = shadows != 0 ? SCONCE_LIGHT2D_SHADOWS : 0;
    return whole;
}

sconce_environment2d LightingEnvironment2D::environment() const {
    sconce_environment2d whole = settings;
    std::copy_n(ambient.begin(), 3, whole.ambient);
    return whole;
}

constinit const sconce_component light_component{.data_size = sizeof(Light2D),
                                                 .name = "Light2D",
                                                 .summary = "Shines on lit materials in the plane",
                                                 .defaults = &light_defaults,
                                                 .fields = light_fields,
                                                 .field_count = std::size(light_fields),
                                                 .code = "LGT001",
                                                 .check = check_light};

constinit const sconce_component occluder_component{.data_size = sizeof(Occluder),
                                                    .name = "LightOccluder2D",
                                                    .summary = "Stops 2D lights that have shadows",
                                                    .defaults = &occluder_defaults,
                                                    .fields = occluder_fields,
                                                    .field_count = std::size(occluder_fields),
                                                    .code = "LGT004",
                                                    .check = check_occluder};

constinit const sconce_component environment_component{
    .data_size = sizeof(Environment),
    .name = "LightingEnvironment2D",
    .summary = "The ambient light, the tone and the budgets of 2D cameras",
    .defaults = &environment_defaults,
    .fields = environment_fields,
    .field_count = std::size(environment_fields),
    .code = "LGT003",
    .check = check_environment};

} // namespace sconce::lighting
