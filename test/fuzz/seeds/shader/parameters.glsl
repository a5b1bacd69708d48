#version 330
#pragma sconce abi 1
#pragma domain bare
#pragma variant GREY
#pragma hint Rare
#include "wall.glsl"
#pragma material
uniform float Fade; // @instance @default(1) @range(0, 1)
uniform bool Flag; // @default(true)
uniform vec2 Shift; /* a */ // @default(1, -2e3)
uniform vec3 Axis; // @default(0.5)
uniform sampler2D Grain; // @role(data) @default("a (1).png")
#pragma end
void fragment() {
#ifdef GREY
    sconce_out = vec4(Fade);
#else
    sconce_out = texture(Grain, Shift) * float(Rows);
#endif
}
