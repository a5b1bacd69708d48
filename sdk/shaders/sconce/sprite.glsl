// The sprite domain: fragment() runs for each pixel of a sprite, and writes sconce_out, linear and
// premultiplied. It may use:
//
//   sconce_sample()               the tinted texel
//   sconce_sample_at(local)       the same elsewhere in the sprite; transparent outside it
//   sconce_local                  0 to 1 across the sprite, from its picture's top left
//   sconce_texel_size()           one texel of the picture, in those units
//   sconce_world                  the pixel's place in the world
//   sconce_basis                  the picture's right (xy) and up (zw) in the world, of length 1
//   sconce_layers                 the sprite's layer mask
//   sconce_channel_NAME(fallback) a companion texture's texel, after `#pragma channel NAME`
//
// An optional vertex() may read sconce_local and move sconce_position, a corner in the world.

#include "sconce/color.glsl"
#include "sconce/sprite_record.glsl"

#define SCONCE_DOMAIN_HAS_OVERRIDES

#ifdef SCONCE_VERTEX
#define SCONCE_VARYING out
#else
#define SCONCE_VARYING in
#endif

// These are all 15 varyings of the floor.
SCONCE_VARYING vec2 sconce_local;
SCONCE_VARYING vec2 sconce_world;
flat SCONCE_VARYING vec4 sconce_tint;
flat SCONCE_VARYING vec4 sconce_basis;
// The layers, the flags, the mask of overrides and their first word.
flat SCONCE_VARYING uvec4 sconce_bits;
#define sconce_layers sconce_bits.x

// Where sconce_local falls on a page: texture coordinates, the mip level (negative for nearest
// filtering), and for a channel whether the sprite has it.
SCONCE_VARYING vec3 sconce_place;
SCONCE_VARYING vec4 sconce_place0;
SCONCE_VARYING vec4 sconce_place1;
SCONCE_VARYING vec4 sconce_place2;
SCONCE_VARYING vec4 sconce_place3;

// Each region's size in texture coordinates.
flat SCONCE_VARYING vec4 sconce_sizes; // The picture's; then how often it repeats.
flat SCONCE_VARYING vec4 sconce_sizes01;
flat SCONCE_VARYING vec4 sconce_sizes23;

// Left, top, right and bottom, as fractions of the sprite and of its picture. In a triangle the
// first is its vertex colour instead, and in a glyph the second is what glyph.glsl needs.
SCONCE_VARYING vec4 sconce_outer_borders;
flat SCONCE_VARYING vec4 sconce_inner_borders;

// Off where no sprite of the batch needs them.
#pragma hint sconce_any_level
#pragma hint sconce_any_shape
#pragma hint sconce_any_glyph
#pragma hint sconce_any_foreign
#pragma hint sconce_any_channel0
#pragma hint sconce_any_channel1
#pragma hint sconce_any_channel2
#pragma hint sconce_any_channel3

uint sconce_override_mask() {
    return sconce_bits.z;
}

uint sconce_override_word(uint index) {
    return sconce_word(sconce_bits.w + index);
}

bool sconce_is(uint shape) {
    return sconce_any_shape && (sconce_bits.y & shape) != 0u;
}

bool sconce_is_glyph() {
    return sconce_any_glyph && (sconce_bits.y & SCONCE_GLYPH) != 0u;
}

#ifdef SCONCE_VERTEX

#include "sconce/sprite_vertex.glsl"

void main() {
    sconce_run_vertex();
}

#else

#include "sconce/sprite_fragment.glsl"

void fragment();

void main() {
    sconce_load_parameters();
    fragment();
}

#endif
