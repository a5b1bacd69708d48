#pragma sconce abi 1
#pragma domain sprite
#include "sconce/sprite.glsl"

void fragment() {
    sconce_out = sconce_sample();
}
