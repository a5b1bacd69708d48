// What a vertex stage is given for each sprite. Shaders for sprites use sconce/sprite.glsl.

#include "sconce/view.glsl"

layout(std140) uniform SconceSprites {
    ivec4 sconce_channel_columns; // Where each channel's region lies in a row of the table.
    vec4 sconce_page_sizes[5];    // Width, height and their inverses: the picture, the channels.
    bool sconce_page_encoded;     // The picture's page holds sRGB that sampling does not decode,
    bool sconce_page_straight;    // or colour that is not premultiplied.
    int sconce_first_turn;        // How many sprites are drawn before this draw's first.
};

// What does not fit in a record, as an array that is folded at 1024 texels. Word 0 is 0.
uniform usampler2D sconce_words;

uint sconce_word(uint index) {
    return texelFetch(sconce_words, ivec2(index & 1023u, index >> 10), 0).x;
}

const uint SCONCE_FLIP_X = 1u;
const uint SCONCE_FLIP_Y = 2u;
const uint SCONCE_NEAREST = 4u;
const uint SCONCE_LINEAR = 8u;
const uint SCONCE_TRIANGLE = 16u; // Of a mesh. Its corner and axes are its three points.
const uint SCONCE_SLICED = 32u;   // It has borders, or is tiled.
const uint SCONCE_REPEATS = 64u;
const uint SCONCE_NEAREST_PICTURE = 128u;
// Not among a record's 8: a glyph is a record that has a shape, and is no triangle and not sliced.
const uint SCONCE_GLYPH = 256u;

#ifdef SCONCE_VERTEX

layout(location = 0) in vec4 sconce_in_axes;
layout(location = 1) in vec2 sconce_in_corner;
layout(location = 2) in vec4 sconce_in_tint;
// The table's row above 8 flags; the layers; the first words of its overrides and of its shape.
layout(location = 3) in uvec4 sconce_in_bits;

// Rows of 16 texels, 64 to a line. Each of 7 regions takes two: its rectangle on its page in
// texels, then its highest mip level, whether it is there at all, and its size in its source's
// texels. The last two texels are the picture's opaque core.
uniform sampler2D sconce_regions;

vec4 sconce_row_texel(int index) {
    int row = int(sconce_in_bits.x >> 8);
    return texelFetch(sconce_regions, ivec2((row & 63) * 16 + index, row >> 6), 0);
}

bool sconce_has_flag(uint flag) {
    return (sconce_in_bits.x & flag) != 0u;
}

bvec2 sconce_flipped() {
    return bvec2(sconce_has_flag(SCONCE_FLIP_X), sconce_has_flag(SCONCE_FLIP_Y));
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

vec2 sconce_lengths(vec4 axes) {
    return max(vec2(length(axes.xy), length(axes.zw)), 1e-18);
}

// The scale is the same all over a sprite, and so is the mip level. It stays at 0 a little past
// texel for pixel, so that a batch which is drawn without mips looks the same. `span` is the
// picture's size in the world.
float sconce_level(vec2 texels, vec2 span, float highest) {
    vec2 texels_per_pixel = abs(texels) / (span * sconce_zoom);
    float level = log2(max(max(texels_per_pixel.x, texels_per_pixel.y), 1.0));
    return level < 0.01 ? 0.0 : min(level, highest);
}

// Clip-space depth. Each sprite is nearer than the one before by 8 steps of a 24-bit buffer.
float sconce_depth(float part_of_a_turn) {
    float turn = float(sconce_first_turn + gl_InstanceID) + part_of_a_turn;
    return max(1.0 - turn / 1048576.0, -0.999999);
}

#endif
