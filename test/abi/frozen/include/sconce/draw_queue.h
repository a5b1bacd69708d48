/// How plugins take part in a view: with things to draw, and with inputs for shaders.
#ifndef SCONCE_DRAW_QUEUE_H
#define SCONCE_DRAW_QUEUE_H

#include <sconce/views.h>

#define SCONCE_DISPLAY_LIGHTING 0
#define SCONCE_DISPLAY_UNLIT 1
#define SCONCE_DISPLAY_NORMALS 2
#define SCONCE_DISPLAY_SHADOWS 3

/// What a 3D camera sees. Matrices are column by column.
typedef struct sconce_open_space {
    /// From an offset from `eye` to the camera's own space, where it looks along -Z with +Y up.
    float to_camera[16];
    float projection[16]; ///< From there to clip space.
    float planes[6][4]; ///< An offset from `eye` is in view where each of x a + y b + z c + d >= 0.
    float eye[3];
    float near_plane;
    float far_plane;
    uint32_t layers; ///< 0 for a 2D camera.
} sconce_open_space;

/// A view between `begin` and `end`. The view owns it.
typedef struct sconce_open_view {
    uint32_t size;
    uint32_t display;
    sconce_view view;
    sconce_rect viewport; ///< In the image that is drawn into. A 3D camera's is settled at `end`.
    /// From world to the view's pixels: x' = m[0] x + m[2] y + m[4], y' = m[1] x + m[3] y + m[5].
    double to_screen[6];
    float bounds[4]; ///< A world box around all that is seen: min x, min y, max x, max y.
    float zoom;
    uint32_t layers;            ///< 0 for a 3D camera.
    uint32_t device_generation; ///< As in `sconce_device_info`.
    uint32_t camera_index;      ///< How many cameras have drawn into this frame before.
    sconce_open_space space;
} sconce_open_view;

typedef struct sconce_drawer {
    void* self;
    /// Draws items that came next to each other in the queue, inside the view's pass, with the
    /// blocks of `sconce/view.glsl` and `sconce/camera3d.glsl` bound. A 3D camera has cleared the
    /// depth buffer. Adds what it did to `stats`.
    sconce_status (*draw)(void* self, const sconce_open_view* view, const uint32_t* items,
                          size_t count, sconce_stats* stats);
} sconce_drawer;

typedef struct sconce_draw_queue {
    uint32_t size SCONCE_OR(sizeof(sconce_draw_queue));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Fails unless the view is between `begin` and `end`.
    sconce_status (*open_view)(void* self, sconce_view view, const sconce_open_view** out);
    /// Items are drawn by `order`, then as they were queued. `item` is a number of the drawer's
    /// own. `drawer` must last until the view ends.
    sconce_status (*enqueue)(void* self, sconce_view view, int32_t order,
                             const sconce_drawer* drawer, uint32_t item);
} sconce_draw_queue;
SCONCE_INTERFACE(sconce_draw_queue, "sconce.draw_queue", 1)

/// Contribute this to work once for each camera. Any function may be null.
typedef struct sconce_view_input {
    uint32_t size SCONCE_OR(sizeof(sconce_view_input));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Runs at `end`, before the pass: upload, and bind named blocks and images for any shader.
    sconce_status (*prepare)(void* self, const sconce_open_view* view, sconce_stats* stats);
    /// Runs when the view closes, drawn or not: drop what was submitted.
    sconce_status (*finish)(void* self, sconce_view view);
    /// Runs when the view is destroyed.
    sconce_status (*forget)(void* self, sconce_view view);
} sconce_view_input;
SCONCE_INTERFACE(sconce_view_input, "sconce.view_input", 1)

#endif
