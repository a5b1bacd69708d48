// Makes one pixel of each four. They are averaged as they would be shown, since in a mean of the
// light itself the brightest would drown the others.

#pragma sconce abi 1
#pragma domain post
#include "sconce/post.glsl"
#include "sconce/tone.glsl"

layout(std140) uniform SconceResolve {
    float sconce_resolve_exposure;
    int sconce_resolve_tone_map;
    bool sconce_resolve_keeps_light;
};

vec3 shown(vec3 light, float alpha) {
    float coverage = alpha > 0.0 ? min(alpha, 1.0) : 1.0;
    return sconce_tone_map(light * sconce_resolve_exposure / coverage, sconce_resolve_tone_map) *
           coverage;
}

bool outshines(vec3 light, float alpha, vec3 goal) {
    return dot(shown(light, alpha) - goal, vec3(1.0)) > 0.001;
}

void fragment() {
    vec4 light = vec4(0.0);
    vec3 goal = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 pixel = ivec2(gl_FragCoord.xy) * 2 + ivec2(corner & 1, corner >> 1);
        vec4 texel = texelFetch(sconce_picture, pixel, 0);
        light += 0.25 * texel;
        goal += 0.25 * shown(texel.rgb, texel.a);
    }

    // Effects take light, so an edge's is dimmed until it would be shown as that average.
    float stops = 0.0;
    float stride = sconce_resolve_keeps_light && outshines(light.rgb, light.a, goal) ? 8.0 : 0.0;
    for (; stride > 0.005; stride *= 0.5) {
        stops += outshines(light.rgb * exp2(-stops - stride), light.a, goal) ? stride : 0.0;
    }
    sconce_out = vec4(sconce_resolve_keeps_light ? light.rgb * exp2(-stops) : goal, light.a);
}
