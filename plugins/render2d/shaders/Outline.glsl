// Draws a line around the picture's shape, outside it.

#pragma sconce abi 1
#pragma domain sprite mesh2d
#pragma keeps_opaque
#include "sconce/sprite.glsl"

#pragma material
uniform float Thickness;   // @instance @expand @default(1) @range(0, 16)
uniform vec4 OutlineColor; // @instance @color @default(0, 0, 0, 1)
#pragma end

// The greatest alpha on rings out to the thickness. Up to 4 texels, no texel is missed; a thicker
// line may pass over a feature that is thinner than a quarter of it.
float alpha_around() {
    float rings = clamp(ceil(Thickness), 1.0, 4.0);
    float greatest = 0.0;
    for (float ring = 1.0; ring <= rings; ++ring) {
        vec2 radius = sconce_texel_size() * max(Thickness, 0.0) * ring / rings;
        float turn = 6.2831853 / (8.0 * ring);
        for (float step = 0.0; step < 8.0 * ring; ++step) {
            vec2 offset = radius * vec2(cos(step * turn), sin(step * turn));
            greatest = max(greatest, sconce_sample_at(sconce_local + offset).a);
        }
    }
    return greatest;
}

void fragment() {
    vec4 texel = sconce_sample();
    float line = max(alpha_around() - texel.a, 0.0) * OutlineColor.a;
    sconce_out = texel + vec4(OutlineColor.rgb, 1.0) * line;
}
