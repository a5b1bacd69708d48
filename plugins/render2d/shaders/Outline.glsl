// Draws a line around the picture's shape, outside it.

#pragma sconce abi 1
#pragma domain sprite mesh2d
#pragma keeps_opaque
#include "sconce/sprite.glsl"

#pragma material
uniform float Thickness;   // @instance @expand @default(1) @range(0, 16)
uniform vec4 OutlineColor; // @instance @color @default(0, 0, 0, 1)
#pragma end

// The greatest alpha on a disc of steps out to the thickness. With a whole thickness each step is a
// texel, so the line follows pixel art. Past 8 texels the steps grow, and may miss a thin feature.
float alpha_around() {
    float steps = clamp(ceil(Thickness), 1.0, 8.0);
    vec2 stride = sconce_texel_size() * max(Thickness, 0.0) / steps;
    float greatest = 0.0;
    for (float y = -steps; y <= steps; ++y) {
        float reach = floor(sqrt(steps * steps + steps + 0.5 - y * y));
        for (float x = -reach; x <= reach; ++x) {
            greatest = max(greatest, sconce_sample_at(sconce_local + stride * vec2(x, y)).a);
        }
    }
    return greatest;
}

void fragment() {
    vec4 texel = sconce_sample();
    float line = max(alpha_around() - texel.a, 0.0) * OutlineColor.a;
    sconce_out = texel + vec4(OutlineColor.rgb, 1.0) * line;
}
