// The sprite domain: fragment() runs for each pixel of a sprite, and writes sconce_out, linear and
// premultiplied. It may use:
//
//   sconce_sample()               the tinted texel
//   sconce_local                  0 to 1 across the sprite's picture, from its top left
//   sconce_world                  the pixel's place in the world
//   sconce_basis                  the picture's right (xy) and up (zw) in the world, of length 1
//   sconce_layers                 the sprite's layer mask
//   sconce_channel_NAME(fallback) a companion texture's texel, after `#pragma channel NAME`

#include "sconce/color.glsl"
#include "sconce/sprite_record.glsl"

#ifdef SCONCE_VERTEX
#define SCONCE_VARYING out
#else
#define SCONCE_VARYING in
#endif

SCONCE_VARYING vec2 sconce_local;
SCONCE_VARYING vec2 sconce_world;
flat SCONCE_VARYING vec4 sconce_tint;
flat SCONCE_VARYING vec4 sconce_basis;
flat SCONCE_VARYING uint sconce_layers;

// A place on a page: texture coordinates, the mip level (negative for nearest filtering), and for
// a channel whether the sprite has it.
SCONCE_VARYING vec3 sconce_place;
SCONCE_VARYING vec4 sconce_place0;
SCONCE_VARYING vec4 sconce_place1;
SCONCE_VARYING vec4 sconce_place2;
SCONCE_VARYING vec4 sconce_place3;

// Off where no sprite of the batch needs them.
#pragma hint sconce_any_level
#pragma hint sconce_any_foreign
#pragma hint sconce_any_channel0
#pragma hint sconce_any_channel1
#pragma hint sconce_any_channel2
#pragma hint sconce_any_channel3

#ifdef SCONCE_VERTEX

vec4 sconce_locate(int column, vec4 page_size) {
    vec4 area = sconce_row_texel(2 * column);
    vec4 traits = sconce_row_texel(2 * column + 1);

    uint flags = sconce_in_bits.x;
    bool nearest = (flags & SCONCE_NEAREST) != 0u ||
                   (traits.y != 0.0 && (flags & SCONCE_LINEAR) == 0u);
    float level = nearest ? -1.0 : sconce_level(area.zw, traits.x);
    return vec4((area.xy + area.zw * sconce_local) * page_size.zw, level, traits.z);
}

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    sconce_world = sconce_quad_to_world(corner);
    gl_Position = vec4(sconce_to_clip(sconce_world).xy, sconce_depth(1.0), 1.0);

    sconce_local = sconce_mirror(corner);
    sconce_tint = vec4(sconce_in_tint.rgb * sconce_in_tint.a, sconce_in_tint.a);
    sconce_layers = sconce_in_bits.y;

    // The rotation or reflection that is nearest to the axes: a skew must not stretch a normal.
    vec2 signs = mix(vec2(1.0), vec2(-1.0), sconce_flipped()) / sconce_side_lengths();
    vec2 right = sconce_in_axes.xy * signs.x;
    vec2 up = sconce_in_axes.zw * signs.y;
    float hand = right.x * up.y < right.y * up.x ? -1.0 : 1.0;
    right = normalize(right + hand * vec2(up.y, -up.x));
    sconce_basis = vec4(right, hand * vec2(-right.y, right.x));

    sconce_place = sconce_locate(0, sconce_page_sizes[0]).xyz;
    sconce_place0 = sconce_locate(sconce_channel_columns.x, sconce_page_sizes[1]);
    sconce_place1 = sconce_locate(sconce_channel_columns.y, sconce_page_sizes[2]);
    sconce_place2 = sconce_locate(sconce_channel_columns.z, sconce_page_sizes[3]);
    sconce_place3 = sconce_locate(sconce_channel_columns.w, sconce_page_sizes[4]);
}

#else

uniform sampler2D sconce_page;
uniform sampler2D sconce_page0;
uniform sampler2D sconce_page1;
uniform sampler2D sconce_page2;
uniform sampler2D sconce_page3;

layout(location = 0) out vec4 sconce_out;

// Nearest filtering is linear filtering at a texel's centre, so it does not break a batch.
vec4 sconce_read(sampler2D page, vec4 size, vec3 place) {
    if (!sconce_any_level) {
        return textureLod(page, place.xy, 0.0);
    }
    vec2 center = (floor(place.xy * size.xy) + 0.5) * size.zw;
    return textureLod(page, place.z < 0.0 ? center : place.xy, place.z);
}

vec4 sconce_sample() {
    vec4 texel = sconce_read(sconce_page, sconce_page_sizes[0], sconce_place);
    if (sconce_any_foreign) {
        texel.rgb = sconce_page_encoded ? sconce_srgb_to_linear(texel.rgb) : texel.rgb;
        texel.rgb *= sconce_page_straight ? texel.a : 1.0;
    }
    return texel * sconce_tint;
}

vec4 sconce_channel0(vec4 fallback) {
    bool present = sconce_any_channel0 && sconce_place0.w > 0.5;
    return present ? sconce_read(sconce_page0, sconce_page_sizes[1], sconce_place0.xyz)
                   : fallback;
}

vec4 sconce_channel1(vec4 fallback) {
    bool present = sconce_any_channel1 && sconce_place1.w > 0.5;
    return present ? sconce_read(sconce_page1, sconce_page_sizes[2], sconce_place1.xyz)
                   : fallback;
}

vec4 sconce_channel2(vec4 fallback) {
    bool present = sconce_any_channel2 && sconce_place2.w > 0.5;
    return present ? sconce_read(sconce_page2, sconce_page_sizes[3], sconce_place2.xyz)
                   : fallback;
}

vec4 sconce_channel3(vec4 fallback) {
    bool present = sconce_any_channel3 && sconce_place3.w > 0.5;
    return present ? sconce_read(sconce_page3, sconce_page_sizes[4], sconce_place3.xyz)
                   : fallback;
}

void fragment();

void main() {
    fragment();
}

#endif
