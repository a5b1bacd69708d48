// Puts a view's picture on a host's framebuffer, whose first row is its bottom.

#pragma sconce abi 1
#pragma domain post
#include "sconce/color.glsl"
#include "sconce/post.glsl"

// Off where the picture is opaque, or the framebuffer can blend in linear light by itself.
#pragma hint sconce_present_over

layout(std140) uniform SconcePresent {
    bool sconce_present_encodes; // The framebuffer does not encode sRGB itself.
};

// What the framebuffer held, as its bytes; or zeros.
uniform sampler2D sconce_backdrop;

void fragment() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int row = textureSize(sconce_picture, 0).y - 1 - pixel.y;
    sconce_out = texelFetch(sconce_picture, ivec2(pixel.x, row), 0);

    if (sconce_present_over) {
        vec4 under = texelFetch(sconce_backdrop, min(pixel, textureSize(sconce_backdrop, 0) - 1), 0);
        sconce_out += vec4(sconce_srgb_to_linear(under.rgb), under.a) * (1.0 - sconce_out.a);
    }
    if (sconce_present_encodes) {
        sconce_out.rgb = sconce_linear_to_srgb(sconce_out.rgb);
    }
}
