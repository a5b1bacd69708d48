#include "rules.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace sconce::lighting {
namespace {

constexpr const char* amount_rule = "must be finite, and not negative";

bool is_amount(float value) {
    return value >= 0 && std::isfinite(value);
}

bool is_color(const float (&color)[3]) {
    return std::all_of(std::begin(color), std::end(color), is_amount);
}

} // namespace

Fault judge(const sconce_light2d& light) {
    if (light.type != SCONCE_LIGHT2D_POINT) {
        return {"type", "is unknown"};
    }
    if (!std::isfinite(light.x) || !std::isfinite(light.y)) {
        return {"position", "must be finite"};
    }
    if (!is_amount(light.range) || light.range == 0) {
        return {"range", "must be finite, and above 0"};
    }
    if (!is_color(light.color)) {
        return {"color", amount_rule};
    }
    if (!is_amount(light.intensity)) {
        return {"intensity", amount_rule};
    }
    if (!is_amount(light.height)) {
        return {"height", amount_rule};
    }
    if (!is_amount(light.falloff)) {
        return {"falloff", amount_rule};
    }
    return {};
}

Fault judge(const sconce_environment2d& environment) {
    if (!is_color(environment.ambient)) {
        return {"ambient", amount_rule};
    }
    if (!is_amount(environment.ambient_intensity)) {
        return {"ambientIntensity", amount_rule};
    }
    if (environment.max_lights > SCONCE_MAX_LIGHTS2D) {
        return {"maxLights", "must be from 0 to 4096"};
    }
    return {};
}

} // namespace sconce::lighting
