#include "components.hpp"

#include "camera.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace sconce::view {
namespace {

struct Camera2D {
    sconce_view target{};
    float zoom = 32;
    std::array<float, 4> clear{0, 0, 0, 1};
    std::array<float, 4> viewport{0, 0, 1, 1};
    uint32_t layers = SCONCE_ALL_LAYERS;
    int32_t order = 0;
    uint32_t active = 1;
    uint32_t overlay = 0;
    std::array<float, 2> resolution{NAN, NAN};
    float height = NAN;
};
constexpr Camera2D defaults;

constexpr sconce_field fields[] = {
    {"zoom", "Pixels per world unit", SCONCE_FIELD_FLOAT, offsetof(Camera2D, zoom)},
    {"clear", "The background; null draws over what is there", SCONCE_FIELD_COLOR,
     offsetof(Camera2D, clear), SCONCE_FIELD_OPTIONAL},
    {"viewport", "Fractions of the picture: x, y, width and height from the top left",
     SCONCE_FIELD_VEC4, offsetof(Camera2D, viewport)},
    {"layers", "The nodes that it sees", SCONCE_FIELD_MASK, offsetof(Camera2D, layers)},
    {"order", "Lower draws first", SCONCE_FIELD_INT, offsetof(Camera2D, order), SCONCE_FIELD_ORDER},
    {"active", "Whether it draws", SCONCE_FIELD_BOOL, offsetof(Camera2D, active)},
    {"overlay", "For a HUD: it draws last and unlit, and clears only if `clear` is given",
     SCONCE_FIELD_BOOL, offsetof(Camera2D, overlay)},
    {"resolution", "A fixed size in pixels, scaled up by a whole number", SCONCE_FIELD_VEC2,
     offsetof(Camera2D, resolution), SCONCE_FIELD_OPTIONAL},
    {"target", "The name of a texture to draw into, instead of the frame", SCONCE_FIELD_TARGET,
     offsetof(Camera2D, target)},
    {"height", "In place of the zoom: the world units from top to bottom, at any size",
     SCONCE_FIELD_FLOAT, offsetof(Camera2D, height), SCONCE_FIELD_OPTIONAL},
};

constexpr uint64_t clear_bit = 1 << 1;
static_assert(std::string_view(fields[1].name) == "clear");

sconce_camera camera_of(const Camera2D& data) {
    sconce_camera camera{.zoom = data.zoom, .layers = data.layers};
    std::copy(data.viewport.begin(), data.viewport.end(), camera.viewport);
    if (std::isnan(data.clear[0])) {
        camera.flags = SCONCE_CAMERA_NO_CLEAR;
    } else {
        std::copy(data.clear.begin(), data.clear.end(), camera.clear);
    }
    camera.flags |= data.overlay != 0 ? SCONCE_CAMERA_OVERLAY : 0;

    // What is not a whole number above 0 becomes one that `judge` refuses.
    for (size_t lane = 0; lane < 2 && !std::isnan(data.resolution[0]); ++lane) {
        const float side = data.resolution[lane];
        const bool whole = side >= 1 && side < 1e9F && side == std::floor(side);
        camera.resolution[lane] = whole ? static_cast<uint32_t>(side) : UINT32_MAX;
    }
    return camera;
}

const char* check_camera(const void* data, const char** field) {
    const auto& camera = *static_cast<const Camera2D*>(data);
    const CameraFault fault = camera.height < 1e-4F || camera.height > 1e8F
                                  ? CameraFault{"height", "must be from 1e-4 to 1e8, or null"}
                                  : judge(camera_of(camera));
    *field = fault.field;
    return fault.rule;
}

sconce_status place_camera(void* /*self*/, const sconce_instance* instance, sconce_camera* out,
                           uint32_t* active) {
    const auto& data = *static_cast<const Camera2D*>(instance->data);
    const float* world = instance->world;
    *out = camera_of(data);
    if (data.overlay != 0 && (instance->given & clear_bit) == 0) {
        out->flags |= SCONCE_CAMERA_NO_CLEAR;
    }
    out->x = world[4];
    out->y = world[5];
    out->orthographic_height = std::isnan(data.height) ? 0 : data.height;

    // A camera below a node that is mirrored left to right, as a character that turns round is,
    // stays upright.
    const bool mirrored = world[0] * world[3] < world[1] * world[2];
    out->rotation = mirrored ? std::atan2(-world[2], world[3]) : std::atan2(world[1], world[0]);
    *active = data.active;
    return SCONCE_OK;
}

} // namespace

constinit const sconce_component camera_component{.data_size = sizeof(Camera2D),
                                                  .name = "Camera2D",
                                                  .summary = "Draws the plane, centred on its node",
                                                  .defaults = &defaults,
                                                  .fields = fields,
                                                  .field_count = std::size(fields),
                                                  .check = check_camera};

constinit const sconce_system camera_system{.component = "Camera2D", .camera = place_camera};

} // namespace sconce::view
