#pragma domain bare
#include "sconce/color.glsl"
#define TWICE(x) ((x) + \
    (x))
#define JOIN(a, b) a##b
#if TWICE(1) > 1
const float weights[3] = float[3](1.0, 2.0, 3.0);
#endif
struct Pair { float a[2]; };
layout(std140) uniform Extra { vec4 rows[4]; };
varying float height;
float JOIN(wa, ve)(float t) { return sin(TWICE(t)); }
void vertex() { height = wave(rows[1].x); }
void fragment() {
    Pair pair;
    for (int i = 0; i < 2; ++i) { pair.a[i] = weights[i]; }
    if (height < 0.0) { discard; }
    sconce_out = vec4(sconce_straight(vec4(pair.a[1])), dFdx(height));
}
