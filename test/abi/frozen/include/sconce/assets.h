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
    /// A path with either slash, "id:<uuid>" or "builtin:<Name>". A file's `{"id", "path"}` is
    /// "id:<uuid>|<path>". A sub-asset's id gives the asset that it is part of.
    const char* reference SCONCE_OR(0);
    /// Where the reference is written. A relative path starts from that file's folder, or with no
    /// file from the working directory.
    sconce_origin origin SCONCE_OR(0);
    /// Cooks another artifact from the same source. For a shader, the variants to switch on,
    /// sorted, with commas between. One that starts with # only gets a handle apart. May be null.
    const char* options SCONCE_OR(0);
} sconce_asset_request;
#define SCONCE_ASSET_REQUEST_INIT                                                                  \
    SCONCE_BRACES(sizeof(sconce_asset_request), SCONCE_ROLE_COLOR, 0, 0, {0, 0, 0, 0}, 0)

/// Its pointers last until the asset's last release, or until a reload of it is committed.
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

    /// Looks for sources that have changed, and swaps in each one that passes every step. One that
    /// does not changes nothing, and its error stands until it is mended; the call still succeeds.
    /// Call it between frames, as often as each frame. `swapped` may be null.
    sconce_status (*reload)(void* self, uint32_t* swapped);
    /// Says that `asset` was acquired for a reference at `origin`, and was of no use. That file is
    /// then reloaded when the asset's source changes, as it is after an `acquire` that fails.
    sconce_status (*await_change)(void* self, sconce_asset asset, const sconce_origin* origin);
    /// Takes a reference apart: into one for `acquire`, which ends with the file's present path
    /// where that is known, and the name of the sub-asset that "#name" or an id picks, if any.
    /// `origin` may be null. What does not resolve is left for `acquire` to report.
    sconce_status (*split)(void* self, const char* reference, const sconce_origin* origin,
                           sconce_writer whole, sconce_writer part);
    /// Says that these are about to be acquired, so that their source can cook them side by side.
    /// It reports nothing, and changes nothing but the time. The next call drops what was not
    /// acquired, so end with one that has no requests.
    sconce_status (*prefetch)(void* self, const sconce_asset_request* requests, size_t count,
                              size_t stride);
} sconce_assets;
SCONCE_INTERFACE(sconce_assets, "sconce.assets", 1)

/// Contribute this to carry what is made from assets over a reload. Each reloader prepares; then
/// either each commits, or each that has prepared discards.
typedef struct sconce_reloader {
    uint32_t size SCONCE_OR(sizeof(sconce_reloader));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Builds on the side all that it has made from `asset`, which may be nothing, and changes
    /// nothing that shows. If committed, `next` is what `describe` gives from then on.
    sconce_status (*prepare)(void* self, sconce_asset asset, const sconce_asset_info* next);
    /// Swaps that in, while the old bytes are still there. Nothing in it may be able to fail.
    sconce_status (*commit)(void* self);
    sconce_status (*discard)(void* self);
    /// Nonzero puts reloading off until a later call, as in the middle of a frame. May be null.
    uint32_t (*busy)(void* self);
} sconce_reloader;
SCONCE_INTERFACE(sconce_reloader, "sconce.reloader", 1)

/// A source's note of the files that one read depended on, as they were then.
SCONCE_HANDLE(sconce_watch);

#define SCONCE_WATCH_SAME 0
#define SCONCE_WATCH_CHANGING 1 ///< One of the files is in the middle of being saved.
#define SCONCE_WATCH_CHANGED 2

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

    /// A source that can tell what has changed has all of the next four, and others have none.
    /// This is called in place of `read`. It may set `watch` even where it fails.
    sconce_status (*read_watched)(void* self, const sconce_asset_request* request,
                                  sconce_writer out, sconce_watch* watch);
    sconce_status (*unwatch)(void* self, sconce_watch watch);
    /// Looks for changes, and says whether any watch's state may differ since the last call. It is
    /// called each frame.
    sconce_status (*poll)(void* self, uint32_t* stirred);
    /// A `SCONCE_WATCH_` value, as of the last `poll`. Watches that were changed by the same save
    /// get the same `cause`, which is not 0.
    sconce_status (*state)(void* self, sconce_watch watch, uint32_t* state, uint64_t* cause);

    /// Writes the path of the file that has this id, and for a sub-asset's id its name. `hint` is
    /// the path that was written beside the id, joined as for `read`, or empty. Returns
    /// `SCONCE_NOT_FOUND`, with no diagnostic, to let the next source try. A hint is to be believed
    /// only where that file has the id. May be null.
    sconce_status (*locate)(void* self, const char* id, const char* hint, sconce_writer path,
                            sconce_writer part);
    /// As that of `sconce_assets`, with paths joined as for `read`. May be null.
    sconce_status (*prefetch)(void* self, const sconce_asset_request* requests, size_t count,
                              size_t stride);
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
