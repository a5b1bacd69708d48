#pragma sconce abi 1
#pragma domain sprite
#include "sconce/fog.glsl"

#pragma material
uniform float Distance; // @instance @default(1)
uniform float Height;   // @instance @default(0)
uniform float Relief;   // @instance @default(1)
uniform float Trees;    // @instance @default(0)
#pragma end

float ground_at(float x) {
    vec2 point = vec2(x * 0.2, Distance * 3.0);
    float crags = 1.0 - abs(2.0 * fog_noise(point * vec2(2.3, 1.0)) - 1.0);
    float hills = fog_noise(point) + 0.35 * crags + 0.1 * fog_noise(point * vec2(9.0, 1.0)) +
                  0.03 * fog_noise(point * vec2(31.0, 1.0));
    return Height + Relief * (hills - 0.75);
}

// How far inside the pine of one plot the pixel is.
float inside_pine(float plot, float spacing) {
    vec2 seed = vec2(plot, Distance * 7.0);
    float x = (plot + fog_hash(seed)) * spacing;
    float tall = Trees * (0.5 + 0.7 * fog_hash(seed + 40.0));
    float below = (ground_at(x) + tall - sconce_world.y) / tall;
    float boughs = 0.6 + 0.4 * fract(below * 8.0);
    return 0.2 * tall * min(below, 1.2) * boughs - abs(sconce_world.x - x);
}

// Hills with pines on them, behind the banks that are nearer than they are. The banks nearer than
// 1 are left to the camera's effect.
void fragment() {
    float inside = ground_at(sconce_world.x) - sconce_world.y;
    if (Trees > 0.0) {
        float spacing = 0.3 * Trees;
        for (float plot = -1.0; plot <= 1.0; ++plot) {
            inside = max(inside, inside_pine(floor(sconce_world.x / spacing) + plot, spacing));
        }
    }

    vec4 land = sconce_sample() * clamp(inside * sconce_zoom + 0.5, 0.0, 1.0);
    sconce_out = fog_over(land, sconce_world, 1.0, Distance);
}
