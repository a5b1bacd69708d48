/// Image files to pixels and back. Formats are known by content. Images come out upright, in tight
/// rows from the top, with no colour management.
#ifndef SCONCE_CODECS_H
#define SCONCE_CODECS_H

#include <sconce/base.h>
#include <sconce/formats.h>

/// The format's colour space is the file's word. Without this flag, sRGB is only assumed.
#define SCONCE_DECODED_STATES_COLOR_SPACE 1U
#define SCONCE_DECODED_PREMULTIPLIED 2U

typedef struct sconce_decoded_image {
    uint32_t size SCONCE_OR(sizeof(sconce_decoded_image));
    uint32_t format SCONCE_OR(0); ///< `SRGBA8`, `RGBA8`, `RGBA16F` or blocks.
    uint32_t width SCONCE_OR(0);
    uint32_t height SCONCE_OR(0);
    uint32_t levels SCONCE_OR(0);
    uint32_t faces SCONCE_OR(0); ///< 1, or 6 for a cube: +X, -X, +Y, -Y, +Z, -Z.
    uint32_t flags SCONCE_OR(0);
    uint32_t reserved SCONCE_OR(0);
} sconce_decoded_image;
#define SCONCE_DECODED_IMAGE_INIT SCONCE_BRACES(sizeof(sconce_decoded_image), 0, 0, 0, 0, 0, 0, 0)

typedef struct sconce_codecs {
    uint32_t size SCONCE_OR(sizeof(sconce_codecs));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Writes the first level of the first face as straight RGBA8, with floats clamped to 0 to 1.
    /// `name` is for diagnostics. [any thread]
    sconce_status (*decode)(void* self, const char* name, const void* bytes, size_t size,
                            uint32_t* width, uint32_t* height, sconce_writer pixels);

    /// Writes texels that are ready for the GPU: each face in turn, with its levels from the
    /// largest. Of an array, only the first layer. [any thread]
    sconce_status (*decode_levels)(void* self, const char* name, const void* bytes, size_t size,
                                   sconce_decoded_image* image, sconce_writer texels);

    /// Writes straight RGBA8 to a PNG file under a temporary name, and renames it. [any thread]
    sconce_status (*save_png)(void* self, const char* path, const void* pixels, uint32_t width,
                              uint32_t height);
} sconce_codecs;
SCONCE_INTERFACE(sconce_codecs, "sconce.codecs", 1)

#endif
