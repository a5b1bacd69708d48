/// Scenes: trees of nodes that carry components.
#ifndef SCONCE_SCENES_H
#define SCONCE_SCENES_H

#include <sconce/views.h>

SCONCE_HANDLE(sconce_scene);
SCONCE_HANDLE(sconce_node);

/// A node's place in its parent.
typedef struct sconce_pose {
    float position[3] SCONCE_OR(0, 0, 0);
    float rotation[4] SCONCE_OR(0, 0, 0, 1); ///< A quaternion: x, y, z, w.
    float scale[3] SCONCE_OR(1, 1, 1);
} sconce_pose;
#define SCONCE_POSE_INIT SCONCE_BRACES({0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1})

typedef struct sconce_scene_draw {
    uint32_t size SCONCE_OR(sizeof(sconce_scene_draw));
    /// Laid over each 2D camera, for a viewer: it moves by `pan` world units along its own axes,
    /// and its zoom is multiplied by `zoom`.
    float zoom SCONCE_OR(1);
    float pan[2] SCONCE_OR(0, 0);
    sconce_node camera SCONCE_OR(0); ///< Only this one, active or not. Null is every active one.
    /// Where a node has a previous pose: 0 draws it there, and 1 at its pose.
    float blend SCONCE_OR(1);
    float scale SCONCE_OR(1); ///< Times the zoom of all 2D cameras with no fixed resolution.
    /// May change each camera that is no overlay and has no target, just before it draws.
    void (*adjust)(void* self, sconce_camera* camera) SCONCE_OR(0);
    void* self SCONCE_OR(0);
} sconce_scene_draw;
#define SCONCE_SCENE_DRAW_INIT SCONCE_BRACES(sizeof(sconce_scene_draw), 1, {0, 0}, {0}, 1, 1, 0, 0)

#define SCONCE_EASE_LINEAR 0
#define SCONCE_EASE_STEP 1
#define SCONCE_EASE_IN 2
#define SCONCE_EASE_OUT 3
#define SCONCE_EASE_IN_OUT 4

typedef struct sconce_tween {
    uint32_t size SCONCE_OR(sizeof(sconce_tween));
    uint32_t easing SCONCE_OR(SCONCE_EASE_LINEAR);
    sconce_value to SCONCE_OR(0);
    float seconds SCONCE_OR(1);
    uint32_t loop SCONCE_OR(0);
} sconce_tween;
#define SCONCE_TWEEN_INIT                                                                          \
    SCONCE_BRACES(sizeof(sconce_tween), SCONCE_EASE_LINEAR, {0, 0, 0, {0, 0, 0, 0}}, 1, 0)

struct sconce_extraction;

typedef struct sconce_scenes {
    uint32_t size SCONCE_OR(sizeof(sconce_scenes));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    sconce_status (*create)(void* self, sconce_scene* out);
    /// Loads a `.scene`. A part that is in error is reported and left out, and the call succeeds.
    sconce_status (*load)(void* self, const char* reference, sconce_scene* out);
    /// As `load`, from text. `file` names it in diagnostics, and its paths start there; it may be
    /// null. The files that it refers to are followed as they change.
    sconce_status (*parse)(void* self, const char* text, const char* file, sconce_scene* out);
    /// A scene with the same nodes and values of its own, to play or preview.
    sconce_status (*copy)(void* self, sconce_scene scene, sconce_scene* out);
    /// Writes a `.scene`, with its references rebased and all that was not understood kept.
    sconce_status (*save)(void* self, sconce_scene scene, const char* path);
    sconce_status (*destroy)(void* self, sconce_scene scene);

    /// Adds a last child to `parent`, or with a null `parent` to the scene.
    sconce_status (*add_node)(void* self, sconce_scene scene, sconce_node parent, const char* name,
                              sconce_node* out);
    /// Removes the node and all below it.
    sconce_status (*remove_node)(void* self, sconce_node node);
    /// By id, by a path of names ("Car/Wheel"), or by a name that only one node has.
    sconce_status (*find_node)(void* self, sconce_scene scene, const char* reference,
                               sconce_node* out);

    /// Sets poses in bulk. `stride` is the bytes from one pose to the next.
    sconce_status (*set_poses)(void* self, const sconce_node* nodes, const sconce_pose* poses,
                               size_t count, size_t stride);
    /// As `set_poses`, for the poses that `blend` starts from. Null `poses` forgets them.
    sconce_status (*set_previous_poses)(void* self, const sconce_node* nodes,
                                        const sconce_pose* poses, size_t count, size_t stride);
    /// Gives the matrix from a node's space to the world's, column by column, as it would be drawn
    /// now. Returns `SCONCE_NOT_FOUND`, with no diagnostic, for a node that is not shown.
    sconce_status (*world_matrix)(void* self, sconce_node node, float out[16]);

    /// Sets a property to a value written as in a file. The path is "position", "rotation",
    /// "scale", "layers", "enabled", "Component.field", or "Component", which takes an object and
    /// adds or replaces the component, or takes `null` and removes it.
    sconce_status (*set)(void* self, sconce_node node, const char* property, const char* json);
    /// Writes a property as JSON. A field that was never set gives its default.
    sconce_status (*get)(void* self, sconce_node node, const char* property, sconce_writer out);
    /// Hands `visitor` the instances of a component as its system would get them now, with no
    /// view (see components.h). The scene cannot be changed meanwhile.
    sconce_status (*visit)(void* self, sconce_scene scene, const char* component,
                           sconce_status (*visitor)(void* user, const struct sconce_extraction*),
                           void* user);

    /// Draws one frame: a `begin` and an `end` for each camera, by their order. `options` may be
    /// null. A scene with no camera is drawn from the default one, and that is reported.
    sconce_status (*draw)(void* self, sconce_scene scene, sconce_view view,
                          const sconce_scene_draw* options);

    /// These are as the `materials` calls, for the node's own values of `@instance` parameters. A
    /// ninth is refused. A getter gives the node's value, else the material's, else the default.
    sconce_status (*set_override)(void* self, sconce_node node, const char* name,
                                  const sconce_value* value);
    sconce_status (*set_override_lane)(void* self, sconce_node node, const char* name,
                                       uint32_t lane, float value);
    sconce_status (*get_override)(void* self, sconce_node node, const char* name, uint32_t type,
                                  sconce_value* out);
    sconce_status (*reset_override)(void* self, sconce_node node, const char* name,
                                    uint32_t* had_entry);

    /// Moves the scene's clock, which starts at 0, and with it animations, tweens and
    /// `sconce_time`.
    sconce_status (*set_time)(void* self, sconce_scene scene, double seconds);
    /// Adds a keyed animation, written as in a file but with no "node". It replaces any other of
    /// that property, and is saved.
    sconce_status (*animate)(void* self, sconce_node node, const char* json);
    /// Takes a property from its value now to `tween->to`, starting at the scene's time.
    sconce_status (*tween)(void* self, sconce_node node, const char* property,
                           const sconce_tween* tween);
    /// Ends a property's tween where it stands, and removes its keyed animation.
    sconce_status (*stop)(void* self, sconce_node node, const char* property);
} sconce_scenes;
SCONCE_INTERFACE(sconce_scenes, "sconce.scenes", 1)

#endif
