/// 3D meshes, and the environment that lights them. A camera with `SCONCE_CAMERA_3D` draws them.
///
/// Space is right-handed with +Y up, and a triangle's front winds anticlockwise. A matrix is 16
/// floats, column by column, of which the last row is taken to be 0, 0, 0, 1.
#ifndef SCONCE_MESHES_H
#define SCONCE_MESHES_H

#include <sconce/views.h>

SCONCE_HANDLE(sconce_mesh);

/// The most instances for one camera.
#define SCONCE_MAX_MESH_INSTANCES 4194304U

/// The indices that one slot draws.
typedef struct sconce_mesh_part {
    uint32_t first_index;
    uint32_t index_count;
} sconce_mesh_part;

/// A host's arrays. Each has that many floats for every vertex, and all but `positions` may be
/// null.
typedef struct sconce_mesh_desc {
    uint32_t size SCONCE_OR(sizeof(sconce_mesh_desc));
    uint32_t primitive SCONCE_OR(SCONCE_PRIMITIVE_TRIANGLES); ///< Or `_LINES` or `_POINTS`.
    uint32_t vertex_count SCONCE_OR(0);
    uint32_t index_count SCONCE_OR(0);
    uint32_t part_count SCONCE_OR(0); ///< 0 gives one slot that draws all.
    uint32_t morph_count SCONCE_OR(0);
    const float* positions SCONCE_OR(0); ///< 3
    const float* normals SCONCE_OR(0);   ///< 3. With none, triangles are flat.
    const float* tangents SCONCE_OR(0);  ///< 4, as in glTF. With none, they follow `uvs`.
    const float* uvs SCONCE_OR(0);       ///< 2, from the picture's top left.
    const float* second_uvs SCONCE_OR(0);
    const float* colors SCONCE_OR(0);     ///< 4: linear, with straight alpha.
    const uint16_t* joints SCONCE_OR(0);  ///< 4 indices into an instance's `joints`,
    const float* weights SCONCE_OR(0);    ///< and 4 shares that add up to 1.
    const uint32_t* indices SCONCE_OR(0); ///< Null takes the vertices in turn.
    const sconce_mesh_part* parts SCONCE_OR(0);
    const float* morph_positions SCONCE_OR(0); ///< 3: offsets, one morph target after another.
    const float* morph_normals SCONCE_OR(0);
    const char* name SCONCE_OR(0); ///< For diagnostics.
} sconce_mesh_desc;
#define SCONCE_MESH_DESC_INIT                                                                      \
    SCONCE_BRACES(sizeof(sconce_mesh_desc), SCONCE_PRIMITIVE_TRIANGLES, 0, 0, 0, 0, 0, 0, 0, 0, 0, \
                  0, 0, 0, 0, 0, 0, 0, 0)

typedef struct sconce_mesh_info {
    uint32_t size SCONCE_OR(sizeof(sconce_mesh_info));
    uint32_t slot_count SCONCE_OR(0);
    uint32_t joint_count SCONCE_OR(0); ///< How many matrices its vertices refer to.
    uint32_t morph_count SCONCE_OR(0);
    uint32_t triangle_count SCONCE_OR(0);
    uint32_t revision SCONCE_OR(0); ///< Grows when a reload replaces the mesh.
    float bounds[6] SCONCE_OR(0);   ///< At rest, in its own space: the least x, y, z, the most.
    /// Its artifact of kind "mesh", until it is released or reloaded.
    const void* bytes SCONCE_OR(0);
    size_t byte_count SCONCE_OR(0);
} sconce_mesh_info;
#define SCONCE_MESH_INFO_INIT SCONCE_BRACES(sizeof(sconce_mesh_info), 0, 0, 0, 0, 0, {0}, 0, 0)

/// All of a mesh that has one material. What it gives lasts until the mesh is released or reloaded.
typedef struct sconce_mesh_slot {
    uint32_t size SCONCE_OR(sizeof(sconce_mesh_slot));
    int32_t source_material SCONCE_OR(-1); ///< Its index in the model's file, or -1.
    sconce_material material SCONCE_OR(0); ///< What it is drawn with where an instance gives none.
    uint32_t number SCONCE_OR(0); ///< From 1. It lasts across imports, so there may be gaps.
    uint32_t reserved SCONCE_OR(0);
    float bounds[6] SCONCE_OR(0);
    const char* name SCONCE_OR(0);
    const char* material_name SCONCE_OR(0);
} sconce_mesh_slot;
#define SCONCE_MESH_SLOT_INIT SCONCE_BRACES(sizeof(sconce_mesh_slot), -1, {0}, 0, 0, {0}, 0, 0)

#define SCONCE_MESH_CASTS_NO_SHADOW 1U

