/// A node's relatives, and its components' values as their plugins hold them.
#ifndef SCONCE_NODE_DATA_H
#define SCONCE_NODE_DATA_H

#include <sconce/components.h>

typedef struct sconce_node_data {
    uint32_t size SCONCE_OR(sizeof(sconce_node_data));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Copies a field, which has `size` bytes by its `SCONCE_FIELD_` type. It takes no hold on a
    /// handle. Returns `SCONCE_NOT_FOUND`, with no diagnostic, unless the node has the component
    /// and that is valid.
    sconce_status (*read)(void* self, sconce_node node, const char* component, const char* field,
                          void* out, size_t size);
    /// Gives a node's first child and its next sibling. Either may be null.
    sconce_status (*relatives)(void* self, sconce_node node, sconce_node* child, sconce_node* next);
} sconce_node_data;
SCONCE_INTERFACE(sconce_node_data, "sconce.node_data", 1)

#endif
