/// How a project answers for its files, with the help of whoever watches loose ones.
#ifndef SCONCE_CATALOGS_H
#define SCONCE_CATALOGS_H

#include <sconce/assets.h>

/// Contribute this to be asked before a file is cooked where it lies.
typedef struct sconce_catalog {
    uint32_t size SCONCE_OR(sizeof(sconce_catalog));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// As an asset source's. `dependencies` is as in `sconce_source`.
    sconce_status (*read)(void* self, const sconce_asset_request* request,
                          sconce_writer dependencies, sconce_writer out);
    /// As an asset source's.
    sconce_status (*locate)(void* self, const char* id, const char* hint, sconce_writer path,
                            sconce_writer part);
} sconce_catalog;
SCONCE_INTERFACE(sconce_catalog, "sconce.catalog", 1)

#endif
