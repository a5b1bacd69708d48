/// How a plugin does the work that an effect needs before its own shader runs, such as a blur.
#ifndef SCONCE_EFFECT_PASSES_H
#define SCONCE_EFFECT_PASSES_H

#include <sconce/gpu.h>
#include <sconce/values.h>

/// One use of an effect. The view owns it, and it lasts for the call.
typedef struct sconce_effect_use {
    uint32_t size;
    uint32_t format;      ///< Of `picture`, and of each canvas.
    sconce_image picture; ///< The camera's picture so far: linear and premultiplied.
    uint32_t width;
    uint32_t height;
    void* self;

    /// The value of one of the effect's parameters. Leaves `out` as it is, with no diagnostic, and
    /// returns `SCONCE_NOT_FOUND` where the effect has none of that name and of `out`'s type.
    sconce_status (*value)(void* self, const char* name, sconce_value* out);
    /// Another image to draw into at each call, good until the effect has been drawn. What it holds
    /// is undefined.
    sconce_status (*canvas)(void* self, uint32_t width, uint32_t height, sconce_image* out);
    const void* reserved;
} sconce_effect_use;

/// Contribute this to run ahead of each effect whose shader says `#pragma needs <name>`.
typedef struct sconce_effect_pass {
    uint32_t size SCONCE_OR(sizeof(sconce_effect_pass));
    uint32_t reserved SCONCE_OR(0);
    void* self;
    const char* name;

    /// Draws passes of its own, and binds the results by the names that the shader reads.
    sconce_status (*run)(void* self, const sconce_effect_use* use);
} sconce_effect_pass;
SCONCE_INTERFACE(sconce_effect_pass, "sconce.effect_pass", 1)

#endif
