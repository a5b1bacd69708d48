/// Sprites, as an array for each frame or as a list that is kept.
#ifndef SCONCE_SPRITES_H
#define SCONCE_SPRITES_H

#include <sconce/materials.h>
#include <sconce/views.h>

SCONCE_HANDLE(sconce_sprite_list);

#define SCONCE_SPRITE_FLIP_X 1U ///< Mirrors the picture, and leaves the quad where it is.
#define SCONCE_SPRITE_FLIP_Y 2U
#define SCONCE_SPRITE_NEAREST 4U ///< With neither this nor the next, the texture's filter.
#define SCONCE_SPRITE_LINEAR 8U

/// As a width or height: the texture's pixels / 32.
#define SCONCE_NATURAL_SIZE 3.402823466e+38F

/// A sprite whose place is not finite is culled.
typedef struct sconce_sprite {
    uint32_t size SCONCE_OR(sizeof(sconce_sprite));
    uint32_t flags SCONCE_OR(0);
    sconce_texture texture SCONCE_OR(0); ///< Null is white, one unit across.
    float x SCONCE_OR(0);                ///< Where its origin is in the world.
    float y SCONCE_OR(0);
    float width SCONCE_OR(SCONCE_NATURAL_SIZE); ///< World units. Negative mirrors about the origin.
    float height SCONCE_OR(SCONCE_NATURAL_SIZE);
    float origin[2] SCONCE_OR(0.5F, 0.5F); ///< Fractions from the bottom left.
    float rotation SCONCE_OR(0);           ///< Radians, anticlockwise about the origin.
    float skew SCONCE_OR(0);               ///< Radians by which the Y axis turns further.
    float tint[4] SCONCE_OR(1, 1, 1, 1);   ///< Linear, with straight alpha.
} sconce_sprite;
#define SCONCE_SPRITE_INIT                                                                         \
    SCONCE_BRACES(sizeof(sconce_sprite), 0, {0}, 0, 0, SCONCE_NATURAL_SIZE, SCONCE_NATURAL_SIZE,   \
                  {0.5F, 0.5F}, 0, 0, {1, 1, 1, 1})

/// Each sprite's own value for one `@instance` parameter. It does not break a batch.
typedef struct sconce_override {
    const char* name SCONCE_OR(0);
    /// The first sprite's: 1 to 4 `float`s, an `int32_t`, or a `uint32_t` that is 0 or 1.
    const void* values SCONCE_OR(0);
    uint32_t type SCONCE_OR(SCONCE_VALUE_FLOAT);
    uint32_t stride SCONCE_OR(0); ///< The bytes to the next sprite's. 0 gives all the same.
} sconce_override;

/// What the sprites of one call or list share.
typedef struct sconce_sprite_style {
    uint32_t size SCONCE_OR(sizeof(sconce_sprite_style));
    int32_t order SCONCE_OR(0);            ///< Lower is drawn first; equal, as submitted.
    sconce_material material SCONCE_OR(0); ///< Null is `builtin:Unlit`.
    uint32_t layers SCONCE_OR(1);          ///< For cameras and lights to choose by.
    uint32_t clipped SCONCE_OR(0);
    sconce_rect clip SCONCE_OR(0, 0, 0, 0); ///< In the view's pixels, where `clipped` is not 0.
    /// Nine-slice: left, top, right and bottom, in texels. These keep their size, and the rest
    /// stretches.
    float borders[4] SCONCE_OR(0, 0, 0, 0);
    float border_scale[2] SCONCE_OR(0.03125F, 0.03125F); ///< World units for a texel of border.
    /// How often the picture, or what lies within its borders, repeats.
    float tile[2] SCONCE_OR(1, 1);
    /// Up to `SCONCE_MAX_OVERRIDES`. A list has none here: it takes them from `override_list`.
    const sconce_override* overrides SCONCE_OR(0);
    size_t override_count SCONCE_OR(0);
} sconce_sprite_style;
#define SCONCE_SPRITE_STYLE_INIT                                                                   \
    SCONCE_BRACES(sizeof(sconce_sprite_style), 0, {0}, 1, 0, {0, 0, 0, 0}, {0, 0, 0, 0},           \
                  {0.03125F, 0.03125F}, {1, 1}, 0, 0)

