/// From a reference to the bytes of an artifact: the cooked form that the runtime reads.
#ifndef SCONCE_ASSETS_H
#define SCONCE_ASSETS_H

#include <sconce/base.h>
#include <sconce/formats.h>

SCONCE_HANDLE(sconce_asset);

typedef struct sconce_asset_request {
    uint32_t size SCONCE_OR(sizeof(sconce_asset_request));
    uint32_t role SCONCE_OR(SCONCE_ROLE_COLOR); ///< For a texture whose settings name none.
    /// "texture", "shader", "include", "material", "scene", or a plugin's own.
    const char* kind SCONCE_OR(0);
    /// A path with either slash, "id:<uuid>" or "builtin:<Name>".
    const char* reference SCONCE_OR(0);
    /// Where the reference is written. A relative path starts from that file's folder, or with no
    /// file from the working directory.
    sconce_origin origin SCONCE_OR(0);
} sconce_asset_request;
#define SCONCE_ASSET_REQUEST_INIT                                                                  \
    SCONCE_BRACES(sizeof(sconce_asset_request), SCONCE_ROLE_COLOR, 0, 0, {0, 0, 0, 0})

/// Its pointers last until the asset's last release.
typedef struct sconce_asset_info {
    uint32_t size SCONCE_OR(sizeof(sconce_asset_info));
    uint32_t reserved SCONCE_OR(0);
    const char* name SCONCE_OR(0);  ///< The source's path, or the reference of a built-in.
    const void* bytes SCONCE_OR(0); ///< Aligned to 8.
    size_t byte_count SCONCE_OR(0);
} sconce_asset_info;
#define SCONCE_ASSET_INFO_INIT SCONCE_BRACES(sizeof(sconce_asset_info), 0, 0, 0, 0)

typedef struct sconce_assets {
    uint32_t size SCONCE_OR(sizeof(sconce_assets));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// While an asset is held, every spelling of its reference gives the same handle, and each
    /// needs its release. What does not resolve is `SCONCE_NOT_FOUND`: a warning where a file
    /// holds the reference, else an error. An unknown built-in is an error, unless a plugin that
    /// might have offered it is left out.
    sconce_status (*acquire)(void* self, const sconce_asset_request* request, sconce_asset* out);
    sconce_status (*release)(void* self, sconce_asset asset);
    sconce_status (*describe)(void* self, sconce_asset asset, sconce_asset_info* out);
} sconce_assets;
SCONCE_INTERFACE(sconce_assets, "sconce.assets", 1)

/// Contribute this to answer references: from loose files, a project, a pack or an archive.
typedef struct sconce_asset_source {
    uint32_t size SCONCE_OR(sizeof(sconce_asset_source));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Writes the artifact. A path in `request` is already joined to its origin's folder. Returns
    /// `SCONCE_NOT_FOUND`, with no diagnostic, to let the next source try; the last to be
    /// contributed is asked first.
    sconce_status (*read)(void* self, const sconce_asset_request* request, sconce_writer out);
    /// For a path that no source has, writes a path of this source's that may have been meant, or
    /// nothing. May be null.
    sconce_status (*suggest)(void* self, const char* path, sconce_writer out);
} sconce_asset_source;
SCONCE_INTERFACE(sconce_asset_source, "sconce.asset_source", 1)

typedef struct sconce_builtin {
    const char* kind;
    const char* name; ///< "Lit" answers "builtin:Lit". An include's is "sconce/lit.glsl".
    const void* bytes;
    size_t byte_count;
} sconce_builtin;

/// Contribute this to offer artifacts that live in the plugin. `sconce_add_shaders()` makes one.
typedef struct sconce_builtins {
    uint32_t size SCONCE_OR(sizeof(sconce_builtins));
    uint32_t count SCONCE_OR(0);
    const sconce_builtin* builtins SCONCE_OR(0);
} sconce_builtins;
SCONCE_INTERFACE(sconce_builtins, "sconce.builtins", 1)

#endif
