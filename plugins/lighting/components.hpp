/// The components' data and schemas.
#pragma once

#include "geometry.hpp"

#include <sconce/components.h>
#include <sconce/lights2d.h>

#include <span>

namespace sconce::lighting {

struct Light2D {
    sconce_light2d light; ///< All but its place, its flags and its colour.
    std::array<float, 4> color{1, 1, 1, 1};
    uint32_t shadows = 0;

    /// At the world's origin.
    [[nodiscard]] sconce_light2d unplaced() const;
};

/// Its bit in `sconce_instance::given`.
inline constexpr uint64_t cookie_given = 1 << 8;

struct LightOccluder2D {
    sconce_list points{};
    sconce_part shape{};
    uint32_t closed = 1;
    uint32_t cull_mode = SCONCE_CULL_NONE;
    uint32_t self_shadow = 1;

    [[nodiscard]] std::span<const Point> own_points() const {
        return {static_cast<const Point*>(points.items), points.count};
    }
};

struct LightingEnvironment2D {
    sconce_environment2d settings; ///< All but the ambient's colour.
    std::array<float, 4> ambient{1, 1, 1, 1};
    sconce_node camera{};

    [[nodiscard]] sconce_environment2d environment() const;
};

extern const sconce_component light_component;
extern const sconce_component occluder_component;
extern const sconce_component environment_component;

} // namespace sconce::lighting