/// Triangles in the plane. One with a corner that is not finite is culled.
typedef struct sconce_mesh2d {
    uint32_t size SCONCE_OR(sizeof(sconce_mesh2d));
    uint32_t flags SCONCE_OR(0); ///< `SCONCE_SPRITE_NEAREST` or `SCONCE_SPRITE_LINEAR`.
    sconce_texture texture SCONCE_OR(0);
    /// To the world: x' = m[0] x + m[2] y + m[4], y' = m[1] x + m[3] y + m[5].
    float transform[6] SCONCE_OR(1, 0, 0, 1, 0, 0);
    uint32_t vertex_count SCONCE_OR(0);
    uint32_t index_count SCONCE_OR(0);
    const float* positions SCONCE_OR(0); ///< Two for each vertex.
    const float* uvs SCONCE_OR(0);       ///< Two each, from the picture's top left. Null is zeros.
    const float* colors SCONCE_OR(0);    ///< Four each: linear, with straight alpha. Null is white.
    /// Three for a triangle. Null takes the vertices in turn.
    const uint32_t* indices SCONCE_OR(0);
} sconce_mesh2d;
#define SCONCE_MESH2D_INIT                                                                         \
    SCONCE_BRACES(sizeof(sconce_mesh2d), 0, {0}, {1, 0, 0, 1, 0, 0}, 0, 0, 0, 0, 0, 0)

/// The most sprites for one camera, or in one list.
#define SCONCE_MAX_SPRITES 16777216U

/// In each array, `stride` is the bytes from one sprite to the next, and the first one's `size`
/// speaks for all. A sprite with a stale texture is left out, the others are taken, and the call
/// returns `SCONCE_STALE`.
typedef struct sconce_sprites {
    uint32_t size SCONCE_OR(sizeof(sconce_sprites));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Submits sprites to an open view, to be drawn in order. Calls with one material share a
    /// batch, whatever their textures.
    sconce_status (*draw)(void* self, sconce_view view, sconce_material material,
                          const sconce_sprite* sprites, size_t count, size_t stride);
    sconce_status (*draw_styled)(void* self, sconce_view view, const sconce_sprite_style* style,
                                 const sconce_sprite* sprites, size_t count, size_t stride);

    /// An empty list, which holds its material but not its textures. `style` may be null.
    sconce_status (*create_list)(void* self, const sconce_sprite_style* style,
                                 sconce_sprite_list* out);
    sconce_status (*destroy_list)(void* self, sconce_sprite_list list);
    sconce_status (*style_list)(void* self, sconce_sprite_list list,
                                const sconce_sprite_style* style);
    /// Replaces the sprites from `first` on, and appends those that go past the end.
    sconce_status (*update_list)(void* self, sconce_sprite_list list, size_t first,
                                 const sconce_sprite* sprites, size_t count, size_t stride);
    /// Drops the sprites from `count` on.
    sconce_status (*truncate_list)(void* self, sconce_sprite_list list, size_t count);
    /// The view shows the list as it is when the view ends: its sprites, style and overrides. If it
    /// is changed after this call, its textures must last until then too.
    sconce_status (*draw_list)(void* self, sconce_view view, sconce_sprite_list list);
    /// Gives `count` sprites of a list, from `first` on, their own values of one parameter. Null
    /// `values` has them inherit again. The values outlast a reload that drops the parameter.
    sconce_status (*override_list)(void* self, sconce_sprite_list list, size_t first, size_t count,
                                   const sconce_override* values);

    /// Meshes take their turn among sprites, and share their batches. The style's overrides have a
    /// value for each mesh, and its borders and tile are not used. `style` may be null.
    sconce_status (*draw_meshes)(void* self, sconce_view view, const sconce_sprite_style* style,
                                 const sconce_mesh2d* meshes, size_t count, size_t stride);
} sconce_sprites;
SCONCE_INTERFACE(sconce_sprites, "sconce.sprites", 1)

#endif
