// Copies a picture to another place, with each pixel as a square of a whole number of them.

#pragma sconce abi 1
#pragma domain post
#include "sconce/post.glsl"

layout(std140) uniform SconceCopy {
    ivec2 sconce_copy_corner; // Where the picture's top left falls in the target.
    int sconce_copy_scale;
};

void fragment() {
    ivec2 pixel = (ivec2(gl_FragCoord.xy) - sconce_copy_corner) / sconce_copy_scale;
    sconce_out = texelFetch(sconce_picture, pixel, 0);
}
