/// Materials: a shader with values for its parameters. Each call that gives one takes a hold on
/// it, which `release` drops. A material is shared, and a view shows the numbers that it has when
/// the view ends.
#ifndef SCONCE_MATERIALS_H
#define SCONCE_MATERIALS_H

#include <sconce/textures.h>
#include <sconce/values.h>

SCONCE_HANDLE(sconce_material);

#define SCONCE_MAX_CHANNELS 4
#define SCONCE_MAX_NEEDS 4
/// The most `@instance` parameters of a shader, and the most that one node or sprite overrides.
#define SCONCE_MAX_INSTANCE_PARAMETERS 16
#define SCONCE_MAX_OVERRIDES 8
#define SCONCE_NOT_INSTANCE 0xffffffffU

/// What the alpha of a 3D surface does.
#define SCONCE_ALPHA_OPAQUE 0
#define SCONCE_ALPHA_MASK 1
#define SCONCE_ALPHA_BLEND 2

typedef struct sconce_parameter {
    uint32_t size SCONCE_OR(sizeof(sconce_parameter));
    /// Its number among the shader's `@instance` parameters, as they are declared.
    uint32_t instance SCONCE_OR(SCONCE_NOT_INSTANCE);
    sconce_value value SCONCE_OR(0); ///< Its type, and the material's value or else the default.
    const char* name SCONCE_OR(0);   ///< Good until the material is released or reloaded.
    const void* reserved SCONCE_OR(0);
} sconce_parameter;
#define SCONCE_PARAMETER_INIT                                                                      \
    SCONCE_BRACES(sizeof(sconce_parameter), SCONCE_NOT_INSTANCE, {0, 0, 0, {0, 0, 0, 0}}, 0, 0)

/// What a plugin needs to draw with a material. Its strings last until the material is released or
/// reloaded.
typedef struct sconce_material_info {
    uint32_t size SCONCE_OR(sizeof(sconce_material_info));
    uint32_t channel_count SCONCE_OR(0);
    /// The material's own map for each channel, which wins over a texture's; or null.
    sconce_texture maps[SCONCE_MAX_CHANNELS] SCONCE_OR({0});
    const char* channels[SCONCE_MAX_CHANNELS] SCONCE_OR(0);
    /// Whether it hides what is behind it wherever the tinted texel is opaque.
    uint32_t hides SCONCE_OR(0);
    uint32_t moves SCONCE_OR(0); ///< Whether its `vertex()` could put things anywhere.
    float expand SCONCE_OR(0);   ///< The value of its `@expand` parameter, in texels, or 0.
    /// That parameter's number, if it is an `@instance` one.
    uint32_t expand_instance SCONCE_OR(SCONCE_NOT_INSTANCE);
    /// What its shader's `#pragma needs` lines name, and then nulls.
    const char* needs[SCONCE_MAX_NEEDS] SCONCE_OR(0);
    uint32_t alpha_mode SCONCE_OR(SCONCE_ALPHA_OPAQUE);
    uint32_t double_sided SCONCE_OR(0);
    uint64_t shader SCONCE_OR(0); ///< Materials with the same number have the same program.
} sconce_material_info;
#define SCONCE_MATERIAL_INFO_INIT                                                                  \
    SCONCE_BRACES(sizeof(sconce_material_info), 0, {{0}}, {0}, 0, 0, 0, SCONCE_NOT_INSTANCE, {0},  \
                  0, 0, 0)

typedef struct sconce_materials {
    uint32_t size SCONCE_OR(sizeof(sconce_materials));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Loads "builtin:Lit", a `.material` file, or a `.glsl` file with its defaults. `origin` is as
    /// in `sconce_asset_request`, and may be null.
    sconce_status (*load)(void* self, const char* reference, const sconce_origin* origin,
                          sconce_material* out);
    /// Makes a material of the caller's own from the JSON of a `.material`, which starts at
    /// `origin` (may be null): `{"shader": "builtin:Lit"}`.
    sconce_status (*create)(void* self, const char* json, const sconce_origin* origin,
                            sconce_material* out);
    sconce_status (*retain)(void* self, sconce_material material);
    sconce_status (*release)(void* self, sconce_material material);

    /// A wrong name or type, or a value that is not valid, fails and changes nothing.
    sconce_status (*set)(void* self, sconce_material material, const char* name,
                         const sconce_value* value);
    /// Sets one lane of a `vec4` or another vector, and keeps the others as they are in effect.
    sconce_status (*set_lane)(void* self, sconce_material material, const char* name, uint32_t lane,
                              float value);
    /// The material's value, or else the shader's default. Fails unless the parameter has `type`.
    sconce_status (*get)(void* self, sconce_material material, const char* name, uint32_t type,
                         sconce_value* out);
    /// Deletes the material's entry, active or not. `had_entry` may be null.
    sconce_status (*reset)(void* self, sconce_material material, const char* name,
                           uint32_t* had_entry);
    /// The material takes its own hold. Null unsets the parameter.
    sconce_status (*set_texture)(void* self, sconce_material material, const char* name,
                                 sconce_texture texture);

    /// Fails if the material's shader is not for `domain`, such as "sprite". `origin` is where
    /// the material is used, and may be null.
    sconce_status (*describe)(void* self, sconce_material material, const char* domain,
                              const sconce_origin* origin, sconce_material_info* out);
    /// The parameter at `index`. Past the last, `SCONCE_NOT_FOUND` with no diagnostic.
    sconce_status (*parameter)(void* self, sconce_material material, uint32_t index,
                               sconce_parameter* out);
    /// A number that grows whenever a reload changes any material or its shader. What was worked
    /// out from `parameter` or `describe` must then be worked out again.
    sconce_status (*revision)(void* self, uint64_t* out);
    /// Binds the material's values and textures, and sets `program` and `blend` in `draw`. `values`
    /// stand in for the material's own in this draw; those that fit no parameter are passed over.
    sconce_status (*bind)(void* self, sconce_material material, const sconce_named_value* values,
                          size_t value_count, sconce_draw* draw);
} sconce_materials;
SCONCE_INTERFACE(sconce_materials, "sconce.materials", 1)

#endif
