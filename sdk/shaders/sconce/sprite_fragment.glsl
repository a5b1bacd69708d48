// The fragment stage of sconce/sprite.glsl.

#include "sconce/glyph.glsl"

// Where each texel falls on a pixel, the pages may be read unfiltered. The second is the first again,
// always filtered, for reading elsewhere than at the pixel.
uniform sampler2D sconce_page;
uniform sampler2D sconce_filtered_page;
uniform sampler2D sconce_page0;
uniform sampler2D sconce_page1;
uniform sampler2D sconce_page2;
uniform sampler2D sconce_page3;

layout(location = 0) out vec4 sconce_out;

vec2 sconce_texel_size() {
    return sconce_page_sizes[0].zw / abs(sconce_sizes.xy);
}

// From a point of a sprite with borders or tiles to the point of its picture that it shows. Each
// slice keeps half a texel from the next, so a stretched middle takes no colour from the borders.
vec2 sconce_unslice(vec2 local) {
    vec4 outer = sconce_outer_borders;
    vec4 inner = sconce_inner_borders;
    vec4 gap = min(0.5 * sconce_texel_size().xyxy, inner);

    vec2 along = (local - outer.xy) / max(1.0 - outer.xy - outer.zw, 1e-9) * sconce_sizes.zw;
    along -= max(ceil(along) - 1.0, 0.0);
    vec2 middle = mix(inner.xy, 1.0 - inner.zw, along);
    middle = min(max(middle, inner.xy + gap.xy), 1.0 - inner.zw - gap.zw);

    vec4 inward = vec4(local, 1.0 - local);
    vec4 border = min(inward / max(outer, 1e-9) * inner, inner - gap);
    bvec4 within = lessThan(inward, outer);
    return mix(mix(middle, border.xy, within.xy), 1.0 - border.zw, within.zw);
}

// How far from sconce_local the picture is read for a point of the sprite.
vec2 sconce_detour(vec2 local) {
    vec2 shown = clamp(local, 0.0, 1.0);
    if (sconce_is(SCONCE_SLICED)) {
        shown = sconce_unslice(shown);
    }
    if (sconce_is(SCONCE_TRIANGLE) && sconce_is(SCONCE_REPEATS)) {
        shown = fract(local);
    }
    return shown - sconce_local;
}

vec2 sconce_own_detour() {
#ifdef SCONCE_EXPAND
    return sconce_detour(sconce_local);
#else
    bool shaped = sconce_is(SCONCE_SLICED | SCONCE_TRIANGLE) || sconce_is_glyph();
    return shaped ? sconce_detour(sconce_local) : vec2(0.0);
#endif
}

// Nearest filtering is linear filtering at a texel's centre, so it does not break a batch.
vec4 sconce_read(sampler2D page, vec4 page_size, vec3 place, vec2 offset) {
    vec2 at = place.xy + offset;
    if (!sconce_any_level) {
        return textureLod(page, at, 0.0);
    }

    // Where pixel centres lie on the edges of texels, rounding must send them all the same way.
    vec2 center = (floor(at * page_size.xy + 0.004) + 0.5) * page_size.zw;
    return textureLod(page, place.z < 0.0 ? center : at, place.z);
}

vec4 sconce_tinted(sampler2D page, vec2 detour) {
    vec2 offset = detour * sconce_sizes.xy;
    vec4 texel = sconce_read(page, sconce_page_sizes[0], sconce_place, offset);
    if (sconce_any_foreign) {
        texel.rgb = sconce_page_encoded ? sconce_srgb_to_linear(texel.rgb) : texel.rgb;
        texel.rgb *= sconce_page_straight ? texel.a : 1.0;
    }
    return texel * (sconce_is(SCONCE_TRIANGLE) ? sconce_outer_borders : sconce_tint);
}

vec4 sconce_sample_at(vec2 local) {
    if (sconce_is_glyph()) {
        return sconce_tint * sconce_glyph_coverage(sconce_inner_borders, local);
    }

    // The slack is for a pixel on the sprite's very edge, which rounding may put just outside.
    bool inside = all(lessThanEqual(abs(local - 0.5), vec2(0.50001)));
    bool endless = sconce_is(SCONCE_TRIANGLE) && sconce_is(SCONCE_REPEATS);
    return inside || endless ? sconce_tinted(sconce_filtered_page, sconce_detour(local)) : vec4(0.0);
}

vec4 sconce_sample() {
    if (sconce_is_glyph()) {
        return sconce_tint * sconce_glyph_coverage(sconce_inner_borders, sconce_local);
    }
#ifdef SCONCE_EXPAND
    if (SCONCE_EXPAND > 0.0 && !sconce_is(SCONCE_TRIANGLE)) {
        return sconce_sample_at(sconce_local);
    }
#endif
    return sconce_tinted(sconce_page, sconce_own_detour());
}

vec4 sconce_companion(sampler2D page, vec4 page_size, vec4 place, vec2 size, vec4 fallback) {
    vec4 texel = sconce_read(page, page_size, place.xyz, sconce_own_detour() * size);
    return place.w > 0.5 ? texel : fallback;
}

vec4 sconce_channel0(vec4 fallback) {
    if (!sconce_any_channel0) {
        return fallback;
    }
    return sconce_companion(sconce_page0, sconce_page_sizes[1], sconce_place0, sconce_sizes01.xy,
                            fallback);
}

vec4 sconce_channel1(vec4 fallback) {
    if (!sconce_any_channel1) {
        return fallback;
    }
    return sconce_companion(sconce_page1, sconce_page_sizes[2], sconce_place1, sconce_sizes01.zw,
                            fallback);
}

vec4 sconce_channel2(vec4 fallback) {
    if (!sconce_any_channel2) {
        return fallback;
    }
    return sconce_companion(sconce_page2, sconce_page_sizes[3], sconce_place2, sconce_sizes23.xy,
                            fallback);
}

vec4 sconce_channel3(vec4 fallback) {
    if (!sconce_any_channel3) {
        return fallback;
    }
    return sconce_companion(sconce_page3, sconce_page_sizes[4], sconce_place3, sconce_sizes23.zw,
                            fallback);
}
