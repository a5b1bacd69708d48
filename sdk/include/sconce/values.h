/// Typed values, for shaders' parameters and for tweens.
#ifndef SCONCE_VALUES_H
#define SCONCE_VALUES_H

#include <sconce/base.h>

#define SCONCE_VALUE_FLOAT 0
#define SCONCE_VALUE_INT 1
#define SCONCE_VALUE_BOOL 2
#define SCONCE_VALUE_VEC2 3
#define SCONCE_VALUE_VEC3 4
#define SCONCE_VALUE_VEC4 5
/// Linear, with straight alpha. It is not a `VEC4`, nor that a colour.
#define SCONCE_VALUE_COLOR 6
#define SCONCE_VALUE_TEXTURE 7 ///< Only the type of a parameter: no `sconce_value` has it.

/// A value is refused where a lane is not finite, an `INT` is outside int32, or a `BOOL` is neither
/// 0 nor 1.
typedef struct sconce_value {
    uint32_t type SCONCE_OR(SCONCE_VALUE_FLOAT);
    uint32_t reserved SCONCE_OR(0);
    int64_t integer SCONCE_OR(0);         ///< Of an `INT` or a `BOOL`.
    float lanes[4] SCONCE_OR(0, 0, 0, 0); ///< Of the other types.
} sconce_value;

typedef struct sconce_named_value {
    sconce_value value;
    const char* name;
    const void* reserved;
} sconce_named_value;

static inline sconce_value sconce_float(float x) {
    const sconce_value value = {SCONCE_VALUE_FLOAT, 0, 0, {x, 0, 0, 0}};
    return value;
}

static inline sconce_value sconce_int(int64_t integer) {
    const sconce_value value = {SCONCE_VALUE_INT, 0, integer, {0, 0, 0, 0}};
    return value;
}

static inline sconce_value sconce_bool(int truth) {
    const sconce_value value = {SCONCE_VALUE_BOOL, 0, truth != 0, {0, 0, 0, 0}};
    return value;
}

static inline sconce_value sconce_vec2(float x, float y) {
    const sconce_value value = {SCONCE_VALUE_VEC2, 0, 0, {x, y, 0, 0}};
    return value;
}

static inline sconce_value sconce_vec3(float x, float y, float z) {
    const sconce_value value = {SCONCE_VALUE_VEC3, 0, 0, {x, y, z, 0}};
    return value;
}

static inline sconce_value sconce_vec4(float x, float y, float z, float w) {
    const sconce_value value = {SCONCE_VALUE_VEC4, 0, 0, {x, y, z, w}};
    return value;
}

static inline sconce_value sconce_color(float red, float green, float blue, float alpha) {
    const sconce_value value = {SCONCE_VALUE_COLOR, 0, 0, {red, green, blue, alpha}};
    return value;
}

#endif
