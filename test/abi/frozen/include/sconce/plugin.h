/// What a plugin exports, and how it registers what it offers.
#ifndef SCONCE_PLUGIN_H
#define SCONCE_PLUGIN_H

#include <sconce/context.h>

typedef struct sconce_plugin {
    uint32_t size;
    uint32_t abi; ///< `SCONCE_ABI`, as the plugin was built.

    /// Runs once for each context, after the providers of all that the manifest requires. If it
    /// fails, it frees what it made, and the core forgets what it registered.
    sconce_status (*start)(sconce_context* context, void** state);

    /// Frees `state`. Required services still work; other plugins may be gone. May be null.
    void (*stop)(void* state);
} sconce_plugin;

/// The one symbol that a plugin's library exports. Returns a constant.
SCONCE_EXTERN SCONCE_EXPORT const sconce_plugin* sconce_plugin_entry(void);

/// Registers the one table of a service that the manifest lists under `provides`. The table
/// starts with its size, and lives until the plugin stops. Only from `start`.
SCONCE_EXTERN SCONCE_EXPORT sconce_status sconce_provide(sconce_context* context,
                                                         sconce_interface service,
                                                         const void* table);

/// Registers one of any number of tables, for whoever reads that kind. The table lives until the
/// plugin stops. From `start`, or from the host, whose tables must outlive the context.
SCONCE_EXTERN SCONCE_EXPORT sconce_status sconce_contribute(sconce_context* context,
                                                            sconce_interface kind,
                                                            const void* table);

/// A number of 20 bits, not 0, that sets one pool's handles apart from those of every other pool
/// and context. [any thread]
SCONCE_EXTERN SCONCE_EXPORT uint32_t sconce_new_handle_tag(void);

#endif
