#pragma sconce abi 1
#pragma domain sprite
#include "sconce/fog.glsl"

// A surface at the distance 5.
void fragment() {
    sconce_out = fog_over(sconce_sample(), sconce_world, 0.0, 5.0);
}
