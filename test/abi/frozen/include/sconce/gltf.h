/// The materials of a glTF or GLB file, as its importer reads them. No geometry is decoded.
#ifndef SCONCE_GLTF_H
#define SCONCE_GLTF_H

#include <sconce/base.h>

/// Takes the file of one image. What it is given lasts for the call. A failure ends the reading.
typedef struct sconce_gltf_images {
    void* self;
    sconce_status (*take)(void* self, uint32_t index, const char* name, const void* bytes,
                          size_t size);
} sconce_gltf_images;

/// Both calls fail for a model that requires an extension which is not supported, and report a
/// warning for each thing that they leave out.
typedef struct sconce_gltf {
    uint32_t size SCONCE_OR(sizeof(sconce_gltf));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Writes `[{"index", "name", "parts": [{"mesh", "name", "primitive"}]}]`. [any thread]
    sconce_status (*list_materials)(void* self, const char* path, sconce_writer out);

    /// Hands over each image that the material uses, once, and then writes the material as a
    /// `.material` file would have it, but with an image's index as each map's "texture".
    /// [any thread]
    sconce_status (*read_material)(void* self, const char* path, uint32_t index,
                                   sconce_gltf_images images, sconce_writer out);
} sconce_gltf;
SCONCE_INTERFACE(sconce_gltf, "sconce.gltf", 1)

#endif
