#pragma sconce abi 1
#pragma domain sprite
#include "sconce/grey.glsl"

void fragment() {
    sconce_out = grey(sconce_sample());
}
