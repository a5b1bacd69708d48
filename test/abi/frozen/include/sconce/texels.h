/// What is inside textures, for plugins that draw them.
#ifndef SCONCE_TEXELS_H
#define SCONCE_TEXELS_H

#include <sconce/textures.h>

/// A flag of a stored texture: its levels are its file's own, and cannot be made from the first.
#define SCONCE_TEXTURE_OWN_LEVELS 65536U

typedef struct sconce_texel_info {
    uint32_t size SCONCE_OR(sizeof(sconce_texel_info));
    uint32_t row_bytes SCONCE_OR(0);
    /// The first level, until the texture is gone. Null for blocks, floats and wrapped textures.
    const uint8_t* pixels SCONCE_OR(0);
    /// As stored, not as given: `maxSize` has been applied, green points up, and colour is
    /// premultiplied where the flags say so. It is last, so that it can grow.
    sconce_texture_desc desc SCONCE_OR(sizeof(sconce_texture_desc));
} sconce_texel_info;
#define SCONCE_TEXEL_INFO_INIT                                                                     \
    SCONCE_BRACES(sizeof(sconce_texel_info), 0, 0, SCONCE_TEXTURE_DESC_INIT)

typedef struct sconce_texels {
    uint32_t size SCONCE_OR(sizeof(sconce_texels));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    sconce_status (*describe)(void* self, sconce_texture texture, sconce_texel_info* out);
    /// The texture as an image of its own, with its mips. The texture owns it.
    sconce_status (*image)(void* self, sconce_texture texture, sconce_image* out);
    /// The companion in a channel, or null. If `map` is not null it stands in for the texture's
    /// own; where it is a sheet like the texture's, this gives the matching frame. Takes no hold.
    sconce_status (*channel)(void* self, sconce_texture texture, const char* channel,
                             sconce_texture map, sconce_texture* out);
    /// The pixels and image of a texture that is released while a pin is in stay where they are
    /// until that pin is out. A later pin has a greater number.
    sconce_status (*pin)(void* self, uint64_t* out);
    sconce_status (*unpin)(void* self, uint64_t pin);
    /// Decodes `row_count` rows of the first level into four linear floats for each texel. Returns
    /// `SCONCE_UNSUPPORTED`, with no diagnostic, for a wrapped texture.
    sconce_status (*read_rows)(void* self, sconce_texture texture, uint32_t first_row,
                               uint32_t row_count, float* out);
} sconce_texels;
SCONCE_INTERFACE(sconce_texels, "sconce.texels", 1)

#define SCONCE_TEXTURE_UPDATED 0
#define SCONCE_TEXTURE_RELINKED 1 ///< Its channels have changed.
#define SCONCE_TEXTURE_GONE 2
#define SCONCE_TEXTURE_REPLACED 3 ///< By a reload: all that `describe` and `image` gave is void.

/// Contribute this to keep copies of textures up to date.
typedef struct sconce_texture_watcher {
    uint32_t size SCONCE_OR(sizeof(sconce_texture_watcher));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// `area` is of an update. Must not call back into the texture services.
    sconce_status (*changed)(void* self, sconce_texture texture, uint32_t change, sconce_rect area);
} sconce_texture_watcher;
SCONCE_INTERFACE(sconce_texture_watcher, "sconce.texture_watcher", 1)

#endif
