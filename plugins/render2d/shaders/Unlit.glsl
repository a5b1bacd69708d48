#pragma sconce abi 1
#pragma domain sprite mesh2d
#pragma keeps_opaque
#include "sconce/sprite.glsl"

void fragment() {
    sconce_out = sconce_sample();
}
