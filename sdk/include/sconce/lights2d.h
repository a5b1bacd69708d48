/// 2D lights. They shine on materials that ask for them, such as `builtin:Lit`. What is given to
/// a view lasts until its `end`.
#ifndef SCONCE_LIGHTS2D_H
#define SCONCE_LIGHTS2D_H

#include <sconce/views.h>

#define SCONCE_LIGHT2D_POINT 0

/// Adds `color * intensity * (1 - d / range)^falloff * max(0, dot(n, l))` at distance `d`.
typedef struct sconce_light2d {
    uint32_t size SCONCE_OR(sizeof(sconce_light2d));
    uint32_t type SCONCE_OR(SCONCE_LIGHT2D_POINT);
    uint64_t id SCONCE_OR(0); ///< The host's own. Keeps the choice steady when lights are too many.
    float x SCONCE_OR(0);
    float y SCONCE_OR(0);
    float height SCONCE_OR(1);         ///< Above the plane. Enters only the direction `l`.
    float color[3] SCONCE_OR(1, 1, 1); ///< Linear.
    float intensity SCONCE_OR(1);
    float range SCONCE_OR(5);
    float falloff SCONCE_OR(2);
    uint32_t layers SCONCE_OR(SCONCE_ALL_LAYERS); ///< Of the surfaces that it lights.
    int32_t priority SCONCE_OR(0);                ///< Higher is kept first.
    uint32_t reserved SCONCE_OR(0);
} sconce_light2d;
#define SCONCE_LIGHT2D_INIT                                                                        \
    SCONCE_BRACES(sizeof(sconce_light2d), 0, 0, 0, 0, 1, {1, 1, 1}, 1, 5, 2, SCONCE_ALL_LAYERS, 0, \
                  0)

#define SCONCE_MAX_LIGHTS2D 4096U

typedef struct sconce_environment2d {
    uint32_t size SCONCE_OR(sizeof(sconce_environment2d));
    float ambient[3] SCONCE_OR(1, 1, 1); ///< Linear.
    float ambient_intensity SCONCE_OR(1);
    uint32_t max_lights SCONCE_OR(1024); ///< In view at once, up to `SCONCE_MAX_LIGHTS2D`.
} sconce_environment2d;
#define SCONCE_ENVIRONMENT2D_INIT SCONCE_BRACES(sizeof(sconce_environment2d), {1, 1, 1}, 1, 1024)

typedef struct sconce_lights2d {
    uint32_t size SCONCE_OR(sizeof(sconce_lights2d));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Adds lights to an open view. The array is as for sprites. An invalid light is left out,
    /// the others are taken, and the call returns `SCONCE_INVALID`.
    sconce_status (*submit)(void* self, sconce_view view, const sconce_light2d* lights,
                            size_t count, size_t stride);
    /// Without this, the ambient is white, so a lit surface starts from its unlit look.
    sconce_status (*set_environment)(void* self, sconce_view view,
                                     const sconce_environment2d* environment);
} sconce_lights2d;
SCONCE_INTERFACE(sconce_lights2d, "sconce.lights2d", 1)

#endif
