// Copies a picture to another place, with each pixel as a square of a whole number of them, and
// through an exposure and a tone map.

#pragma sconce abi 1
#pragma domain post
#include "sconce/post.glsl"
#include "sconce/tone.glsl"

// Off where the exposure is 1 and there is no tone map.
#pragma hint sconce_copy_tones

layout(std140) uniform SconceCopy {
    ivec2 sconce_copy_corner; // Where the picture's top left falls in the target.
    int sconce_copy_scale;
    int sconce_copy_tone_map;
    float sconce_copy_exposure;
};

void fragment() {
    vec2 pixel = (gl_FragCoord.xy - vec2(sconce_copy_corner)) / float(sconce_copy_scale);
    sconce_out = texelFetch(sconce_picture, ivec2(pixel), 0);

    if (sconce_copy_tones) {
        sconce_out.rgb *= sconce_copy_exposure;
        if (sconce_copy_tone_map != SCONCE_TONE_MAP_NONE) {
            // Light that was added over nothing is mapped as it stands.
            float coverage = sconce_out.a > 0.0 ? min(sconce_out.a, 1.0) : 1.0;
            sconce_out.rgb =
                sconce_tone_map(sconce_out.rgb / coverage, sconce_copy_tone_map) * coverage;
        }
    }
}
