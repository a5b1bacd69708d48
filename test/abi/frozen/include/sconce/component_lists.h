/// Components that a file writes as a list of objects.
#ifndef SCONCE_COMPONENT_LISTS_H
#define SCONCE_COMPONENT_LISTS_H

#include <sconce/components.h>

/// Contribute this beside a component that has no fields, and whose data is one `sconce_list`. An
/// item that is at fault in a file is reported and left out, and the others are kept.
typedef struct sconce_component_list {
    uint32_t size SCONCE_OR(sizeof(sconce_component_list));
    uint32_t max_count SCONCE_OR(0);
    const char* component;
    /// The schema of each item, which is not itself contributed. Its fields hold no handles.
    const sconce_component* item;
    const char* key; ///< A `TEXT` field in which no two items may be alike; may be null.
    const void* reserved_pointer;
} sconce_component_list;
SCONCE_INTERFACE(sconce_component_list, "sconce.component_list", 1)

#endif
