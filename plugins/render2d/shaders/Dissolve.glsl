// Hides what lies where the noise is below a threshold, and colours the edge of what is left.

#pragma sconce abi 1
#pragma domain sprite mesh2d
#include "sconce/sprite.glsl"

#pragma material
uniform float Threshold; // @instance @default(0) @range(0, 1)
uniform float EdgeWidth; // @instance @default(0.05) @range(0, 0.5)
uniform vec4 EdgeColor;  // @instance @color @default(1, 0.35, 0.05, 1)
uniform sampler2D Noise; // @role(data) @default(builtin:Noise)
#pragma end

void fragment() {
    vec4 texel = sconce_sample();
    float above = texture(Noise, sconce_local).r - Threshold;

    // The edge grows from nothing, so a threshold of 0 leaves the picture as it is.
    float edge = above < min(EdgeWidth, Threshold) ? EdgeColor.a : 0.0;
    texel.rgb = mix(texel.rgb, EdgeColor.rgb * texel.a, edge);
    sconce_out = above >= 0.0 && Threshold < 1.0 ? texel : vec4(0.0);
}
