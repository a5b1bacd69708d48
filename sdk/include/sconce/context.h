/// A context: one set of running plugins, and the registry in which they meet.
#ifndef SCONCE_CONTEXT_H
#define SCONCE_CONTEXT_H

#include <sconce/diagnostics.h>

/// The version of the library that is running, such as "0.1.0". [any thread]
SCONCE_EXTERN SCONCE_EXPORT const char* sconce_version(void);

typedef struct sconce_options {
    uint32_t size SCONCE_OR(sizeof(sconce_options));
    uint32_t reserved SCONCE_OR(0);
    /// Folders to search after the install's own and `SCONCE_PLUGIN_PATH`. Ends with a null.
    const char* const* plugin_paths SCONCE_OR(0);
    /// Names of plugins to leave out. Ends with a null.
    const char* const* without SCONCE_OR(0);
    sconce_sink sink SCONCE_OR(0); ///< Null is `sconce_print`.
    void* sink_user SCONCE_OR(0);
} sconce_options;
#define SCONCE_OPTIONS_INIT SCONCE_BRACES(sizeof(sconce_options), 0, 0, 0, 0, 0)

/// Finds and starts the plugins, and touches no GPU. A plugin that cannot start is reported and
/// skipped. `options` may be null. Returns null only when memory or `options` is at fault.
/// [any thread, which becomes the context's]
SCONCE_EXTERN SCONCE_EXPORT sconce_context* sconce_create(const sconce_options* options);

/// Stops the plugins in reverse order, which frees all that was made through them.
SCONCE_EXTERN SCONCE_EXPORT void sconce_destroy(sconce_context* context);

/// The table of a service, good until the context is destroyed. Null, with no diagnostic, where
/// no plugin provides it or the provider's table is older than the caller's.
SCONCE_EXTERN SCONCE_EXPORT const void* sconce_find(sconce_context* context,
                                                    sconce_interface service);

/// `SCONCE_FIND(context, views)` is a `const sconce_views*`.
#define SCONCE_FIND(context, name)                                                                 \
    ((const sconce_##name*)sconce_find(context, sconce_##name##_interface()))

/// The contribution at `index`, in the order in which plugins started, or null past the last.
/// Read contributions when they are needed, not at start-up: they come and go with their plugins.
SCONCE_EXTERN SCONCE_EXPORT const void* sconce_contribution(sconce_context* context,
                                                            sconce_interface kind, size_t index);

typedef struct sconce_plugin_info {
    uint32_t size;
    uint32_t loaded;
    const char* name;
    const char* version;
    const char* manifest;            ///< The path of its `plugin.json`.
    const char* reason;              ///< Why it is not loaded, or empty.
    const char* const* provides;     ///< Ends with a null.
    const char* const* requirements; ///< Ends with a null.
} sconce_plugin_info;

/// The plugin that was found at `index`, or null past the last. The context owns the result.
SCONCE_EXTERN SCONCE_EXPORT const sconce_plugin_info* sconce_plugin_at(sconce_context* context,
                                                                       size_t index);

#endif
