/// 2D lights, and the occluders that stop them. Lights shine on materials that ask for them, such
/// as `builtin:Lit`. What is given to a view lasts until its `end`.
#ifndef SCONCE_LIGHTS2D_H
#define SCONCE_LIGHTS2D_H

#include <sconce/views.h>

#define SCONCE_LIGHT2D_POINT 0
#define SCONCE_LIGHT2D_SPOT 1        ///< A cone about its X axis.
#define SCONCE_LIGHT2D_SPRITE 2      ///< Masked by its cookie.
#define SCONCE_LIGHT2D_DIRECTIONAL 3 ///< Along its X axis, the same everywhere. It has no shadows.

#define SCONCE_LIGHT2D_SHADOWS 1U
#define SCONCE_LIGHT2D_MIRRORED 2U ///< Its Y axis, which is its cookie's up, is clockwise from X.

/// Adds `color * intensity * (1 - d / range)^falloff * max(0, dot(n, l))` at distance `d`, times
/// its cone, its cookie and its visibility.
typedef struct sconce_light2d {
    uint32_t size SCONCE_OR(sizeof(sconce_light2d));
    uint32_t type SCONCE_OR(SCONCE_LIGHT2D_POINT);
    /// The host's own. Keeps the choice steady when lights are too many, and lets a light that
    /// moves reuse the memory of its shadow.
    uint64_t id SCONCE_OR(0);
    float x SCONCE_OR(0);
    float y SCONCE_OR(0);
    float height SCONCE_OR(1);         ///< Above the plane. Enters only the direction `l`.
    float color[3] SCONCE_OR(1, 1, 1); ///< Linear.
    float intensity SCONCE_OR(1);
    float range SCONCE_OR(5);
    float falloff SCONCE_OR(2);
    uint32_t layers SCONCE_OR(SCONCE_ALL_LAYERS); ///< Of the surfaces that it lights.
    int32_t priority SCONCE_OR(0);                ///< Higher is kept first.
    uint32_t flags SCONCE_OR(0);
    float rotation SCONCE_OR(0);               ///< Of its X axis: radians, anticlockwise.
    float inner_angle SCONCE_OR(0.785398163F); ///< A spot's full widths, up to pi.
    float outer_angle SCONCE_OR(1.570796327F);
    float elevation SCONCE_OR(0.785398163F); ///< How steeply a directional light meets the plane.
    /// Covers the square of side 2 x `range`. Best of `SCONCE_ROLE_COOKIE`; null is flat.
    sconce_texture cookie SCONCE_OR(0);
    uint32_t caster_layers SCONCE_OR(SCONCE_ALL_LAYERS); ///< Of the occluders that stop it.
    float softness SCONCE_OR(0); ///< The radius by which its shadows are blurred, in world units.
} sconce_light2d;
#define SCONCE_LIGHT2D_INIT                                                                        \
    SCONCE_BRACES(sizeof(sconce_light2d), 0, 0, 0, 0, 1, {1, 1, 1}, 1, 5, 2, SCONCE_ALL_LAYERS, 0, \
                  0, 0, 0.785398163F, 1.570796327F, 0.785398163F, {0}, SCONCE_ALL_LAYERS, 0)

#define SCONCE_OCCLUDER2D_CHAIN 1U          ///< Its last point is not joined to its first.
#define SCONCE_OCCLUDER2D_NO_SELF_SHADOW 2U ///< A polygon's inside is out of its own shadow.

/// The edges that cast nothing, by how they run around the light in the world.
#define SCONCE_CULL_NONE 0
#define SCONCE_CULL_CLOCKWISE 1
#define SCONCE_CULL_COUNTER_CLOCKWISE 2

/// A contour that light cannot cross. It has no edge of zero length, and does not cross itself.
typedef struct sconce_occluder2d {
    uint32_t size SCONCE_OR(sizeof(sconce_occluder2d));
    uint32_t flags SCONCE_OR(0);
    uint64_t id SCONCE_OR(0); ///< The host's own, for diagnostics. Changes are found by value.
    /// To the world: x' = m[0] x + m[2] y + m[4], y' = m[1] x + m[3] y + m[5].
    float transform[6] SCONCE_OR(1, 0, 0, 1, 0, 0);
    uint32_t layers SCONCE_OR(1);
    uint32_t cull_mode SCONCE_OR(SCONCE_CULL_NONE);
    const float* points SCONCE_OR(0); ///< Two numbers for each.
    size_t point_count SCONCE_OR(0);
} sconce_occluder2d;
#define SCONCE_OCCLUDER2D_INIT                                                                     \
    SCONCE_BRACES(sizeof(sconce_occluder2d), 0, 0, {1, 0, 0, 1, 0, 0}, 1, SCONCE_CULL_NONE, 0, 0)

/// For one camera.
#define SCONCE_MAX_LIGHTS2D 4096U
#define SCONCE_MAX_SHADOWS2D 256U
#define SCONCE_MAX_OCCLUDERS2D 65536U
#define SCONCE_MAX_CONTOUR_POINTS 256U

typedef struct sconce_environment2d {
    uint32_t size SCONCE_OR(sizeof(sconce_environment2d));
    float ambient[3] SCONCE_OR(1, 1, 1); ///< Linear.
    float ambient_intensity SCONCE_OR(1);
    float exposure SCONCE_OR(1); ///< These three are as in `sconce_output`.
    uint32_t tone_map SCONCE_OR(SCONCE_TONE_MAP_NONE);
    uint32_t mode SCONCE_OR(SCONCE_MODE_AUTO);
    /// The directions that a light's shadow tells apart: a power of two, from 64 to 2048.
    uint32_t shadow_resolution SCONCE_OR(1024);
    uint32_t shadow_budget SCONCE_OR(64); ///< Lights with shadows in view at once.
    uint32_t max_lights SCONCE_OR(1024);  ///< Lights in view at once.
} sconce_environment2d;
#define SCONCE_ENVIRONMENT2D_INIT                                                                  \
    SCONCE_BRACES(sizeof(sconce_environment2d), {1, 1, 1}, 1, 1, 0, 0, 1024, 64, 1024)

/// Arrays are as for sprites. An invalid element is left out, the others are taken, and the call
/// returns `SCONCE_INVALID`.
typedef struct sconce_lights2d {
    uint32_t size SCONCE_OR(sizeof(sconce_lights2d));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Adds lights to an open view. Their cookies must last until it ends.
    sconce_status (*submit)(void* self, sconce_view view, const sconce_light2d* lights,
                            size_t count, size_t stride);
    /// Adds occluders to an open view, those out of sight too. A light's shadow is kept from frame
    /// to frame for as long as the light and the occluders in its range are given as before.
    sconce_status (*submit_occluders)(void* self, sconce_view view,
                                      const sconce_occluder2d* occluders, size_t count,
                                      size_t stride);
    /// Without this, the ambient is white, so a lit surface starts from its unlit look.
    sconce_status (*set_environment)(void* self, sconce_view view,
                                     const sconce_environment2d* environment);
} sconce_lights2d;
SCONCE_INTERFACE(sconce_lights2d, "sconce.lights2d", 1)

#endif
