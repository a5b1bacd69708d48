/// Views: pictures that cameras draw into. Between `begin` and `end`, hand the view's sprites and
/// lights to their services; then present it or read it.
#ifndef SCONCE_VIEWS_H
#define SCONCE_VIEWS_H

#include <sconce/materials.h>

SCONCE_HANDLE(sconce_view);

#define SCONCE_ALL_LAYERS 0xffffffffU

/// Draw over what is there: an earlier camera's picture, or the framebuffer that is presented to.
#define SCONCE_CAMERA_NO_CLEAR 1U
/// Add to the frame that the last camera drew, instead of starting an empty one.
#define SCONCE_CAMERA_SAME_FRAME 2U
/// For a HUD: no light touches what it draws. A scene draws such cameras after all the others.
#define SCONCE_CAMERA_OVERLAY 4U
/// Sees 3D meshes, by the fields from `eye` on, and nothing 2D. Any other camera sees only 2D.
#define SCONCE_CAMERA_3D 8U
/// Leaves out the anti-aliasing of a 3D camera.
#define SCONCE_CAMERA_ALIASED 16U

/// +X is right and +Y is up.
typedef struct sconce_camera {
    uint32_t size SCONCE_OR(sizeof(sconce_camera));
    uint32_t flags SCONCE_OR(0);
    float x SCONCE_OR(0); ///< The world point at the centre of the viewport.
    float y SCONCE_OR(0);
    float rotation SCONCE_OR(0);             ///< Radians, anticlockwise.
    float zoom SCONCE_OR(32);                ///< Pixels per world unit.
    float clear[4] SCONCE_OR(0, 0, 0, 1);    ///< Linear, with straight alpha.
    float viewport[4] SCONCE_OR(0, 0, 1, 1); ///< Fractions x, y, w, h from the top left.
    uint32_t layers SCONCE_OR(SCONCE_ALL_LAYERS);
    /// If not 0, a fixed size in pixels to draw at. That picture is scaled up by the largest whole
    /// number that fits, and centred in the viewport. `zoom` and clip rectangles are in its pixels.
    uint32_t resolution[2] SCONCE_OR(0, 0);
    float time SCONCE_OR(0); ///< Seconds, which shaders get as `sconce_time`.

    float eye[3] SCONCE_OR(0, 0, 0);
    float forward[3] SCONCE_OR(0, 0, -1);   ///< Of any length but 0.
    float up[3] SCONCE_OR(0, 1, 0);         ///< Roughly. One along `forward` gives way to -Z or +Z.
    float fov SCONCE_OR(0.78539816F);       ///< Radians from the top to the bottom.
    float orthographic_height SCONCE_OR(0); ///< World units. If not 0, there is no perspective.
    float near_plane SCONCE_OR(0.05F);
    float far_plane SCONCE_OR(1000);
} sconce_camera;
#define SCONCE_CAMERA_INIT                                                                         \
    SCONCE_BRACES(sizeof(sconce_camera), 0, 0, 0, 0, 32, {0, 0, 0, 1}, {0, 0, 1, 1},               \
                  SCONCE_ALL_LAYERS, {0, 0}, 0, {0, 0, 0}, {0, 0, -1}, {0, 1, 0}, 0.78539816F, 0,  \
                  0.05F, 1000)

#define SCONCE_TONE_MAP_NONE 0    ///< Clamps.
#define SCONCE_TONE_MAP_NEUTRAL 1 ///< Khronos PBR Neutral.
#define SCONCE_TONE_MAP_ACES 2    ///< The fit that three.js uses.

#define SCONCE_MODE_AUTO 0 ///< HDR where the exposure, the tone map or an effect needs it.
#define SCONCE_MODE_LDR 1  ///< Drawn in sRGB bytes, so light stops at 1.
#define SCONCE_MODE_HDR 2  ///< Drawn in half floats, where the device can.

/// How a camera's light becomes its picture, after its effects.
typedef struct sconce_output {
    uint32_t size SCONCE_OR(sizeof(sconce_output));
    float exposure SCONCE_OR(1); ///< Multiplies the light, ahead of the tone map.
    uint32_t tone_map SCONCE_OR(SCONCE_TONE_MAP_NONE);
    uint32_t mode SCONCE_OR(SCONCE_MODE_AUTO);
} sconce_output;
#define SCONCE_OUTPUT_INIT SCONCE_BRACES(sizeof(sconce_output), 1, 0, 0)

