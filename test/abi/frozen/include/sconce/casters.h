/// The meshes that a 3D camera has been given, from another point of view: for shadows.
#ifndef SCONCE_CASTERS_H
#define SCONCE_CASTERS_H

#include <sconce/draw_queue.h>

typedef struct sconce_caster_survey {
    uint32_t size SCONCE_OR(sizeof(sconce_caster_survey));
    uint32_t count SCONCE_OR(0);
    /// Differs whenever their depths might. It does not depend on the camera's place.
    uint64_t digest SCONCE_OR(0);
    float bounds[6] SCONCE_OR(0); ///< As offsets from the camera's eye: the least, then the most.
} sconce_caster_survey;
#define SCONCE_CASTER_SURVEY_INIT SCONCE_BRACES(sizeof(sconce_caster_survey), 0, 0, {0})

/// Call these from a view input's `prepare`. `space` has the open view's `eye` and `layers`, with
/// matrices and planes of the caller's own. Casters are the triangles that are not blended, from
/// both sides, whether or not the camera sees them.
typedef struct sconce_casters {
    uint32_t size SCONCE_OR(sizeof(sconce_casters));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Describes the casters within the planes.
    sconce_status (*survey)(void* self, sconce_view view, const sconce_open_space* space,
                            sconce_caster_survey* out);
    /// Clears the pass's viewport in an image of `SCONCE_FORMAT_DEPTH`, and draws them there.
    sconce_status (*draw)(void* self, sconce_view view, const sconce_open_space* space,
                          const sconce_pass* pass);
} sconce_casters;
SCONCE_INTERFACE(sconce_casters, "sconce.casters", 1)

#endif
