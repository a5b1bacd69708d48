#include "components.hpp"

#include "light_selection.hpp"
#include "rules.hpp"

#include <sconce/component_lists.h>
#include <sconce/cpp/instances.hpp>
#include <sconce/cpp/punctual_light.hpp>

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace sconce::lighting3d {
namespace {

struct Light {
    sconce_list name{default_light_name.data(), default_light_name.size()};
    uint32_t kind = SCONCE_LIGHT3D_POINT;
    Vec3 position{};
    Vec3 direction{0, 0, -1};
    Vec4 color{1, 1, 1, 1};
    float intensity = 1;
    float range = 15;
    float inner_degrees = 15;
    float outer_degrees = 25;
    uint32_t shadows = 0;
    uint32_t enabled = 1;
};

struct Sun {
    Vec3 direction{0, -1, 0};
    Vec4 color{1, 1, 1, 1};
    float intensity = 1;
    uint32_t shadows = 0;
    float shadow_distance = 100;
};

sconce_light3d light_of(const Light& light) {
    return {.kind = light.kind,
            .flags = light.shadows != 0 ? SCONCE_LIGHT3D_SHADOWS : 0,
            .position = {light.position[0], light.position[1], light.position[2]},
            .direction = {light.direction[0], light.direction[1], light.direction[2]},
            .color = {light.color[0], light.color[1], light.color[2]},
            .intensity = light.intensity,
            .range = light.range,
            .inner_degrees = light.inner_degrees,
            .outer_degrees = light.outer_degrees};
}

sconce_light3d light_of(const Sun& sun) {
    return {.kind = SCONCE_LIGHT3D_SUN,
            .flags = sun.shadows != 0 ? SCONCE_LIGHT3D_SHADOWS : 0,
            .direction = {sun.direction[0], sun.direction[1], sun.direction[2]},
            .color = {sun.color[0], sun.color[1], sun.color[2]},
            .intensity = sun.intensity,
            .shadow_distance = sun.shadow_distance};
}

sconce_light3d light_of(const PunctualLight& light) {
    return {.kind = light.kind,
            .flags = SCONCE_LIGHT3D_PHYSICAL,
            .color = {light.color[0], light.color[1], light.color[2]},
            .intensity = light.intensity,
            .range = std::isnan(light.range) ? 0 : light.range,
            .inner_degrees = light.inner_degrees,
            .outer_degrees = light.outer_degrees};
}

template <class Data>
const char* check_values(const void* data, const char** field) {
    const Fault fault = judge(light_of(*static_cast<const Data*>(data)));
    *field = fault.field;
    return fault.rule;
}

const char* check_light(const void* data, const char** field) {
    if (const size_t bytes = static_cast<const Light*>(data)->name.count; bytes < 1 || bytes > 64) {
        *field = "name";
        return "must have from 1 to 64 bytes";
    }
    return check_values<Light>(data, field);
}

constexpr const char* kinds[] = {"point", "spot", nullptr};
constexpr Light light_defaults;
constexpr sconce_field light_fields[] = {
    {"name", "1 to 64 bytes, and no other's on the node", SCONCE_FIELD_TEXT, offsetof(Light, name)},
    {.name = "kind",
     .summary = "A spot shines within a cone",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Light, kind),
     .choices = kinds},
    {"position", "In the node's space", SCONCE_FIELD_VEC3, offsetof(Light, position)},
    {"direction", "The way that a spot shines; it turns with the node", SCONCE_FIELD_VEC3,
     offsetof(Light, direction)},
    {"color", "Linear, from 0 to 1", SCONCE_FIELD_COLOR, offsetof(Light, color)},
    {"intensity", "What a white surface beside it shows", SCONCE_FIELD_FLOAT,
     offsetof(Light, intensity)},
    {"range", "Where it ends, in world units", SCONCE_FIELD_FLOAT, offsetof(Light, range)},
    {"innerDegrees", "The half-angle within which a spot is at its full strength",
     SCONCE_FIELD_FLOAT, offsetof(Light, inner_degrees)},
    {"outerDegrees", "The half-angle at which a spot ends", SCONCE_FIELD_FLOAT,
     offsetof(Light, outer_degrees)},
    {"shadows", "Whether meshes block it", SCONCE_FIELD_BOOL, offsetof(Light, shadows)},
    {"enabled", "Whether it shines", SCONCE_FIELD_BOOL, offsetof(Light, enabled)},
};
constexpr sconce_component light_schema{.data_size = sizeof(Light),
                                        .name = "a light",
                                        .summary = "A point or a spot",
                                        .defaults = &light_defaults,
                                        .fields = light_fields,
                                        .field_count = std::size(light_fields),
                                        .code = "LGT020",
                                        .check = check_light};

constexpr sconce_list no_lights{};
constexpr sconce_component lights_component{.data_size = sizeof(sconce_list),
                                            .name = "Lights",
                                            .summary = "A list of up to 16 named 3D lights",
                                            .defaults = &no_lights,
                                            .code = "LGT020"};
constexpr sconce_component_list lights_list{.max_count = SCONCE_MAX_NODE_LIGHTS,
                                            .component = lights_component.name,
                                            .item = &light_schema,
                                            .key = "name"};

constexpr Sun sun_defaults;
constexpr sconce_field sun_fields[] = {
    {"direction", "The way that it shines; it turns with the node", SCONCE_FIELD_VEC3,
     offsetof(Sun, direction)},
    {"color", "Linear, from 0 to 1", SCONCE_FIELD_COLOR, offsetof(Sun, color)},
    {"intensity", "What a white surface that faces it shows", SCONCE_FIELD_FLOAT,
     offsetof(Sun, intensity)},
    {"shadows", "Whether meshes block it", SCONCE_FIELD_BOOL, offsetof(Sun, shadows)},
    {"shadowDistance", "How far into the picture its shadows reach", SCONCE_FIELD_FLOAT,
     offsetof(Sun, shadow_distance)},
};
constexpr sconce_component sun_component{.data_size = sizeof(Sun),
                                         .name = "Sun",
                                         .summary = "A 3D light from one direction, everywhere",
                                         .defaults = &sun_defaults,
                                         .fields = sun_fields,
                                         .field_count = std::size(sun_fields),
                                         .code = "LGT020",
                                         .check = check_values<Sun>};

/// The node's axes without their scale. One that is pressed flat follows from the other two.
glm::dmat3 rotation_of(const glm::dmat3& matrix) {
    glm::dmat3 turn(1);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 column = matrix[axis] != glm::dvec3(0)
                                      ? matrix[axis]
                                      : glm::cross(matrix[(axis + 1) % 3], matrix[(axis + 2) % 3]);
        turn[axis] = column != glm::dvec3(0) ? glm::normalize(column) : turn[axis];
    }
    return turn;
}

} // namespace

