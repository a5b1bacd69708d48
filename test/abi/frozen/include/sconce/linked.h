/// Plugins that are linked into a program. The static library starts these, and loads no others.
#ifndef SCONCE_LINKED_H
#define SCONCE_LINKED_H

#include <sconce/plugin.h>

/// The static library has one of these for each of its plugins, as `sconce_linked_<name>`, with
/// `_` for `-`.
typedef struct sconce_linked_plugin {
    const char* manifest; ///< The text of its `plugin.json`.
    const sconce_plugin* (*entry)(void);
} sconce_linked_plugin;

/// Ends with a null. The library's own lists all that it has. A program that defines this itself,
/// as `sconce_link_static()` does for it, links only what it lists.
SCONCE_EXTERN const sconce_linked_plugin* const sconce_linked_plugins[];

#endif
