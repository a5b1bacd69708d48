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

/// What the sprites of one call or list share.
typedef struct sconce_sprite_style {
    uint32_t size SCONCE_OR(sizeof(sconce_sprite_style));
    int32_t order SCONCE_OR(0);            ///< Lower is drawn first; equal, as submitted.
    sconce_material material SCONCE_OR(0); ///< Null is `builtin:Unlit`.
    uint32_t layers SCONCE_OR(1);          ///< For cameras and lights to choose by.
    uint32_t clipped SCONCE_OR(0);
    sconce_rect clip SCONCE_OR(0, 0, 0, 0); ///< In the view's pixels, where `clipped` is not 0.
} sconce_sprite_style;
#define SCONCE_SPRITE_STYLE_INIT                                                                   \
    SCONCE_BRACES(sizeof(sconce_sprite_style), 0, {0}, 1, 0, {0, 0, 0, 0})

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
    /// The view shows the sprites that the list has when the view ends.
    sconce_status (*draw_list)(void* self, sconce_view view, sconce_sprite_list list);
} sconce_sprites;
SCONCE_INTERFACE(sconce_sprites, "sconce.sprites", 1)

#endif
