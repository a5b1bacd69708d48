// What a vertex stage is given for each sprite. Shaders for sprites use sconce/sprite.glsl.

#include "sconce/view.glsl"

layout(std140) uniform SconceSprites {
    ivec4 sconce_channel_columns; // Where each channel's region lies in a row of the table.
    vec4 sconce_page_sizes[5];    // Width, height and their inverses: the picture, the channels.
    bool sconce_page_encoded;     // The picture's page holds sRGB that sampling does not decode,
    bool sconce_page_straight;    // or colour that is not premultiplied.
    int sconce_first_turn;        // How many sprites are drawn before this draw's first.
};

#ifdef SCONCE_VERTEX

layout(location = 0) in vec4 sconce_in_axes;
layout(location = 1) in vec2 sconce_in_corner;
layout(location = 2) in vec4 sconce_in_tint;
layout(location = 3) in uvec2 sconce_in_bits; // The table's row and the flags; the layers.

// Rows of 16 texels, 64 to a line. Each of 7 regions takes two: its rectangle on its page in
// texels, then its highest mip level, whether it is filtered by nearest, and whether it is there at
// all. The last two texels are the picture's opaque core.
uniform sampler2D sconce_regions;

const uint SCONCE_FLIP_X = 1u;
const uint SCONCE_FLIP_Y = 2u;
const uint SCONCE_NEAREST = 4u;
const uint SCONCE_LINEAR = 8u;

vec4 sconce_row_texel(int index) {
    int row = int(sconce_in_bits.x >> 8);
    return texelFetch(sconce_regions, ivec2((row & 63) * 16 + index, row >> 6), 0);
}

bvec2 sconce_flipped() {
    return notEqual(sconce_in_bits.xx & uvec2(SCONCE_FLIP_X, SCONCE_FLIP_Y), uvec2(0u));
}

// From fractions of the quad, from its bottom left, to those of the picture, from its top left;
// and back.
vec2 sconce_mirror(vec2 point) {
    vec2 upright = vec2(point.x, 1.0 - point.y);
    return mix(upright, 1.0 - upright, sconce_flipped());
}

vec2 sconce_quad_to_world(vec2 point) {
    return sconce_in_corner + (sconce_in_axes.xy * point.x + sconce_in_axes.zw * point.y);
}

vec2 sconce_side_lengths() {
    return max(vec2(length(sconce_in_axes.xy), length(sconce_in_axes.zw)), 1e-18);
}

// The scale is the same all over a sprite, and so is the mip level. It stays at 0 a little past
// texel for pixel, so that a batch which is drawn without mips looks the same.
float sconce_level(vec2 texels, float highest) {
    vec2 texels_per_pixel = abs(texels) / (sconce_side_lengths() * sconce_zoom);
    float level = log2(max(max(texels_per_pixel.x, texels_per_pixel.y), 1.0));
    return level < 0.01 ? 0.0 : min(level, highest);
}

// Clip-space depth. Each sprite is nearer than the one before by 8 steps of a 24-bit buffer.
float sconce_depth(float part_of_a_turn) {
    float turn = float(sconce_first_turn + gl_InstanceID) + part_of_a_turn;
    return max(1.0 - turn / 1048576.0, -0.999999);
}

#endif
