/// How plugins add to scenes. A component is plain data with a schema, from which come its file
/// form, its validation and its property paths. A system turns components into bulk calls.
#ifndef SCONCE_COMPONENTS_H
#define SCONCE_COMPONENTS_H

#include <sconce/materials.h>
#include <sconce/scenes.h>

#define SCONCE_FIELD_BOOL 0    ///< `uint32_t`
#define SCONCE_FIELD_INT 1     ///< `int32_t`
#define SCONCE_FIELD_MASK 2    ///< `uint32_t`
#define SCONCE_FIELD_FLOAT 3   ///< `float`, finite
#define SCONCE_FIELD_VEC2 4    ///< `float[2]`
#define SCONCE_FIELD_VEC4 5    ///< `float[4]`
#define SCONCE_FIELD_COLOR 6   ///< `float[4]`, linear, with straight alpha
#define SCONCE_FIELD_CHOICE 7  ///< `uint32_t`, an index into `choices`
#define SCONCE_FIELD_NODE 8    ///< `sconce_node`; "" is null. One that does not resolve is refused.
#define SCONCE_FIELD_TEXTURE 9 ///< `sconce_texture`. If it fails, the component is left out.
#define SCONCE_FIELD_MATERIAL 10 ///< `sconce_material`. If it fails, the field is null.

/// These three are a `sconce_list`. A file may nest the pairs of a `VEC2_LIST`, or run them
/// together.
#define SCONCE_FIELD_VEC2_LIST 11
#define SCONCE_FIELD_COLOR_LIST 12
#define SCONCE_FIELD_INDEX_LIST 13 ///< Of `uint32_t`.
/// `sconce_view`, written as a name. The scene makes a view for each name, a camera with such a
/// field draws into it, and a `TEXTURE` field with that name as its reference shows it.
#define SCONCE_FIELD_TARGET 14
#define SCONCE_FIELD_TEXT 15 ///< A `sconce_list` of UTF-8 bytes.
/// `sconce_asset`, of the field's `kind`; or where that kind has a `sconce_loader`, the handle
/// that it gives. If it fails, the component is left out.
#define SCONCE_FIELD_ASSET 16
/// A `sconce_list` of `sconce_frame_choice`. A file writes a reference to a texture, or for a name
/// a whole number, "#name", or a name with none of `.#:/\`. If one fails, the component is left
/// out.
#define SCONCE_FIELD_FRAME_LIST 17
/// `sconce_part`, written as `{"node", "key"}`. With no "node" it is the component's own.
#define SCONCE_FIELD_PART 18
#define SCONCE_FIELD_VEC3 19       ///< `float[3]`
#define SCONCE_FIELD_FLOAT_LIST 20 ///< A `sconce_list` of `float`.
#define SCONCE_FIELD_NAME_LIST 21  ///< A `sconce_list` of `const char*`.
/// A `sconce_list` of `sconce_material`. An item that is `null`, or fails, is null.
#define SCONCE_FIELD_MATERIAL_LIST 22

/// Something that a node has, by a key that a plugin knows. The scene owns the text.
typedef struct sconce_part {
    sconce_node node;      ///< Null while the reference does not resolve.
    const char* reference; ///< To the node, as written.
    const char* key;       ///< Null where the field is not given.
} sconce_part;

/// The scene owns the items.
typedef struct sconce_list {
    const void* items;
    size_t count;
} sconce_list;

/// A texture; or with a null one, the name of a frame in a sheet that the component's system knows.
typedef struct sconce_frame_choice {
    sconce_texture texture;
    const char* name;
    const void* reserved_pointer;
} sconce_frame_choice;

/// The field may be `null`, which is a NaN in its first float or `SCONCE_NO_CHOICE`.
#define SCONCE_FIELD_OPTIONAL 1U
/// This `INT` gives the component its turn: among cameras, or among all that is drawn.
#define SCONCE_FIELD_ORDER 2U
/// This `TEXT` may be written as a whole number too, which gives its digits.
#define SCONCE_FIELD_NUMBERED 4U

#define SCONCE_NO_CHOICE 0xffffffffU

typedef struct sconce_field {
    const char* name SCONCE_OR(0);
    const char* summary SCONCE_OR(0);
    uint32_t type SCONCE_OR(0);
    uint32_t offset SCONCE_OR(0);
    uint32_t flags SCONCE_OR(0);
    uint32_t role SCONCE_OR(SCONCE_ROLE_COLOR); ///< Of a texture.
    const char* const* choices SCONCE_OR(0);    ///< Ends with a null.
    /// Of an asset, as in `sconce_asset_request`. For a `MATERIAL_LIST` it may name a material,
    /// which has the parameters that overrides can set where the list has none.
    const char* kind SCONCE_OR(0);
    /// Stands in for the component's code where `check` refuses this field. A `TEXTURE` field with
    /// one is null, with a warning under it, where its texture fails, and the component is kept.
    const char* code SCONCE_OR(0);
} sconce_field;

