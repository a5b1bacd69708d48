#include "rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

namespace sconce::lighting {
namespace {

constexpr const char* amount_rule = "must be finite, and not negative";
constexpr const char* positive_rule = "must be finite, and above 0";

/// With room for pi as people type it: 3.1416.
constexpr float half_turn = std::numbers::pi_v<float> + 1e-4F;

struct Rule {
    bool holds;
    const char* field;
    const char* sentence;
};

Fault first_broken(std::initializer_list<Rule> rules, const char* code) {
    for (const Rule& rule : rules) {
        if (!rule.holds) {
            return {rule.field, rule.sentence, code};
        }
    }
    return {};
}

bool is_amount(float value) {
    return value >= 0 && std::isfinite(value);
}

bool is_color(const float (&color)[3]) {
    return std::all_of(std::begin(color), std::end(color), is_amount);
}

} // namespace

Problem Fault::problem(std::string_view outcome, Origin origin) const {
    return {.code = code,
            .message = fmt::format("{}: its {} {}", outcome, field, rule),
            .origin = std::move(origin),
            .severity = severity};
}

Fault judge(const sconce_light2d& light) {
    if (light.type == SCONCE_LIGHT2D_DIRECTIONAL && (light.flags & SCONCE_LIGHT2D_SHADOWS) != 0) {
        return {"shadows", "must be off: a directional light casts none", "LGT002"};
    }
    if (!std::isfinite(light.x) || !std::isfinite(light.y) || !std::isfinite(light.rotation)) {
        return transform_fault;
    }
    return first_broken(
        {{light.type <= SCONCE_LIGHT2D_DIRECTIONAL, "type", "is unknown"},
         {is_amount(light.range) && light.range > 0, "range", positive_rule},
         {is_color(light.color), "color", amount_rule},
         {is_amount(light.intensity), "intensity", amount_rule},
         {is_amount(light.height), "height", amount_rule},
         {is_amount(light.falloff), "falloff", amount_rule},
         {is_amount(light.softness), "softness", amount_rule},
         {light.outer_angle >= 0 && light.outer_angle <= half_turn, "outerAngle",
          "must be from 0 to pi: it is the cone's full width, in radians"},
         {light.inner_angle >= 0 && light.inner_angle <= light.outer_angle, "innerAngle",
          "must be from 0 to outerAngle, in radians (it is pi / 4 unless it is given)"},
         {light.elevation > 0 && light.elevation <= half_turn / 2, "elevation",
          "must be above 0 and at most pi / 2, in radians"}},
        "LGT001");
}

Fault judge(const sconce_environment2d& environment) {
    const uint32_t bins = environment.shadow_resolution;
    return first_broken(
        {{is_color(environment.ambient), "ambient", amount_rule},
         {is_amount(environment.ambient_intensity), "ambientIntensity", amount_rule},
         {is_amount(environment.exposure) && environment.exposure > 0, "exposure", positive_rule},
         {environment.tone_map <= SCONCE_TONE_MAP_ACES, "toneMap", "is unknown"},
         {environment.mode <= SCONCE_MODE_HDR, "mode", "is unknown"},
         {bins >= 64 && bins <= 2048 && (bins & (bins - 1)) == 0, "shadowResolution",
          "must be a power of two from 64 to 2048"},
         {environment.shadow_budget <= SCONCE_MAX_SHADOWS2D, "shadowBudget",
          "must be from 0 to 256"},
         {environment.max_lights <= SCONCE_MAX_LIGHTS2D, "maxLights", "must be from 0 to 4096"}},
        "LGT003");
}

Fault judge_cookie(const sconce_texture_desc& cookie) {
    if (cookie.role == SCONCE_ROLE_COOKIE || cookie.role == SCONCE_ROLE_MASK ||
        cookie.role == SCONCE_ROLE_DATA) {
        return {};
    }
    return {"cookie", "must have the role \"cookie-mask\"", "LGT006", SCONCE_WARNING};
}

} // namespace sconce::lighting
