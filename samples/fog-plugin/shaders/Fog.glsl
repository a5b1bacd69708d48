#pragma sconce abi 1
#pragma domain post
#include "sconce/fog.glsl"

#pragma material
uniform float Far; // @default(1000) @range(0, 1000)
#pragma end

// Lays the banks that are nearer than `Far` over the whole picture.
void fragment() {
    mat2 to_clip = mat2(sconce_view_axes.xy, sconce_view_axes.zw);
    vec2 world = sconce_view_center + inverse(to_clip) * (sconce_local * 2.0 - 1.0);
    vec4 fog = fog_between(world, 0.0, Far);
    sconce_out = fog + sconce_sample() * (1.0 - fog.a);
}
