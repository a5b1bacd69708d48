/// From source files to artifacts.
#ifndef SCONCE_IMPORTERS_H
#define SCONCE_IMPORTERS_H

#include <sconce/assets.h>

/// What an importer may ask of whoever runs it, during the call that it was given to and on that
/// call's thread. References start from the source's folder. Each answer becomes a dependency.
typedef struct sconce_cookery {
    uint32_t size SCONCE_OR(sizeof(sconce_cookery));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Looks for the file that a path or an id names, without reading it. Writes its path, and the
    /// reference that an artifact should hold: in a project, by id. Else returns
    /// `SCONCE_NOT_FOUND`, with no diagnostic.
    sconce_status (*find)(void* self, const char* reference, sconce_writer path,
                          sconce_writer lasting);
    /// Writes the artifact of another source, or of a built-in. If that fails, nothing is reported.
    sconce_status (*artifact)(void* self, const sconce_asset_request* request, sconce_writer out);

    /// All from here on are null outside a project.
    /// Declares a request that the runtime makes for this artifact; "#name" may follow the
    /// reference. An export checks that it resolves, and packs the answer.
    sconce_status (*refer)(void* self, const sconce_asset_request* request);
    /// Declares a part that "#name" picks, and so gives it an id. A part keeps its id while either
    /// its name or its `key`, such as a frame's rectangle, stays the same.
    sconce_status (*sub_asset)(void* self, const char* kind, const char* name, const char* key);
    /// Makes the source a member of a group, which its importer's `gather` cooks into one artifact
    /// of that kind. Writes the reference to it, and counts as a `refer`.
    sconce_status (*join)(void* self, const char* kind, const char* name, sconce_writer reference);
    /// Declares a reference that the runtime answers with no file, as it does a render target's
    /// name.
    sconce_status (*offer)(void* self, const char* kind, const char* reference);
    /// Has a JSON value kept in the .meta, as its "memory", for the next cook to read: what must
    /// outlast both the source and the cache, such as the numbers of a mesh's slots.
    sconce_status (*remember)(void* self, const char* json);
} sconce_cookery;

typedef struct sconce_source {
    uint32_t size SCONCE_OR(sizeof(sconce_source));
    /// As in `sconce_asset_request`. It must make no difference where the settings have a "role".
    uint32_t role SCONCE_OR(SCONCE_ROLE_COLOR);
    const char* path SCONCE_OR(0); ///< For bytes from memory, only a name. No artifact may hold it.
    const void* bytes SCONCE_OR(0);
    size_t byte_count SCONCE_OR(0);
    /// The whole text of `<path>.meta`, already checked to be a JSON object of a format that we
    /// read; null where there is none. The importer reads its "settings".
    const char* meta SCONCE_OR(0);
    uint32_t on_disk SCONCE_OR(0); ///< Whether `path` has neighbours that may be looked at.
    uint32_t reserved SCONCE_OR(0);
    const char* options SCONCE_OR(0); ///< As in `sconce_asset_request`.
    /// Takes, in one write each and before it is opened, the path of every other file that the
    /// importer reads or looks for. Its `write` may be null.
    sconce_writer dependencies SCONCE_OR(0, 0);
    const char* id SCONCE_OR(0);                ///< Its UUID, in a project.
    const sconce_cookery* cookery SCONCE_OR(0); ///< Null for bytes from memory.
} sconce_source;
#define SCONCE_SOURCE_INIT                                                                         \
    SCONCE_BRACES(sizeof(sconce_source), SCONCE_ROLE_COLOR, 0, 0, 0, 0, 0, 0, 0, {0, 0}, 0, 0)

/// The sources that have joined one name, in the order of their ids.
typedef struct sconce_group {
    uint32_t size;
    uint32_t count;
    const char* kind;
    const char* name;
    void* self;
    /// Reads a member. What `out` points to lasts until the next call.
    sconce_status (*member)(void* self, uint32_t index, sconce_source* out);
} sconce_group;

/// What `accepts` returns, other than 0.
#define SCONCE_ACCEPT 1
/// It may be only a piece, as an include is: cook it if it is used.
#define SCONCE_ACCEPT_IF_ASKED 2

/// Contribute this to read a kind of file. Of those that accept a source, the last one wins.
/// Every function may run on several threads at once, touches no GPU, writes no file, calls no
/// service, and gives the same bytes for the same input. It reports as usual, without keys.
typedef struct sconce_importer {
    uint32_t size SCONCE_OR(sizeof(sconce_importer));
    uint32_t version SCONCE_OR(0); ///< Raise it when the same input cooks to other bytes.
    void* self;
    const char* kind; ///< Of the artifacts that it makes.

    /// Whether the source is one of this importer's, by content where it can tell.
    uint32_t (*accepts)(void* self, const sconce_source* source);
    /// Writes the artifact.
    sconce_status (*cook)(void* self, const sconce_source* source, sconce_writer out);

    /// All from here on may be null.
    /// Writes a JSON object of facts about the source.
    sconce_status (*describe)(void* self, const sconce_source* source, sconce_writer out);

    const char* schema; ///< A JSON Schema of its settings.
    /// Writes a JSON object with the value in effect of each setting. Fails where `cook` would
    /// refuse the settings.
    sconce_status (*settings)(void* self, const sconce_source* source, sconce_writer out);
    /// Writes a JSON object of settings for a source that is new to a project, of which those that
    /// the .meta lacks are written there, once. If its `options` start with "used", its `role` and
    /// the rest of them are those of its first use. It should `refer` to the files that the
    /// settings name, and be quick.
    sconce_status (*guess)(void* self, const sconce_source* source, sconce_writer out);
    /// Writes the artifact of a group that its sources have joined.
    sconce_status (*gather)(void* self, const sconce_group* group, sconce_writer out);
    /// Writes all that its artifacts depend on besides files, such as other plugins' contributions.
    sconce_status (*fingerprint)(void* self, sconce_writer out);
} sconce_importer;
SCONCE_INTERFACE(sconce_importer, "sconce.importer", 1)

typedef struct sconce_imports {
    uint32_t size SCONCE_OR(sizeof(sconce_imports));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Cooks bytes that the caller has in memory. [any thread]
    sconce_status (*cook)(void* self, const char* kind, const sconce_source* source,
                          sconce_writer out);
    /// Writes a JSON object: the file's "kind", and the facts that its importer gives.
    sconce_status (*describe)(void* self, const char* path, sconce_writer out);
    /// Writes the JSON Schema of the file's settings. Its .meta is not read.
    sconce_status (*schema)(void* self, const char* path, sconce_writer out);
    /// Validates the file's settings, and writes a JSON object with the value in effect of each.
    /// `meta` is a text to judge in place of the file's .meta, or null. Nothing is saved.
    sconce_status (*settings)(void* self, const char* path, const char* meta, sconce_writer out);
    /// Gives the importer that cooks the source as `kind`, or as any kind where that is empty.
    /// Where there is none, fails with what the source seems to be. [any thread]
    sconce_status (*choose)(void* self, const char* kind, const sconce_source* source,
                            sconce_importer* out);
} sconce_imports;
SCONCE_INTERFACE(sconce_imports, "sconce.imports", 1)

#endif
