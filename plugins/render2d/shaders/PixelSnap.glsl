// Puts corners on whole pixels.

#pragma sconce abi 1
#pragma domain sprite mesh2d
#include "sconce/sprite.glsl"

void vertex() {
    sconce_position = sconce_snap(sconce_position);
}

void fragment() {
    sconce_out = sconce_sample();
}
