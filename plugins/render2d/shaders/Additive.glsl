// Adds its light to what is behind it. With no alpha it does so under alpha blending too.

#pragma sconce abi 1
#pragma domain sprite mesh2d
#include "sconce/sprite.glsl"

void fragment() {
    sconce_out = vec4(sconce_sample().rgb, 0.0);
}
