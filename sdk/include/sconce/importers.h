/// From source files to artifacts.
#ifndef SCONCE_IMPORTERS_H
#define SCONCE_IMPORTERS_H

#include <sconce/assets.h>

typedef struct sconce_source {
    uint32_t size SCONCE_OR(sizeof(sconce_source));
    uint32_t role SCONCE_OR(SCONCE_ROLE_COLOR); ///< As in `sconce_asset_request`.
    const char* path SCONCE_OR(0);              ///< For bytes from memory, only a name.
    const void* bytes SCONCE_OR(0);
    size_t byte_count SCONCE_OR(0);
    /// The whole text of `<path>.meta`, already checked to be a JSON object of a format that we
    /// read; null where there is none. The importer reads its "settings".
    const char* meta SCONCE_OR(0);
    uint32_t on_disk SCONCE_OR(0); ///< Whether `path` has neighbours that may be looked at.
    uint32_t reserved SCONCE_OR(0);
    const char* options SCONCE_OR(0); ///< As in `sconce_asset_request`.
    /// Takes, in one write each, the path of every other file that the importer reads or looks for,
    /// even if it then fails. Its `write` may be null.
    sconce_writer dependencies SCONCE_OR(0, 0);
} sconce_source;
#define SCONCE_SOURCE_INIT                                                                         \
    SCONCE_BRACES(sizeof(sconce_source), SCONCE_ROLE_COLOR, 0, 0, 0, 0, 0, 0, 0, {0, 0})

/// Contribute this to read a kind of file. Of those that accept a source, the last one wins.
typedef struct sconce_importer {
    uint32_t size SCONCE_OR(sizeof(sconce_importer));
    uint32_t reserved SCONCE_OR(0);
    void* self;
    const char* kind; ///< Of the artifacts that it makes.

    /// Whether the source is one of this importer's, by content where it can tell.
    uint32_t (*accepts)(void* self, const sconce_source* source);
    /// Writes the artifact. Touches no GPU, and writes no file.
    sconce_status (*cook)(void* self, const sconce_source* source, sconce_writer out);
    /// Writes a JSON object of facts about the source. May be null.
    sconce_status (*describe)(void* self, const sconce_source* source, sconce_writer out);
} sconce_importer;
SCONCE_INTERFACE(sconce_importer, "sconce.importer", 1)

typedef struct sconce_imports {
    uint32_t size SCONCE_OR(sizeof(sconce_imports));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Cooks bytes that the caller has in memory.
    sconce_status (*cook)(void* self, const char* kind, const sconce_source* source,
                          sconce_writer out);
    /// Writes a JSON object: the file's "kind", and the facts that its importer gives.
    sconce_status (*describe)(void* self, const char* path, sconce_writer out);
} sconce_imports;
SCONCE_INTERFACE(sconce_imports, "sconce.imports", 1)

#endif
