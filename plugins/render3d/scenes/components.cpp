#include "components.hpp"

#include <sconce/cpp/punctual_light.hpp>

#include <cstddef>
#include <numbers>

namespace sconce::render3d::scenes {
namespace {

struct Rule {
    bool holds;
    const char* field;
    const char* sentence;
};

const char* first_broken(std::initializer_list<Rule> rules, const char** field) {
    for (const Rule& rule : rules) {
        if (!rule.holds) {
            *field = rule.field;
            return rule.sentence;
        }
    }
    return nullptr;
}

constexpr MeshRenderer mesh_defaults;
constexpr sconce_field mesh_fields[] = {
    {.name = "mesh",
     .summary = "A model, one of its meshes, or builtin:Cube, builtin:Sphere or builtin:Plane",
     .type = SCONCE_FIELD_ASSET,
     .offset = offsetof(MeshRenderer, mesh),
     .kind = "mesh"},
    {.name = "materials",
     .summary = "One for each slot; where it is null or left out, the model's own",
     .type = SCONCE_FIELD_MATERIAL_LIST,
     .offset = offsetof(MeshRenderer, materials),
     .kind = "builtin:PBR"},
    {"castShadows", "Whether it casts shadows", SCONCE_FIELD_BOOL,
     offsetof(MeshRenderer, cast_shadows)},
    {"weights", "One for each morph target; with none, the mesh's own", SCONCE_FIELD_FLOAT_LIST,
     offsetof(MeshRenderer, weights)},
    {"joints", "The nodes that move its skin", SCONCE_FIELD_NAME_LIST,
     offsetof(MeshRenderer, joints)},
    {"inverseBinds", "For each joint, 16 numbers: the matrix from the mesh at rest to the joint",
     SCONCE_FIELD_FLOAT_LIST, offsetof(MeshRenderer, inverse_binds)},
};

const char* check_mesh(const void* data, const char** field) {
    const auto& mesh = *static_cast<const MeshRenderer*>(data);
    const size_t numbers = mesh.inverse_binds.count;
    return first_broken({{numbers == 0 || numbers == 16 * mesh.joints.count, "inverseBinds",
                          "must have 16 numbers for each of the joints, or none"}},
                        field);
}

constexpr Animator animator_defaults;
constexpr sconce_field animator_fields[] = {
    {"clip", "The animation's name, or its number from 0; with none, the first", SCONCE_FIELD_TEXT,
     offsetof(Animator, clip), SCONCE_FIELD_NUMBERED},
    {"time", "Where in the clip it is when the scene's time is 0, in seconds", SCONCE_FIELD_FLOAT,
     offsetof(Animator, time)},
    {"speed", "Seconds of the clip for a second of the scene; 0 holds it still", SCONCE_FIELD_FLOAT,
     offsetof(Animator, speed)},
    {"loop", "Whether it starts again, or stays at its end", SCONCE_FIELD_BOOL,
     offsetof(Animator, loop)},
};

constexpr Clips clips_defaults;
constexpr sconce_field clips_fields[] = {
    {.name = "source",
     .summary = "A model's #animations",
     .type = SCONCE_FIELD_ASSET,
     .offset = offsetof(Clips, source),
     .kind = "clips"},
};

constexpr const char* tone_maps[] = {"none", "neutral", "aces", nullptr};
constexpr Environment3D environment_defaults;
constexpr sconce_field environment_fields[] = {
    {"ambient", "Light that comes equally from all around", SCONCE_FIELD_COLOR,
     offsetof(Environment3D, ambient)},
    {.name = "map",
     .summary = "An equirectangular HDR image of the light from all around",
     .type = SCONCE_FIELD_TEXTURE,
     .offset = offsetof(Environment3D, map),
     .code = "MDL041"},
    {"studio", "Whether the built-in studio stands in where there is no map", SCONCE_FIELD_BOOL,
     offsetof(Environment3D, studio)},
    {"intensity", "Multiplies the map", SCONCE_FIELD_FLOAT, offsetof(Environment3D, intensity)},
    {"rotation", "Turns the map about +Y, in radians", SCONCE_FIELD_FLOAT,
     offsetof(Environment3D, rotation)},
    {"skybox", "Whether the map is seen behind everything", SCONCE_FIELD_BOOL,
     offsetof(Environment3D, skybox)},
    {"exposure", "Multiplies the picture, ahead of the tone map", SCONCE_FIELD_FLOAT,
     offsetof(Environment3D, exposure)},
    {.name = "toneMap",
     .summary = "How light above 1 is brought into range",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Environment3D, tone_map),
     .choices = tone_maps},
    {"shadowFaces", "The budget for lights' shadows: a spot takes one, and a point six",
     SCONCE_FIELD_INT, offsetof(Environment3D, shadow_faces)},
    {"shadowResolution", "The side of a face in texels, rounded up to a power of two",
     SCONCE_FIELD_INT, offsetof(Environment3D, shadow_resolution)},
    {"camera", "The one camera that it is for; empty for all", SCONCE_FIELD_NODE,
     offsetof(Environment3D, camera)},
};

const char* check_environment(const void* data, const char** field) {
    const auto& given = *static_cast<const Environment3D*>(data);
    const Vec4& ambient = given.ambient;
    return first_broken(
        {{std::min({ambient[0], ambient[1], ambient[2]}) >= 0, "ambient", "must not be negative"},
         {given.intensity >= 0, "intensity", "must not be negative"},
         {given.exposure > 0, "exposure", "must be above 0"},
         {given.shadow_faces >= 0 && given.shadow_faces <= 16, "shadowFaces",
          "must be from 0 to 16"},
         {given.shadow_resolution >= 128 && given.shadow_resolution <= 1024, "shadowResolution",
          "must be from 128 to 1024"}},
        field);
}

constexpr const char* light_kinds[] = {"point", "spot", "directional", nullptr};
constexpr PunctualLight light_defaults;
constexpr sconce_field light_fields[] = {
    {.name = "kind",
     .summary = "A spot or a directional light shines along the node's -Z",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(PunctualLight, kind),
     .choices = light_kinds},
    {"color", "Linear", SCONCE_FIELD_COLOR, offsetof(PunctualLight, color)},
    {"intensity", "Candela; for a directional light, lux", SCONCE_FIELD_FLOAT,
     offsetof(PunctualLight, intensity)},
    {"range", "Where it ends; null for nowhere", SCONCE_FIELD_FLOAT, offsetof(PunctualLight, range),
     SCONCE_FIELD_OPTIONAL},
    {"innerDegrees", "The half-angle within which a spot is at its full strength",
     SCONCE_FIELD_FLOAT, offsetof(PunctualLight, inner_degrees)},
    {"outerDegrees", "The half-angle at which a spot ends", SCONCE_FIELD_FLOAT,
     offsetof(PunctualLight, outer_degrees)},
};

struct Camera3D {
    sconce_view target{};
    float fov_degrees = 45;
    float orthographic_height = NAN;
    float near_plane = 0.05F;
    float far_plane = 1000;
    Vec3 look_at{NAN, NAN, NAN};
    Vec4 clear{0, 0, 0, 1};
    Vec4 viewport{0, 0, 1, 1};
    uint32_t layers = SCONCE_ALL_LAYERS;
    int32_t order = 0;
    uint32_t active = 1;
    uint32_t antialias = 1;
    Vec2 resolution{NAN, NAN};
};

constexpr Camera3D camera_defaults;
constexpr sconce_field camera_fields[] = {
    {"fovDegrees", "The angle from the top of the picture to the bottom", SCONCE_FIELD_FLOAT,
     offsetof(Camera3D, fov_degrees)},
    {"orthographicHeight", "The picture's height in world units, with no perspective",
     SCONCE_FIELD_FLOAT, offsetof(Camera3D, orthographic_height), SCONCE_FIELD_OPTIONAL},
    {"near", "The least distance that it sees", SCONCE_FIELD_FLOAT, offsetof(Camera3D, near_plane)},
    {"far", "The greatest distance that it sees", SCONCE_FIELD_FLOAT,
     offsetof(Camera3D, far_plane)},
    {"lookAt", "A point in the world to face, in place of the node's -Z", SCONCE_FIELD_VEC3,
     offsetof(Camera3D, look_at), SCONCE_FIELD_OPTIONAL},
    {"clear", "The background; null draws over what is there", SCONCE_FIELD_COLOR,
     offsetof(Camera3D, clear), SCONCE_FIELD_OPTIONAL},
    {"viewport", "Fractions of the picture: x, y, width and height from the top left",
     SCONCE_FIELD_VEC4, offsetof(Camera3D, viewport)},
    {"layers", "The nodes that it sees", SCONCE_FIELD_MASK, offsetof(Camera3D, layers)},
    {"order", "Lower draws first", SCONCE_FIELD_INT, offsetof(Camera3D, order), SCONCE_FIELD_ORDER},
    {"active", "Whether it draws", SCONCE_FIELD_BOOL, offsetof(Camera3D, active)},
    {"antialias", "Whether edges are smoothed", SCONCE_FIELD_BOOL, offsetof(Camera3D, antialias)},
    {"resolution", "A fixed size in pixels, scaled up by a whole number", SCONCE_FIELD_VEC2,
     offsetof(Camera3D, resolution), SCONCE_FIELD_OPTIONAL},
    {"target", "The name of a texture to draw into, instead of the frame", SCONCE_FIELD_TARGET,
     offsetof(Camera3D, target)},
};

const char* check_camera(const void* data, const char** field) {
    constexpr float rounded_one = 1.0001F;
    const auto& camera = *static_cast<const Camera3D*>(data);
    const bool flat = !std::isnan(camera.orthographic_height);
    const auto [x, y, width, height] = camera.viewport;
    const auto is_side = [](float side) {
        return side >= 1 && side <= 8192 && side == std::floor(side);
    };

    return first_broken(
        {{camera.fov_degrees > 0 && camera.fov_degrees < 180, "fovDegrees",
          "must be above 0 and below 180"},
         {!flat || camera.orthographic_height > 0, "orthographicHeight",
          "must be above 0, or null"},
         {flat || camera.near_plane > 0, "near", "must be above 0"},
         {camera.far_plane > camera.near_plane, "far", "must be greater than 'near'"},
         {std::min({x, y, width, height}) >= 0 && std::max(x + width, y + height) <= rounded_one,
          "viewport", "must be fractions [x, y, width, height] that lie within 0 to 1"},
         {std::isnan(camera.resolution[0]) ||
              (is_side(camera.resolution[0]) && is_side(camera.resolution[1])),
          "resolution", "must be two whole numbers from 1 to 8192"}},
        field);
}

void aim(const Camera3D& data, const float* world, sconce_camera& camera) {
    std::copy_n(world + 4, 3, camera.up);
    std::copy_n(world + 12, 3, camera.eye);

    const bool looks = !std::isnan(data.look_at[0]) &&
                       !std::equal(data.look_at.begin(), data.look_at.end(), camera.eye);
    for (size_t axis = 0; axis < 3; ++axis) {
        camera.forward[axis] = looks ? data.look_at[axis] - camera.eye[axis] : -world[8 + axis];
    }

    // At a scale of 0 this is not finite, and the scene reports the camera as lost.
    const float length = std::hypot(camera.forward[0], camera.forward[1], camera.forward[2]);
    for (float& lane : camera.forward) {
        lane /= length;
    }
}

sconce_status place_camera(void* /*self*/, const sconce_instance* instance, sconce_camera* out,
                           uint32_t* active) {
    const auto& data = *static_cast<const Camera3D*>(instance->data);
    *out = {.flags = SCONCE_CAMERA_3D | (data.antialias != 0 ? 0 : SCONCE_CAMERA_ALIASED),
            .layers = data.layers,
            .fov = data.fov_degrees * (std::numbers::pi_v<float> / 180),
            .orthographic_height =
                std::isnan(data.orthographic_height) ? 0 : data.orthographic_height,
            .near_plane = data.near_plane,
            .far_plane = data.far_plane};
    aim(data, instance->matrix, *out);

    std::copy(data.viewport.begin(), data.viewport.end(), out->viewport);
    if (std::isnan(data.clear[0])) {
        out->flags |= SCONCE_CAMERA_NO_CLEAR;
    } else {
        std::copy(data.clear.begin(), data.clear.end(), out->clear);
    }
    if (!std::isnan(data.resolution[0])) {
        std::copy(data.resolution.begin(), data.resolution.end(), out->resolution);
    }
    *active = data.active;
    return SCONCE_OK;
}

} // namespace

