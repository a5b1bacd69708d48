/// Image files to pixels and back. Pixels are tight rows of straight RGBA8 from the top, with no
/// colour management.
#ifndef SCONCE_CODECS_H
#define SCONCE_CODECS_H

#include <sconce/base.h>

typedef struct sconce_codecs {
    uint32_t size SCONCE_OR(sizeof(sconce_codecs));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Knows the format by content. `name` is for diagnostics. [any thread]
    sconce_status (*decode)(void* self, const char* name, const void* bytes, size_t size,
                            uint32_t* width, uint32_t* height, sconce_writer pixels);

    /// Writes a PNG file under a temporary name, and renames it. [any thread]
    sconce_status (*save_png)(void* self, const char* path, const void* pixels, uint32_t width,
                              uint32_t height);
} sconce_codecs;
SCONCE_INTERFACE(sconce_codecs, "sconce.codecs", 1)

#endif
