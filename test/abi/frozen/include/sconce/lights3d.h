/// 3D lights: in bulk for a camera, or by name on a scene's nodes.
#ifndef SCONCE_LIGHTS3D_H
#define SCONCE_LIGHTS3D_H

#include <sconce/scenes.h>

/// The most lights that shine for one camera, and the most on one node.
#define SCONCE_MAX_LIGHTS3D 4096U
#define SCONCE_MAX_NODE_LIGHTS 16U

#define SCONCE_LIGHT3D_POINT 0
#define SCONCE_LIGHT3D_SPOT 1
#define SCONCE_LIGHT3D_SUN 2 ///< It has a direction and no place.

#define SCONCE_LIGHT3D_SHADOWS 1U
/// It has glTF's units and falloff: `intensity` is candela, or for a sun lux, and has no upper
/// limit; a `range` of 0 is none; and a cone may be up to 90 degrees if it has no shadows.
#define SCONCE_LIGHT3D_PHYSICAL 2U

typedef struct sconce_light3d {
    uint32_t size SCONCE_OR(sizeof(sconce_light3d));
    uint32_t kind SCONCE_OR(SCONCE_LIGHT3D_POINT);
    uint32_t flags SCONCE_OR(0);
    uint32_t layers SCONCE_OR(SCONCE_ALL_LAYERS); ///< It shines for a camera that shares one.
    float position[3] SCONCE_OR(0, 0, 0);
    float direction[3] SCONCE_OR(0, 0, -1); ///< The way that it shines, of any length but 0.
    float color[3] SCONCE_OR(1, 1, 1);      ///< Linear, 0 to 1.
    /// 0 to 10,000. A white, rough surface that faces it shows `intensity (1 - d / range)^2`.
    float intensity SCONCE_OR(1);
    float range SCONCE_OR(15);            ///< 0.05 to 10,000.
    float inner_degrees SCONCE_OR(15);    ///< Half-angles: from 0 to the outer,
    float outer_degrees SCONCE_OR(25);    ///< and from 0.5 to 85.
    float shadow_distance SCONCE_OR(100); ///< How far into the picture a sun's shadows reach.
} sconce_light3d;
#define SCONCE_LIGHT3D_INIT                                                                        \
    SCONCE_BRACES(sizeof(sconce_light3d), 0, 0, SCONCE_ALL_LAYERS, {0, 0, 0}, {0, 0, -1},          \
                  {1, 1, 1}, 1, 15, 15, 25, 100)

/// Every pixel sums every light in view. The picture is the same, so this is for comparison.
#define SCONCE_LIGHTING3D_UNCLUSTERED 1U

typedef struct sconce_lighting3d {
    uint32_t size SCONCE_OR(sizeof(sconce_lighting3d));
    uint32_t flags SCONCE_OR(0);
    uint32_t shadow_faces SCONCE_OR(12);       ///< 0 to 16. A spot takes one, and a point six.
    uint32_t shadow_resolution SCONCE_OR(512); ///< 128 to 1024, rounded up to a power of two.
} sconce_lighting3d;
#define SCONCE_LIGHTING3D_INIT SCONCE_BRACES(sizeof(sconce_lighting3d), 0, 12, 512)

typedef struct sconce_lights3d {
    uint32_t size SCONCE_OR(sizeof(sconce_lights3d));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Adds lights to an open view. `stride` is the bytes from one to the next, and the first
    /// one's `size` speaks for all. An invalid one is left out, the others are taken, and the call
    /// fails.
    sconce_status (*submit)(void* self, sconce_view view, const sconce_light3d* lights,
                            size_t count, size_t stride);
    /// For the camera of an open view. `lighting` may be null, for the defaults.
    sconce_status (*configure)(void* self, sconce_view view, const sconce_lighting3d* lighting);

    /// Creates or updates the light of that name in a node's `Lights`. `fields` is a JSON object
    /// as in a file, and what it leaves out is kept. A call that fails changes nothing.
    sconce_status (*set)(void* self, sconce_node node, const char* name, const char* fields);
    /// Sets `existed`, which may be null, to whether the node had such a light.
    sconce_status (*remove)(void* self, sconce_node node, const char* name, uint32_t* existed);
    /// Switches "headlight_left" and "headlight_right", and keeps their other fields. One that is
    /// missing is made: a spot with shadows, just ahead of the node's mesh.
    sconce_status (*set_headlights)(void* self, sconce_node node, uint32_t on);

    /// Writes a node's lights as a record with a version, which refers to nothing in the context.
    sconce_status (*write_record)(void* self, sconce_node node, sconce_writer out);
    /// Replaces a node's lights with a record's. One that is invalid, or of another version, is
    /// refused and changes nothing.
    sconce_status (*apply_record)(void* self, sconce_node node, const void* bytes, size_t size);
} sconce_lights3d;
SCONCE_INTERFACE(sconce_lights3d, "sconce.lights3d", 1)

#endif
