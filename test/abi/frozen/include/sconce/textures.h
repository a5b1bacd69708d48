/// Textures. Each call that gives one takes a hold on it, which `release` drops. They reach the
/// GPU when they are first drawn, and keep their pixels in memory, so they outlive a lost device.
#ifndef SCONCE_TEXTURES_H
#define SCONCE_TEXTURES_H

#include <sconce/gpu.h>

SCONCE_HANDLE(sconce_texture);

#define SCONCE_TEXTURE_PREMULTIPLIED 1U ///< Colour is already multiplied by alpha, in linear light.
#define SCONCE_TEXTURE_GREEN_DOWN 2U    ///< A normal map in the DirectX convention.
#define SCONCE_TEXTURE_NO_MIPS 4U
#define SCONCE_TEXTURE_BOTTOM_UP 8U ///< A wrapped texture's first row is its bottom.
#define SCONCE_TEXTURE_ENCODED 16U  ///< A wrapped texture holds sRGB bytes in a linear format.

typedef struct sconce_texture_desc {
    uint32_t size SCONCE_OR(sizeof(sconce_texture_desc));
    uint32_t width SCONCE_OR(0);
    uint32_t height SCONCE_OR(0);
    uint32_t role SCONCE_OR(SCONCE_ROLE_COLOR);
    /// Four bytes a texel, or blocks. Normals and data in four bytes are linear whatever this says.
    uint32_t format SCONCE_OR(SCONCE_FORMAT_SRGBA8);
    uint32_t levels SCONCE_OR(1); ///< Of blocks or a wrapped texture. Sconce makes the others'.
    uint32_t filter SCONCE_OR(SCONCE_FILTER_LINEAR);
    uint32_t wrap SCONCE_OR(SCONCE_WRAP_CLAMP);
    uint32_t flags SCONCE_OR(0);
    uint32_t reserved SCONCE_OR(0);
    const char* name SCONCE_OR(0); ///< For diagnostics.
} sconce_texture_desc;
#define SCONCE_TEXTURE_DESC_INIT                                                                   \
    SCONCE_BRACES(sizeof(sconce_texture_desc), 0, 0, 0, 0, 1, 0, 0, 0, 0, 0)

typedef struct sconce_textures {
    uint32_t size SCONCE_OR(sizeof(sconce_textures));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Loads "hero.png", or a frame of it as "hero.png#3", with the maps that belong to it.
    /// `origin` is as in `sconce_asset_request`, and may be null.
    sconce_status (*load)(void* self, const char* reference, uint32_t role,
                          const sconce_origin* origin, sconce_texture* out);
    /// From an image file in memory. `name` is for diagnostics.
    sconce_status (*decode)(void* self, const char* name, const void* bytes, size_t size,
                            uint32_t role, sconce_texture* out);
    /// From tight rows, top first; or from blocks, level after level.
    sconce_status (*create)(void* self, const sconce_texture_desc* desc, const void* bytes,
                            size_t size, sconce_texture* out);
    /// From a `GL_TEXTURE_2D` of the host's, which must outlive it.
    sconce_status (*wrap_gl)(void* self, const sconce_texture_desc* desc, uint32_t gl_texture,
                             sconce_texture* out);
    /// From an image of the `gpu` service, such as a view's. Once the image is gone it is clear.
    sconce_status (*wrap_image)(void* self, const sconce_texture_desc* desc, sconce_image image,
                                sconce_texture* out);
    /// A part of a sheet, with the same part of the sheet's channels. It never shows its
    /// neighbours. A hold on a frame is also a hold on its sheet.
    sconce_status (*frame)(void* self, sconce_texture sheet, sconce_rect area, sconce_texture* out);

    sconce_status (*retain)(void* self, sconce_texture texture);
    /// What has already been submitted with it still draws.
    sconce_status (*release)(void* self, sconce_texture texture);

    /// Replaces part of a texture that was created from rows, given in the same form. A view
    /// shows the pixels that a texture has when the view ends.
    sconce_status (*update)(void* self, sconce_texture texture, sconce_rect area, const void* bytes,
                            size_t size);
    /// Gives a texture a companion, such as "normal" or "emission", for shaders that ask for that
    /// channel. A null `map` removes it.
    sconce_status (*set_channel)(void* self, sconce_texture texture, const char* channel,
                                 sconce_texture map);
    sconce_status (*pixel_size)(void* self, sconce_texture texture, uint32_t* width,
                                uint32_t* height);
} sconce_textures;
SCONCE_INTERFACE(sconce_textures, "sconce.textures", 1)

#endif