/// Describes the last frame, over all its cameras.
typedef struct sconce_stats {
    uint32_t size SCONCE_OR(sizeof(sconce_stats));
    float cpu_ms SCONCE_OR(0); ///< From each `begin` to its `end`.
    uint32_t draw_calls SCONCE_OR(0);
    uint32_t sprites SCONCE_OR(0); ///< Drawn.
    uint32_t culled SCONCE_OR(0);
    uint32_t triangles SCONCE_OR(0);
    uint32_t lights SCONCE_OR(0);          ///< In view and shining.
    uint32_t lights_excluded SCONCE_OR(0); ///< In view, but over the budget.
    uint32_t shadow_lights SCONCE_OR(0);   ///< Of `lights`, those with shadows.
    uint32_t shadows_omitted SCONCE_OR(0); ///< Left out, because their shadows did not fit.
    uint32_t shadow_faces SCONCE_OR(0);    ///< In use. A 2D light's shadow is one.
    uint32_t shadows_rebuilt SCONCE_OR(0);
    uint32_t caster_draws SCONCE_OR(0); ///< Casters that went into the shadows that were rebuilt.
    uint32_t material_breaks SCONCE_OR(0); ///< Batches that ended at another material,
    uint32_t texture_breaks SCONCE_OR(0);  ///< at a texture on another page,
    uint32_t clip_breaks SCONCE_OR(0);     ///< at another clip rectangle,
    uint32_t order_breaks SCONCE_OR(0);    ///< or at things that were not submitted next.
    uint32_t hdr_cameras SCONCE_OR(0);
    /// Set by `read`: pixels with light that was added over nothing, which straight alpha loses.
    uint32_t lost_pixels SCONCE_OR(0);
    uint32_t meshes SCONCE_OR(0); ///< 3D instances that were drawn. The others count as `culled`.
} sconce_stats;
#define SCONCE_STATS_INIT                                                                          \
    SCONCE_BRACES(sizeof(sconce_stats), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

typedef struct sconce_views {
    uint32_t size SCONCE_OR(sizeof(sconce_views));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    sconce_status (*create)(void* self, uint32_t width, uint32_t height, sconce_view* out);
    sconce_status (*destroy)(void* self, sconce_view view);
    /// Free where the size is the same. Not between `begin` and `end`.
    sconce_status (*resize)(void* self, sconce_view view, uint32_t width, uint32_t height);
    sconce_status (*pixel_size)(void* self, sconce_view view, uint32_t* width, uint32_t* height);

    /// `camera` may be null, for the default one. Several views may be open at once.
    sconce_status (*begin)(void* self, sconce_view view, const sconce_camera* camera);
    /// Adds a material of the `post` domain to those that run, in order, over the viewport of an
    /// open view when it ends. `values` are for this use alone; one that fits no parameter fails
    /// the call.
    sconce_status (*add_effect)(void* self, sconce_view view, sconce_material effect,
                                const sconce_named_value* values, size_t value_count);
    /// For the camera of an open view. An overlay, a debug display and a view whose lighting is off
    /// take no exposure and no tone map.
    sconce_status (*set_output)(void* self, sconce_view view, const sconce_output* output);
    /// Draws all that was submitted. The view is closed afterwards, even if a part failed.
    sconce_status (*end)(void* self, sconce_view view);

    /// Puts the picture over what is in a GL framebuffer of the device's context (0 is the
    /// window), from its bottom left corner, blending in linear light.
    sconce_status (*present)(void* self, sconce_view view, uint32_t gl_framebuffer);
    /// Fills width x height x 4 bytes, top row first: sRGB with straight alpha.
    sconce_status (*read)(void* self, sconce_view view, void* pixels, size_t size);
    /// The picture as a texture for other views; in this one it is clear. The view owns it, and
    /// `resize` replaces it.
    sconce_status (*texture)(void* self, sconce_view view, sconce_texture* out);

    /// Convert `point` in place, by the last 2D camera that was no overlay. Screen points are
    /// pixels from the top left.
    sconce_status (*to_world)(void* self, sconce_view view, float point[2]);
    sconce_status (*to_screen)(void* self, sconce_view view, float point[2]);
    /// By the last 3D camera: the ray through a screen point, from the near plane and of length 1.
    sconce_status (*to_ray)(void* self, sconce_view view, const float point[2], float origin[3],
                            float direction[3]);
    /// By the same: converts a world point in place, to pixels and to its distance along the
    /// camera's axis, which is negative behind it.
    sconce_status (*project)(void* self, sconce_view view, float point[3]);

    /// With lighting off, lit materials show their bare surface. It starts on.
    sconce_status (*set_lighting)(void* self, sconce_view view, uint32_t on);
    sconce_status (*get_lighting)(void* self, sconce_view view, uint32_t* on);
    /// Chooses a display: "lighting" (the normal picture), or "normals" or "shadows", which take no
    /// effects. Another name is refused.
    sconce_status (*set_debug)(void* self, sconce_view view, const char* display);
    /// The name is a constant.
    sconce_status (*get_debug)(void* self, sconce_view view, const char** display);
    sconce_status (*stats)(void* self, sconce_view view, sconce_stats* out);
} sconce_views;
SCONCE_INTERFACE(sconce_views, "sconce.views", 1)

#endif
