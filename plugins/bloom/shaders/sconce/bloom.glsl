// For an effect: sconce_glow() is the picture's light above the effect's Threshold, blurred by its
// Radius. Each is 1 in an effect that has no such float.

#include "sconce/post.glsl"

#pragma needs hdr
#pragma needs bloom

// Half the picture's size, rounded up.
uniform sampler2D sconce_glow_picture;

vec3 sconce_glow() {
    vec2 at = 0.5 * sconce_local * vec2(textureSize(sconce_picture, 0));
    return textureLod(sconce_glow_picture, at / vec2(textureSize(sconce_glow_picture, 0)), 0.0).rgb;
}
