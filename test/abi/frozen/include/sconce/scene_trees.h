/// A scene as an editor sees it: its tree, where its file has each node, what lies under a point,
/// and a picture from a camera that is not the scene's.
#ifndef SCONCE_SCENE_TREES_H
#define SCONCE_SCENE_TREES_H

#include <sconce/components.h>

#define SCONCE_NODE_INSTANCED 1U ///< It is written in a file that the scene instances.
#define SCONCE_NODE_INSTANCES 2U ///< It has an "instance".
#define SCONCE_NODE_DISABLED 4U
#define SCONCE_NODE_FAULTY 8U ///< It is left out for a bad value, or one of its components is.
#define SCONCE_NODE_ANIMATED 16U

/// Its pointers last until the scene is next changed or reloaded.
typedef struct sconce_node_info {
    uint32_t size SCONCE_OR(sizeof(sconce_node_info));
    uint32_t flags SCONCE_OR(0);
    sconce_node parent SCONCE_OR(0);
    sconce_node first_child SCONCE_OR(0);
    sconce_node next SCONCE_OR(0);
    const char* name SCONCE_OR(0);
    const char* path SCONCE_OR(0); ///< As diagnostics name it.
    const char* file SCONCE_OR(0); ///< That it is written in.
    /// As in `sconce_instance`, when the scene was last drawn or settled. Null if it is not shown.
    const float* matrix SCONCE_OR(0);
    sconce_pose pose SCONCE_OR({0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1});
    uint32_t layers SCONCE_OR(0);
    uint32_t reserved SCONCE_OR(0);
} sconce_node_info;
#define SCONCE_NODE_INFO_INIT                                                                      \
    SCONCE_BRACES(sizeof(sconce_node_info), 0, {0}, {0}, {0}, 0, 0, 0, 0,                          \
                  {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, 0, 0)

/// What a camera from outside borrows from the scene. Either node may be null.
typedef struct sconce_scene_look {
    uint32_t size SCONCE_OR(sizeof(sconce_scene_look));
    uint32_t reserved SCONCE_OR(0);
    sconce_node camera SCONCE_OR(0); ///< Lends its effects, and the environment that is for it.
    /// Its component named `component`, such as an environment, is the only one of that name, and
    /// counts whichever camera it is for.
    sconce_node alone SCONCE_OR(0);
    const char* component SCONCE_OR(0);
    const void* reserved_pointer SCONCE_OR(0);
} sconce_scene_look;
#define SCONCE_SCENE_LOOK_INIT SCONCE_BRACES(sizeof(sconce_scene_look), 0, {0}, {0}, 0, 0)

/// A call that finds nothing returns `SCONCE_NOT_FOUND`, with no diagnostic. Only `draw` needs a
/// device.
typedef struct sconce_scene_trees {
    uint32_t size SCONCE_OR(sizeof(sconce_scene_trees));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Works out where the nodes are. Gives the first top node, which may be null, and a number
    /// that changes with each reload and whenever nodes or components come or go.
    sconce_status (*settle)(void* self, sconce_scene scene, sconce_node* first, uint64_t* revision);
    /// A node that is gone is not found.
    sconce_status (*describe)(void* self, sconce_node node, sconce_node_info* out);
    /// The name of the node's component at `index`, which lasts as those of `describe` do, and
    /// whether it is in effect.
    sconce_status (*component)(void* self, sconce_node node, uint32_t index, const char** name,
                               uint32_t* valid);
    /// Writes the JSON Pointer to a node in its scene's file. An instanced node has none.
    sconce_status (*pointer)(void* self, sconce_node node, sconce_writer out);
    sconce_status (*node_at)(void* self, sconce_scene scene, const char* pointer, sconce_node* out);
    /// As `sconce_scenes::find_node`.
    sconce_status (*find)(void* self, sconce_scene scene, const char* reference, sconce_node* out);
    /// Writes a reference that finds the node and no other: its id, its path or its name.
    sconce_status (*reference)(void* self, sconce_node node, sconce_writer out);

    /// As `sconce_scenes::set`, but it is no edit, so the next reload replaces it. A bad value
    /// changes nothing, and the reason is written to `refusal` and not reported. For the property
    /// "animations" it is as `sconce_scenes::animate`.
    sconce_status (*preview)(void* self, sconce_node node, const char* property, const char* json,
                             sconce_writer refusal);

    /// The camera at `index`, by their order, and whether it draws into the frame.
    sconce_status (*camera)(void* self, sconce_scene scene, uint32_t index, sconce_node* node,
                            sconce_camera* out, uint32_t* draws);
    /// Draws the scene's targets, and then one frame through `camera`. `look` may be null.
    sconce_status (*draw)(void* self, sconce_scene scene, sconce_view view,
                          const sconce_camera* camera, const sconce_scene_look* look);

    /// Writes a `sconce_node` for each 2D component on `layers` that covers a point of the world,
    /// or whose box lies within an area, from the top down. `area` is the least x and y and then
    /// the most, which for a point are the same.
    sconce_status (*pick)(void* self, sconce_scene scene, const float area[4], uint32_t layers,
                          sconce_writer out);
    /// The box around a node's 2D components, in its own space, as of the last `settle` or draw.
    sconce_status (*box)(void* self, sconce_node node, float out[4]);
} sconce_scene_trees;
SCONCE_INTERFACE(sconce_scene_trees, "sconce.scene_trees", 1)

/// Contribute this to have a 2D component picked and outlined. Places are in its node's space.
typedef struct sconce_footprint {
    uint32_t size SCONCE_OR(sizeof(sconce_footprint));
    uint32_t reserved SCONCE_OR(0);
    void* self;
    const char* component;

    /// The least x and y, and then the most. Returns `SCONCE_NOT_FOUND` where it shows nothing.
    sconce_status (*box)(void* self, const sconce_instance* instance, float out[4]);
    /// Returns `SCONCE_NOT_FOUND` where a point of the box shows nothing. May be null.
    sconce_status (*covers)(void* self, const sconce_instance* instance, const float point[2]);
} sconce_footprint;
SCONCE_INTERFACE(sconce_footprint, "sconce.footprint", 1)

#endif
