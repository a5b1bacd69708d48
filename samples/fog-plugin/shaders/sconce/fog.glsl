// The scene's fog banks, for any 2D shader or effect:
//
//   sconce_out = fog_over(sconce_sample(), sconce_world, 0.0, 10.0);

#include "sconce/view.glsl"

struct FogBank {
    vec4 to_bank; // The columns of the matrix from a world offset to the unit disc.
    vec2 center;
    float density;
    float distance;
    float wind;
    float frequency;
    float wispiness;
    uint layers;
    vec4 colors[8]; // From the top down.
};

// The nearest bank comes first.
layout(std140) uniform FogBanks {
    int fog_count;
    FogBank fog_banks[16];
};

// From 0 to 1, and unlike its neighbours'.
float fog_hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334677u, 3812015801u);
    return float(((bits.x ^ bits.y) * 1597334677u) >> 8) / 16777216.0;
}

// Smooth blotches, one unit across, from 0 to 1.
float fog_noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 share = smoothstep(0.0, 1.0, point - cell);
    return mix(mix(fog_hash(cell), fog_hash(cell + vec2(1, 0)), share.x),
               mix(fog_hash(cell + vec2(0, 1)), fog_hash(cell + vec2(1, 1)), share.x), share.y);
}

// Lies in streaks, and its finer wisps drift faster. Its mean is about 1.
float fog_wisps(vec2 point, float drift) {
    point *= vec2(1.0, 3.0);
    float sum = 0.55 * fog_noise(point - vec2(drift, 0.0));
    sum += 0.3 * fog_noise(2.1 * (point - vec2(1.3 * drift, sum)));
    sum += 0.15 * fog_noise(4.3 * (point - vec2(1.7 * drift, sum)));
    return 2.0 * smoothstep(0.2, 0.8, sum);
}

// The premultiplied colour of the banks whose distance is `near` or more, and less than `far`.
vec4 fog_between(vec2 world, float near, float far) {
    vec4 sum = vec4(0.0);
    for (int index = 0; index < fog_count && fog_banks[index].distance < far; ++index) {
        vec4 axes = fog_banks[index].to_bank;
        vec2 offset = world - fog_banks[index].center;
        vec2 local = axes.xy * offset.x + axes.zw * offset.y;
        float inside = max(1.0 - dot(local, local), 0.0);

        float frequency = fog_banks[index].frequency;
        float wisps = fog_wisps(offset * frequency + fog_banks[index].distance,
                                fog_banks[index].wind * frequency * sconce_time);
        float depth = fog_banks[index].density * inside * inside *
                      mix(1.0, wisps, fog_banks[index].wispiness);

        float height = clamp(0.5 - 0.5 * local.y, 0.0, 1.0) * 7.0;
        int above = min(int(height), 6);
        vec3 color = mix(fog_banks[index].colors[above].rgb, fog_banks[index].colors[above + 1].rgb,
                         height - float(above));

        float cover = fog_banks[index].distance >= near ? 1.0 - exp(-depth) : 0.0;
        sum += vec4(color, 1.0) * cover * (1.0 - sum.a);
    }
    return sum;
}

// A premultiplied surface as it looks through those banks. It keeps its alpha.
vec4 fog_over(vec4 surface, vec2 world, float near, float far) {
    vec4 fog = fog_between(world, near, far);
    return vec4(surface.rgb * (1.0 - fog.a) + fog.rgb * surface.a, surface.a);
}
