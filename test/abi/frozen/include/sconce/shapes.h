/// How a plugin that knows shapes, such as one for physics, offers them as shadow casters.
#ifndef SCONCE_SHAPES_H
#define SCONCE_SHAPES_H

#include <sconce/lights2d.h>
#include <sconce/scenes.h>

typedef struct sconce_contour {
    uint32_t size;
    uint32_t closed;      ///< Starts as 1. 0 makes it a chain.
    uint32_t point_count; ///< One past the limit is refused, so write only the points that fit.
    uint32_t reserved;
    float points[SCONCE_MAX_CONTOUR_POINTS][2];
} sconce_contour;

/// Contribute this to offer contours as shadow casters. A shape is named by a node and a key. Each
/// call returns `SCONCE_NOT_FOUND`, with no diagnostic, for an unknown node or key; of the
/// providers that know a shape, the last one is used.
typedef struct sconce_shapes {
    uint32_t size SCONCE_OR(sizeof(sconce_shapes));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Gives the keys of a node's shapes, in one write each.
    sconce_status (*keys)(void* self, sconce_node node, sconce_writer out);
    /// A number that changes whenever the shape's contour does. It is asked for in every frame.
    sconce_status (*revision)(void* self, sconce_node node, const char* key, uint64_t* out);
    /// Writes the shape's points, in the node's space. The caller owns `out`.
    sconce_status (*contour)(void* self, sconce_node node, const char* key, sconce_contour* out);
} sconce_shapes;
SCONCE_INTERFACE(sconce_shapes, "sconce.shapes", 1)

#endif