constinit const sconce_component mesh_component{.data_size = sizeof(MeshRenderer),
                                                .name = "MeshRenderer",
                                                .summary =
                                                    "A 3D mesh, with a material for each slot",
                                                .defaults = &mesh_defaults,
                                                .fields = mesh_fields,
                                                .field_count = std::size(mesh_fields),
                                                .check = check_mesh};

constinit const sconce_component animator_component{
    .data_size = sizeof(Animator),
    .name = "Animator",
    .summary = "Plays an animation of the model that its node instances",
    .defaults = &animator_defaults,
    .fields = animator_fields,
    .field_count = std::size(animator_fields)};

constinit const sconce_component clips_component{
    .data_size = sizeof(Clips),
    .name = "Clips",
    .summary = "On a top node of a hierarchy: what an Animator of it can play",
    .defaults = &clips_defaults,
    .fields = clips_fields,
    .field_count = std::size(clips_fields)};

constinit const sconce_component environment_component{
    .data_size = sizeof(Environment3D),
    .name = "Environment3D",
    .summary = "The light from all around, and the tone, of 3D cameras",
    .defaults = &environment_defaults,
    .fields = environment_fields,
    .field_count = std::size(environment_fields),
    .check = check_environment};

constinit const sconce_component punctual_light_component{
    .data_size = sizeof(PunctualLight),
    .name = "PunctualLight",
    .summary = "A light of a glTF model, in glTF's units",
    .defaults = &light_defaults,
    .fields = light_fields,
    .field_count = std::size(light_fields)};

constinit const sconce_component camera_component{
    .data_size = sizeof(Camera3D),
    .name = "Camera3D",
    .summary = "Draws 3D meshes, looking along its node's -Z",
    .defaults = &camera_defaults,
    .fields = camera_fields,
    .field_count = std::size(camera_fields),
    .check = check_camera};

constinit const sconce_system camera_system{.component = "Camera3D", .camera = place_camera};

} // namespace sconce::render3d::scenes
