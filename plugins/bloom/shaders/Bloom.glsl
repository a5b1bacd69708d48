#pragma sconce abi 1
#pragma domain post
#pragma keeps_opaque
#include "sconce/bloom.glsl"

#pragma material
uniform float Threshold; // @default(1) @range(0, 4)
uniform float Intensity; // @default(0.5) @range(0, 4)
uniform float Radius;    // @default(1) @range(0, 8)
#pragma end

void fragment() {
    sconce_out = sconce_sample();
    sconce_out.rgb += Intensity * sconce_glow();
}