/// Contribute this to add a component to scenes. The scene holds what its fields refer to.
typedef struct sconce_component {
    uint32_t size SCONCE_OR(sizeof(sconce_component));
    uint32_t data_size SCONCE_OR(0);
    const char* name SCONCE_OR(0);
    const char* summary SCONCE_OR(0);
    const void* defaults SCONCE_OR(0); ///< `data_size` bytes.
    const sconce_field* fields SCONCE_OR(0);
    uint32_t field_count SCONCE_OR(0);
    uint32_t field_stride SCONCE_OR(sizeof(sconce_field));
    const char* code SCONCE_OR(0); ///< The diagnostic code for a bad value. Null is the scene's.

    /// Judges the values together, whenever they change. Returns null, or a constant sentence
    /// about the field whose name it puts in `field`: "must be above 0". May be null.
    const char* (*check)(const void* data, const char** field)SCONCE_OR(0);
} sconce_component;
SCONCE_INTERFACE(sconce_component, "sconce.component", 1)

/// Contribute this to have the `ASSET` fields of one kind hold a handle of your own.
typedef struct sconce_loader {
    uint32_t size SCONCE_OR(sizeof(sconce_loader));
    uint32_t reserved SCONCE_OR(0);
    void* self;
    const char* kind;

    sconce_status (*load)(void* self, const char* reference, const sconce_origin* origin,
                          uint64_t* out);
    /// Not called once the contributor has stopped.
    sconce_status (*release)(void* self, uint64_t handle);
} sconce_loader;
SCONCE_INTERFACE(sconce_loader, "sconce.loader", 1)

/// A valid component on an enabled node. Its pointers last for the call.
typedef struct sconce_instance {
    sconce_node node;
    float world[6]; ///< In the plane: x' = m[0] x + m[2] y + m[4], y' = m[1] x + m[3] y + m[5].
    uint32_t layers;
    uint32_t override_count; ///< Of the node's active overrides, which `overrides_of` gives.
    uint64_t given;          ///< A bit for each of the first 64 fields that has been given a value.
    const void* data;
    const sconce_origin* origin;
    /// Null, or the node's active overrides for the component's first `MATERIAL` field: a word with
    /// a bit for each overridden `@instance` parameter by its number, then their lanes in that
    /// order.
    const uint32_t* overrides;
    const float* matrix; ///< From the node's space to the world's: 16 numbers, column by column.
} sconce_instance;

typedef struct sconce_extraction {
    uint32_t size;
    uint32_t stride; ///< The bytes from one instance to the next.
    /// Open in `extract`, about to be in `default_camera`, and otherwise null.
    sconce_view view;
    sconce_node camera; ///< Null for the default camera.
    const sconce_instance* instances;
    size_t count;
    sconce_scene scene;
    double time; ///< Seconds, by the scene's clock.
    void* self;

    /// Gives any node's place, as in `sconce_instance`. Returns 0 for one that is gone or disabled.
    uint32_t (*locate)(void* self, sconce_node node, float world[6]);
    /// Whether a node has the component of that name, valid or not.
    uint32_t (*has_component)(void* self, sconce_node node, const char* name);
    /// Any node's `matrix`. Null for one that is gone or disabled.
    const float* (*matrix_of)(void* self, sconce_node node);
    /// Finds a node by a reference as it would be written beside `from`, or with `inside` in the
    /// file that `from` instances. Null where there is none. Keep the answer for a `revision`.
    sconce_node (*find)(void* self, sconce_node from, const char* reference, uint32_t inside);
    /// The data of the first valid component of that name on a top node of the file that `node`
    /// instances, or null.
    const void* (*instanced_component)(void* self, sconce_node node, const char* name);
    /// Gives a node's active overrides by name, and returns how many there are.
    uint32_t (*overrides_of)(void* self, sconce_node node,
                             sconce_named_value out[SCONCE_MAX_OVERRIDES]);
    /// Only in `pose`, else null. Shows the node with these `SCONCE_POSE_` parts of `pose` in place
    /// of its own, for this frame. That is no edit, and is not saved.
    void (*pose)(void* self, sconce_node node, uint32_t parts, const sconce_pose* pose);
    /// Changes whenever nodes or components come or go, or a `NAME_LIST` changes. Never 0.
    uint64_t revision;
} sconce_extraction;

#define SCONCE_POSE_POSITION 1U
#define SCONCE_POSE_ROTATION 2U
#define SCONCE_POSE_SCALE 4U

/// `extract` runs for 3D cameras alone. Without this it runs for 2D cameras alone.
#define SCONCE_SYSTEM_3D 1U

/// Contribute this to make a component do something. Any function may be null.
typedef struct sconce_system {
    uint32_t size SCONCE_OR(sizeof(sconce_system));
    uint32_t flags SCONCE_OR(0);
    void* self;
    const char* component;

    /// Submits instances to a view, for each camera. A component with an `ORDER` field comes in
    /// runs, which take turns with other such components by order and then by tree order. Any
    /// other comes first, all at once, in tree order, even where there are none.
    sconce_status (*extract)(void* self, const sconce_extraction* extraction);

    /// Makes the component a camera: fills in `out`, and says whether it is active.
    sconce_status (*camera)(void* self, const sconce_instance* instance, sconce_camera* out,
                            uint32_t* active);

    /// Runs when a scene is destroyed: drop what is kept for its instances.
    sconce_status (*forget)(void* self, sconce_scene scene);

    /// Poses nodes by the scene's time, once in a frame and before all else. It gets instances as
    /// `extract` does, but their places are those from before.
    sconce_status (*pose)(void* self, const sconce_extraction* extraction);
    /// For a scene that has such instances and no camera: fills in one that shows them.
    sconce_status (*default_camera)(void* self, const sconce_extraction* extraction,
                                    sconce_camera* out);
} sconce_system;
SCONCE_INTERFACE(sconce_system, "sconce.system", 1)

#endif