Components::Components(Context context)
    : Provider(context), _service(context.require<sconce_lights3d>()), _notes(context),
      _systems{{{.flags = SCONCE_SYSTEM_3D,
                 .self = this,
                 .component = lights_component.name,
                 .extract = method<&Components::extract_lights>},
                {.flags = SCONCE_SYSTEM_3D,
                 .self = this,
                 .component = sun_component.name,
                 .extract = method<&Components::extract_suns>},
                {.flags = SCONCE_SYSTEM_3D,
                 .self = this,
                 .component = "PunctualLight",
                 .extract = method<&Components::extract_punctual_lights>}}} {
    context.contribute(lights_list);
    context.contribute(lights_component);
    context.contribute(sun_component);
    for (const sconce_system& system : _systems) {
        context.contribute(system);
    }
}

void Components::add(sconce_light3d light, const sconce_instance& instance) {
    const glm::mat4 world = glm::make_mat4(instance.matrix);
    const glm::vec3 position = world * glm::vec4(vector_of(light.position), 1);
    const glm::vec3 direction =
        rotation_of(glm::mat3(world)) * glm::dvec3(vector_of(light.direction));
    std::copy_n(glm::value_ptr(position), 3, light.position);
    std::copy_n(glm::value_ptr(direction), 3, light.direction);
    light.layers = instance.layers;
    _lights.push_back(light);
}

void Components::submit(sconce_view view) {
    // A light whose node has no finite place is reported, and costs the scene no more than itself.
    _service.submit(_service.self, view, _lights.data(), _lights.size(), sizeof(sconce_light3d));
    _lights.clear();
}

void Components::extract_lights(const sconce_extraction* extraction) {
    each_instance<sconce_list>(*extraction, [&](const auto& instance, const sconce_list& list) {
        for (const Light& light : std::span(static_cast<const Light*>(list.items), list.count)) {
            if (light.enabled != 0) {
                add(light_of(light), instance);
            }
        }
    });
    submit(extraction->view);
}

void Components::extract_suns(const sconce_extraction* extraction) {
    each_instance<Sun>(*extraction,
                       [&](const auto& instance, const Sun& sun) { add(light_of(sun), instance); });
    submit(extraction->view);
}

void Components::extract_punctual_lights(const sconce_extraction* extraction) {
    _notes.grow_older();
    each_instance<PunctualLight>(*extraction, [&](const auto& instance, const PunctualLight& data) {
        const sconce_light3d light = light_of(data);
        const Fault fault = judge(light);
        if (fault.field == nullptr) {
            _notes.mend(instance.node);
            add(light, instance);
            return;
        }
        _notes.raise(instance.node, fault.rule, [&] {
            return Problem{.code = "LGT020",
                           .message =
                               fmt::format("'{}' of PunctualLight {}", fault.field, fault.rule),
                           .origin = Origin::from(instance.origin)};
        });
    });
    submit(extraction->view);
}

} // namespace sconce::lighting3d
