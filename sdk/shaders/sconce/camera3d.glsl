// What a shader may know of a 3D camera. Places are given as offsets from its eye, which keeps them
// precise far from the world's origin.

#include "sconce/tone.glsl"

layout(std140) uniform SconceCamera3D {
    mat4 sconce_to_camera; // From an offset to the camera's space: it looks along -Z, with +Y up.
    mat4 sconce_projection;
    vec3 sconce_eye;
    float sconce_pixel_size; // One pixel of the picture, in those of gl_FragCoord.
    float sconce_early_exposure;
    int sconce_early_tone_map;
};

// Off where the view applies the tone map itself, or has none.
#pragma hint sconce_tones_early

// The direction toward the viewer, from an offset.
vec3 sconce_toward_viewer(vec3 offset) {
    vec3 back = vec3(sconce_to_camera[0].z, sconce_to_camera[1].z, sconce_to_camera[2].z);
    return sconce_projection[3].w == 0.0 ? normalize(-offset) : back;
}

// What to write for premultiplied light. Half floats end at 65504.
vec4 sconce_expose(vec4 light) {
    light.rgb = clamp(light.rgb * sconce_early_exposure, 0.0, 65504.0);
    if (sconce_tones_early && sconce_early_tone_map != SCONCE_TONE_MAP_NONE) {
        float coverage = light.a > 0.0 ? light.a : 1.0;
        light.rgb = sconce_tone_map(light.rgb / coverage, sconce_early_tone_map) * coverage;
    }
    return light;
}
