/// What a ray meets, and where slots are in the world: for a host's own instances, or for a scene's
/// `MeshRenderer`s. Meshes are taken as they are morphed and skinned, and not displaced. No call
/// needs a device.
#ifndef SCONCE_PICKING_H
#define SCONCE_PICKING_H

#include <sconce/meshes.h>
#include <sconce/scenes.h>

/// Meets the backs of triangles even where their material does not draw them.
#define SCONCE_RAY_BOTH_SIDES 1U

/// For a screen point, `sconce_views::to_ray` fills in `origin` and `direction`.
typedef struct sconce_ray {
    uint32_t size SCONCE_OR(sizeof(sconce_ray));
    uint32_t flags SCONCE_OR(0);
    float origin[3] SCONCE_OR(0, 0, 0);
    float direction[3] SCONCE_OR(0, 0, -1); ///< Of any length but 0.
    float reach SCONCE_OR(3.4e38F);         ///< In world units.
    uint32_t layers SCONCE_OR(SCONCE_ALL_LAYERS);
} sconce_ray;
#define SCONCE_RAY_INIT                                                                            \
    SCONCE_BRACES(sizeof(sconce_ray), 0, {0, 0, 0}, {0, 0, -1}, 3.4e38F, SCONCE_ALL_LAYERS)

typedef struct sconce_hit {
    uint32_t size SCONCE_OR(sizeof(sconce_hit));
    uint32_t instance SCONCE_OR(0); ///< Its place in the caller's array.
    sconce_node node SCONCE_OR(0);  ///< In a scene.
    uint32_t slot SCONCE_OR(0);     ///< The slot's number, from 1.
    uint32_t triangle SCONCE_OR(0); ///< From 0, among the slot's.
    float distance SCONCE_OR(0);    ///< In world units.
    float point[3] SCONCE_OR(0);
    float normal[3] SCONCE_OR(0); ///< Out of the triangle's front, and of length 1.
    float shares[3] SCONCE_OR(0); ///< Of the triangle's corners in `point`.
} sconce_hit;
#define SCONCE_HIT_INIT SCONCE_BRACES(sizeof(sconce_hit), 0, {0}, 0, 0, 0, {0}, {0}, {0})

/// A call that finds nothing returns `SCONCE_NOT_FOUND`, with no diagnostic. Bounds are the least
/// x, y and z and then the most, and touch the vertices.
typedef struct sconce_picking {
    uint32_t size SCONCE_OR(sizeof(sconce_picking));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Finds the nearest triangle, whatever its alpha. `instances` are as for
    /// `sconce_meshes::draw`.
    sconce_status (*pick)(void* self, const sconce_mesh_instance* instances, size_t count,
                          size_t stride, const sconce_ray* ray, sconce_hit* out);
    /// As `sconce_meshes::slot`, but with bounds in the world and the material that is drawn.
    sconce_status (*slot)(void* self, const sconce_mesh_instance* instance, uint32_t index,
                          sconce_mesh_slot* out);
    sconce_status (*bounds)(void* self, const sconce_mesh_instance* instances, size_t count,
                            size_t stride, float out[6]);

    /// The same three for the shown nodes of a scene, as they would be drawn now.
    sconce_status (*pick_scene)(void* self, sconce_scene scene, const sconce_ray* ray,
                                sconce_hit* out);
    sconce_status (*node_slot)(void* self, sconce_scene scene, sconce_node node, uint32_t index,
                               sconce_mesh_slot* out);
    sconce_status (*scene_bounds)(void* self, sconce_scene scene, float out[6]);
} sconce_picking;
SCONCE_INTERFACE(sconce_picking, "sconce.picking", 1)

#endif
