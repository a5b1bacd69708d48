#include "rules.hpp"

#include <sconce/cpp/values.hpp>

#include <algorithm>

namespace sconce::lighting3d {
namespace {

/// Within this, a shader's squares and sums do not overflow.
constexpr float brightest = 1e12F;

bool within(float value, float least, float most) {
    return value >= least && value <= most;
}

Fault judge_entity_light(const sconce_light3d& light) {
    if (!within(light.intensity, 0, 10000)) {
        return {"intensity", "must be from 0 to 10,000"};
    }
    if (!within(light.range, 0.05F, 10000)) {
        return {"range", "must be from 0.05 to 10,000"};
    }
    if (!within(light.outer_degrees, 0.5F, 85)) {
        return {"outerDegrees", "must be from 0.5 to 85"};
    }
    return {};
}

Fault judge_physical_light(const sconce_light3d& light) {
    if (!within(light.intensity, 0, brightest)) {
        return {"intensity", "must be from 0 to 1e12"};
    }
    if (!within(light.range, 0, brightest)) {
        return {"range", "must be from 0, which is none, to 1e12"};
    }
    if ((light.flags & SCONCE_LIGHT3D_SHADOWS) != 0 && !within(light.outer_degrees, 0.5F, 85)) {
        return {"outerDegrees", "must be from 0.5 to 85 for shadows"};
    }
    if (!within(light.outer_degrees, 0, 90.001F)) {
        return {"outerDegrees", "must be from 0 to 90"};
    }
    return {};
}

} // namespace

Fault judge(const sconce_light3d& light) {
    if (light.kind > SCONCE_LIGHT3D_SUN) {
        return {"kind", "must be a point, a spot or a sun"};
    }
    if (!all_finite(light.position)) {
        return {"position", "must be three finite numbers"};
    }
    if (!all_finite(light.direction) ||
        std::count(light.direction, light.direction + 3, 0.0F) == 3) {
        return {"direction", "must be three finite numbers, not all 0"};
    }
    if (!std::all_of(light.color, light.color + 3, [](float lane) { return within(lane, 0, 1); })) {
        return {"color", "must be from 0 to 1 in each channel"};
    }
    if (!within(light.shadow_distance, 0.05F, 10000)) {
        return {"shadowDistance", "must be from 0.05 to 10,000"};
    }

    const Fault fault = (light.flags & SCONCE_LIGHT3D_PHYSICAL) != 0 ? judge_physical_light(light)
                                                                     : judge_entity_light(light);
    if (fault.field == nullptr && !within(light.inner_degrees, 0, light.outer_degrees)) {
        return {"innerDegrees",
                (light.flags & SCONCE_LIGHT3D_PHYSICAL) != 0
                    ? "must be from 0 to 'outerDegrees'"
                    : "must be from 0 to 'outerDegrees'; left out, they are 15 and 25"};
    }
    return fault;
}

Fault judge(const sconce_lighting3d& lighting) {
    if (lighting.shadow_faces > 16) {
        return {"shadowFaces", "must be from 0 to 16"};
    }
    if (lighting.shadow_resolution < 128 || lighting.shadow_resolution > 1024) {
        return {"shadowResolution", "must be from 128 to 1024"};
    }
    return {};
}

} // namespace sconce::lighting3d
