/// Fonts, and text that takes its turn among sprites.
#ifndef SCONCE_TEXT_H
#define SCONCE_TEXT_H

#include <sconce/assets.h>
#include <sconce/sprites.h>

/// An asset of the kind "font".
typedef sconce_asset sconce_font;

/// Which point of each line lies on the Y axis.
#define SCONCE_ALIGN_LEFT 0
#define SCONCE_ALIGN_CENTER 1
#define SCONCE_ALIGN_RIGHT 2

/// Which height of the whole text lies on the X axis.
#define SCONCE_ANCHOR_TOP 0
#define SCONCE_ANCHOR_MIDDLE 1
#define SCONCE_ANCHOR_BOTTOM 2
#define SCONCE_ANCHOR_BASELINE 3 ///< Of the first line.

/// The most bytes in one text.
#define SCONCE_MAX_TEXT_BYTES 16777216U

/// A text whose place is not finite is culled.
typedef struct sconce_text {
    uint32_t size SCONCE_OR(sizeof(sconce_text));
    uint32_t align SCONCE_OR(SCONCE_ALIGN_LEFT);
    sconce_font font SCONCE_OR(0);
    const char* text SCONCE_OR(0);     ///< Null is empty.
    size_t length SCONCE_OR(SIZE_MAX); ///< In bytes. `SIZE_MAX` reads up to a zero byte.
    /// To the world: x' = m[0] x + m[2] y + m[4], y' = m[1] x + m[3] y + m[5].
    float transform[6] SCONCE_OR(1, 0, 0, 1, 0, 0);
    float color[4] SCONCE_OR(1, 1, 1, 1); ///< Linear, with straight alpha.
    /// The em, in world units. The natural size is the font's `defaultSize` / 32.
    float font_size SCONCE_OR(SCONCE_NATURAL_SIZE);
    float wrap SCONCE_OR(0); ///< The longest that a line may be, in world units. 0 is no limit.
    float line_spacing SCONCE_OR(1); ///< Multiplies the font's distance between baselines.
    uint32_t anchor SCONCE_OR(SCONCE_ANCHOR_TOP);
} sconce_text;
#define SCONCE_TEXT_INIT                                                                           \
    SCONCE_BRACES(sizeof(sconce_text), 0, {0}, 0, SIZE_MAX, {1, 0, 0, 1, 0, 0}, {1, 1, 1, 1},      \
                  SCONCE_NATURAL_SIZE, 0, 1, 0)

/// The box of a text's lines, by the font's advances, ascender and descender. It is in world units,
/// before the transform.
typedef struct sconce_text_extent {
    uint32_t size SCONCE_OR(sizeof(sconce_text_extent));
    uint32_t lines SCONCE_OR(0);
    float left SCONCE_OR(0);
    float top SCONCE_OR(0);
    float width SCONCE_OR(0);
    float height SCONCE_OR(0);
    float baseline SCONCE_OR(0);    ///< The Y of the first line's.
    float line_height SCONCE_OR(0); ///< From one baseline to the next.
} sconce_text_extent;
#define SCONCE_TEXT_EXTENT_INIT SCONCE_BRACES(sizeof(sconce_text_extent), 0, 0, 0, 0, 0, 0, 0)

typedef struct sconce_texts {
    uint32_t size SCONCE_OR(sizeof(sconce_texts));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Takes a hold on a font. `origin` is as in `sconce_asset_request`, and may be null.
    sconce_status (*load_font)(void* self, const char* reference, const sconce_origin* origin,
                               sconce_font* out);
    /// What has already been submitted with it still draws.
    sconce_status (*release_font)(void* self, sconce_font font);

    /// Submits texts to an open view, where they share batches with sprites. The style's overrides
    /// have a value for each text, and its borders and tile are not used. `style` may be null.
    /// A text at fault is left out, the others are taken, and the call returns its status.
    sconce_status (*draw)(void* self, sconce_view view, const sconce_sprite_style* style,
                          const sconce_text* texts, size_t count, size_t stride);
    /// Needs no device.
    sconce_status (*measure)(void* self, const sconce_text* text, sconce_text_extent* out);
} sconce_texts;
SCONCE_INTERFACE(sconce_texts, "sconce.texts", 1)

#endif
