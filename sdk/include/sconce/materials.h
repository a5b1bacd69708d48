/// Materials: a shader with values for its parameters. Each call that gives one takes a hold on
/// it, which `release` drops. A material is shared, and a view shows the numbers that it has when
/// the view ends.
#ifndef SCONCE_MATERIALS_H
#define SCONCE_MATERIALS_H

#include <sconce/textures.h>

SCONCE_HANDLE(sconce_material);

#define SCONCE_MAX_CHANNELS 4

/// What a plugin needs to draw with a material. Its strings last as long as the material.
typedef struct sconce_material_info {
    uint32_t size SCONCE_OR(sizeof(sconce_material_info));
    uint32_t channel_count SCONCE_OR(0);
    /// The material's own map for each channel, which wins over a texture's; or null.
    sconce_texture maps[SCONCE_MAX_CHANNELS] SCONCE_OR({0});
    const char* channels[SCONCE_MAX_CHANNELS] SCONCE_OR(0);
    /// Whether it hides what is behind it wherever the tinted texel is opaque.
    uint32_t hides SCONCE_OR(0);
    uint32_t reserved SCONCE_OR(0);
} sconce_material_info;
#define SCONCE_MATERIAL_INFO_INIT SCONCE_BRACES(sizeof(sconce_material_info), 0, {{0}}, {0}, 0, 0)

typedef struct sconce_materials {
    uint32_t size SCONCE_OR(sizeof(sconce_materials));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Loads "builtin:Lit" or a `.material` file. `origin` is as in `sconce_asset_request`, and
    /// may be null.
    sconce_status (*load)(void* self, const char* reference, const sconce_origin* origin,
                          sconce_material* out);
    /// Makes a material of the caller's own from the JSON of a `.material`, which starts at
    /// `origin` (may be null): `{"shader": "builtin:Lit"}`.
    sconce_status (*create)(void* self, const char* json, const sconce_origin* origin,
                            sconce_material* out);
    sconce_status (*retain)(void* self, sconce_material material);
    sconce_status (*release)(void* self, sconce_material material);

    /// Sets a `float` or `vec` parameter of `count` lanes. A colour is linear, with straight alpha.
    sconce_status (*set_floats)(void* self, sconce_material material, const char* name,
                                const float* lanes, uint32_t count);
    /// The material takes its own hold. Null unsets the parameter.
    sconce_status (*set_texture)(void* self, sconce_material material, const char* name,
                                 sconce_texture texture);

    /// Fails if the material's shader is not for `domain`, such as "sprite".
    sconce_status (*describe)(void* self, sconce_material material, const char* domain,
                              sconce_material_info* out);
    /// Binds the material's values and textures, and sets `program` and `blend` in `draw`.
    sconce_status (*bind)(void* self, sconce_material material, sconce_draw* draw);
} sconce_materials;
SCONCE_INTERFACE(sconce_materials, "sconce.materials", 1)

#endif