/// One that is not finite, or is flattened to a line or a point, is culled.
typedef struct sconce_mesh_instance {
    uint32_t size SCONCE_OR(sizeof(sconce_mesh_instance));
    uint32_t flags SCONCE_OR(0);
    sconce_mesh mesh SCONCE_OR(0);
    float world[16] SCONCE_OR(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1); ///< It may mirror.
    uint32_t layers SCONCE_OR(1);
    uint32_t reserved SCONCE_OR(0);
    uint32_t material_count SCONCE_OR(0);
    uint32_t override_count SCONCE_OR(0); ///< Up to `SCONCE_MAX_OVERRIDES`.
    uint32_t joint_count SCONCE_OR(0);    ///< 0 leaves it at rest; else at least the mesh's.
    uint32_t weight_count SCONCE_OR(0);   ///< 0 takes the mesh's own; those left out are 0.
    /// Of the `mesh3d` domain, by slot number less 1. A null one, or one left out, is the slot's
    /// own.
    const sconce_material* materials SCONCE_OR(0);
    /// Each reaches the slots whose material has an `@instance` parameter of that name and type.
    /// They do not break a batch.
    const sconce_named_value* overrides SCONCE_OR(0);
    /// Matrices from the mesh at rest to its pose. `world` is applied after them.
    const float* joints SCONCE_OR(0);
    const float* weights SCONCE_OR(0);        ///< By morph target.
    const sconce_origin* origin SCONCE_OR(0); ///< For diagnostics; may be null.
    const void* reserved_pointer SCONCE_OR(0);
} sconce_mesh_instance;
#define SCONCE_MESH_INSTANCE_INIT                                                                  \
    SCONCE_BRACES(sizeof(sconce_mesh_instance), 0, {0},                                            \
                  {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0,  \
                  0, 0)

#define SCONCE_ENVIRONMENT_SKYBOX 1U ///< Shows the map behind everything.
#define SCONCE_ENVIRONMENT_STUDIO 2U ///< A built-in studio stands in for a null `map`.

/// The light that comes from all around. Its exposure and tone map are the view's `set_output`.
typedef struct sconce_environment3d {
    uint32_t size SCONCE_OR(sizeof(sconce_environment3d));
    uint32_t flags SCONCE_OR(0);
    /// Equirectangular, with +Y at its top and +X at its centre, from where +Z is to the right.
    sconce_texture map SCONCE_OR(0);
    float ambient[3] SCONCE_OR(0, 0, 0); ///< Linear. It is added to the map's light.
    float intensity SCONCE_OR(1);        ///< Multiplies the map.
    float rotation SCONCE_OR(0);         ///< Turns the map: radians, anticlockwise about +Y.
    uint32_t reserved SCONCE_OR(0);
} sconce_environment3d;
#define SCONCE_ENVIRONMENT3D_INIT                                                                  \
    SCONCE_BRACES(sizeof(sconce_environment3d), 0, {0}, {0, 0, 0}, 1, 0, 0)

/// Each call that gives a mesh takes a hold on it, which `release` drops.
typedef struct sconce_meshes {
    uint32_t size SCONCE_OR(sizeof(sconce_meshes));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Loads "bottle.glb", "bottle.glb#mesh/Cap", "builtin:Cube", "builtin:Sphere" or
    /// "builtin:Plane", with its materials. `origin` is as in `sconce_asset_request`; may be null.
    sconce_status (*load)(void* self, const char* reference, const sconce_origin* origin,
                          sconce_mesh* out);
    sconce_status (*create)(void* self, const sconce_mesh_desc* desc, sconce_mesh* out);
    sconce_status (*retain)(void* self, sconce_mesh mesh);
    /// What has already been submitted with it still draws.
    sconce_status (*release)(void* self, sconce_mesh mesh);

    sconce_status (*describe)(void* self, sconce_mesh mesh, sconce_mesh_info* out);
    /// `index` is from 0. Past the last, `SCONCE_NOT_FOUND` with no diagnostic.
    sconce_status (*slot)(void* self, sconce_mesh mesh, uint32_t index, sconce_mesh_slot* out);

    /// Submits instances to an open view. All that a camera is given is sorted together: equal
    /// meshes with equal materials share a draw, and what is blended comes last, back to front.
    /// `stride` is the bytes from one to the next, and the first one's `size` speaks for all. One
    /// that is at fault is left out, the others are taken, and the call fails.
    sconce_status (*draw)(void* self, sconce_view view, const sconce_mesh_instance* instances,
                          size_t count, size_t stride);
    /// For the camera of an open view. One that is given none has the studio.
    sconce_status (*set_environment)(void* self, sconce_view view,
                                     const sconce_environment3d* environment);
} sconce_meshes;
SCONCE_INTERFACE(sconce_meshes, "sconce.meshes", 1)

#endif
