/// For plugins that keep what a material has drawn, and must know when that is stale.
#ifndef SCONCE_MATERIAL_STATES_H
#define SCONCE_MATERIAL_STATES_H

#include <sconce/materials.h>

typedef struct sconce_material_states {
    uint32_t size SCONCE_OR(sizeof(sconce_material_states));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Gives a digest of the material's values and of which textures it has, though not of their
    /// texels; and whether its shader reads `sconce_time`.
    sconce_status (*state)(void* self, sconce_material material, uint64_t* digest, uint32_t* timed);
} sconce_material_states;
SCONCE_INTERFACE(sconce_material_states, "sconce.material_states", 1)

#endif
