/// The components' data and schemas.
#pragma once

#include <sconce/components.h>
#include <sconce/lights2d.h>

#include <array>

namespace sconce::lighting {

struct Light2D {
    uint32_t type = SCONCE_LIGHT2D_POINT;
    std::array<float, 4> color{1, 1, 1, 1};
    float intensity = 1;
    float range = 5;
    float falloff = 2;
    float height = 1;
    uint32_t layers = SCONCE_ALL_LAYERS;
    int32_t priority = 0;

    /// At the world's origin.
    [[nodiscard]] sconce_light2d light() const;
};

struct LightingEnvironment2D {
    sconce_node camera{};
    std::array<float, 4> ambient{1, 1, 1, 1};
    float ambient_intensity = 1;
    int32_t max_lights = 1024;

    [[nodiscard]] sconce_environment2d environment() const;
};

extern const sconce_component light_component;
extern const sconce_component environment_component;

} // namespace sconce::lighting
