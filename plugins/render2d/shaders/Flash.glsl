// Mixes the colour toward another, and keeps the alpha.

#pragma sconce abi 1
#pragma domain sprite mesh2d
#pragma keeps_opaque
#include "sconce/sprite.glsl"

#pragma material
uniform float Flash;     // @instance @default(0) @range(0, 1)
uniform vec4 FlashColor; // @instance @color @default(1, 1, 1, 1)
#pragma end

void fragment() {
    vec4 texel = sconce_sample();
    sconce_out = vec4(mix(texel.rgb, FlashColor.rgb * texel.a, Flash * FlashColor.a), texel.a);
}
