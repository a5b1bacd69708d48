/// What became of each light in a view, for tools that show it.
#ifndef SCONCE_LIGHT_REPORTS_H
#define SCONCE_LIGHT_REPORTS_H

#include <sconce/views.h>

#define SCONCE_LIGHT_SHINES 0
#define SCONCE_LIGHT_EXCLUDED 1       ///< There were more lights than the budget.
#define SCONCE_LIGHT_SHADOW_OMITTED 2 ///< It is left out, because its shadow did not fit.

typedef struct sconce_light_report {
    uint64_t id; ///< A 2D light's, which in a scene is its node. 0 for a 3D one.
    float position[3];
    uint32_t fate;              ///< A `SCONCE_LIGHT_` value.
    uint32_t shadow_faces;      ///< In use. A 2D light's shadow is one.
    uint32_t shadow_resolution; ///< A 2D shadow's directions, or the budget's side of a face.
} sconce_light_report;

/// A plugin that chooses among lights contributes this.
typedef struct sconce_light_reports {
    uint32_t size SCONCE_OR(sizeof(sconce_light_reports));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Has reports kept for a view, from its next frame on.
    sconce_status (*watch)(void* self, sconce_view view);
    /// Writes a `sconce_light_report` for each light that reached the picture of each camera of the
    /// view's last frame.
    sconce_status (*list)(void* self, sconce_view view, sconce_writer out);
} sconce_light_reports;
SCONCE_INTERFACE(sconce_light_reports, "sconce.light_reports", 1)

#endif
