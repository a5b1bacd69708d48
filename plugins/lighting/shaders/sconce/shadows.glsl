// Reads a light's row of shadow bins. Shaders use it through sconce/lit.glsl.
//
// A direction's bearing runs from 0 to 4 anticlockwise from straight down, evenly along the diamond
// |x| + |y| = 1. A point's nearness is 1 / (|x| + |y|).

// Off where no light in view has shadows, soft ones, or outlines.
#pragma hint sconce_any_shadow
#pragma hint sconce_any_softness
#pragma hint sconce_any_outline

// From its low bits: 5 for a tile's side and 5 for the bins in a row, each as a shift, and then the
// columns of tiles. It is one word because a software device gathers, pixel by pixel, every word of
// a block but the first.
layout(std140) uniform SconceLightLayout {
    uint sconce_light_layout;
};

// The nearness of the nearest caster at a bin's start and end. Where that caster is out of its own
// shadow and could hide a part of itself: the nearness of all the others, or minus that of its own
// far end; and its outline.
uniform usampler2D sconce_shadow_bins;
// Slots of 256 edges, each as its ends in the world. An outline is a slot above 9 bits of its
// count.
uniform usampler2D sconce_outlines;

const uint SCONCE_NO_SHADOW = 0xffffffffu;

// Arrays are images, folded at 1024 texels. Where a texel is, for textureLod(), which a software
// device does in half the time of texelFetch().
vec2 sconce_array_place(usampler2D array, uint index) {
    return (vec2(ivec2(index & 1023u, index >> 10)) + 0.5) / vec2(1024, textureSize(array, 0).y);
}

uvec4 sconce_array_texel(usampler2D array, uint index) {
    return textureLod(array, sconce_array_place(array, index), 0.0);
}

int sconce_bin_count() {
    return 1 << int(sconce_light_layout >> 5 & 31u);
}

uvec4 sconce_shadow_bin(uint first_bin, int bin) {
    return sconce_array_texel(sconce_shadow_bins, first_bin + uint(bin & (sconce_bin_count() - 1)));
}

float sconce_nearness(vec2 away) {
    return 1.0 / max(abs(away.x) + abs(away.y), 1e-30);
}

float sconce_bearing(vec2 away) {
    float rise = away.y * sconce_nearness(away);
    return away.x >= 0.0 ? 1.0 + rise : 3.0 - rise;
}

bool sconce_in_outline(uint outline, vec2 point) {
    uint first = outline >> 9 << 8;
    bool inside = false;
    for (uint index = first; index < first + (outline & 511u); ++index) {
        vec4 edge = uintBitsToFloat(sconce_array_texel(sconce_outlines, index)) - point.xyxy;
        bool rises = edge.w > 0.0;
        bool crosses = (edge.y > 0.0) != rises && (edge.x * edge.w > edge.y * edge.z) == rises;
        inside = inside != crosses;
    }
    return inside;
}

// The share of a disc about the point that the light sees. It is summed along 8 to 16 rays, each of
// which is lit up to its caster. The rays are fixed to the light, and fade in and out as the point
// moves, so the result has no steps. `own` is the outline that the point is inside, if any.
float sconce_soft_visibility(uint first_bin, vec2 away, float radius, uint own, float hard) {
    float bins_per_bearing = 0.25 * float(sconce_bin_count());
    vec2 center = away / radius;
    float square = dot(center, center);
    float sine = min(inversesqrt(square), 1.0);
    vec2 ahead = center * sqrt(1.0 - sine * sine);
    vec2 aside = vec2(-center.y, center.x) * sine;
    vec2 span = vec2(sconce_bearing(ahead - aside), sconce_bearing(ahead + aside));
    span.y += span.y < span.x - 1.0 ? 4.0 : 0.0;
    span = square > 1.0 ? span : vec2(0.0, 3.999);

    float nearness = sconce_nearness(center);
    float bearings_per_radian = clamp(square * nearness * nearness, 0.5, 1.0);
    float level = max(log2(sine * bearings_per_radian * bins_per_bearing / 4.0), -6.0);
    float spacing = exp2(floor(level));
    ivec2 rays = ivec2(span * (bins_per_bearing / spacing));

    // A disc that no ray meets is too small to blur anything.
    vec2 sum = vec2(hard, 1.0) * 1e-6;
    for (int ray = rays.x; ray <= rays.y; ++ray) {
        float place = float(ray) * spacing + 1.0 / 128.0;
        float beyond_up = mod(place / bins_per_bearing, 4.0) - 2.0;
        float rise = 1.0 - abs(beyond_up);
        vec2 along = vec2(beyond_up < 0.0 ? 1.0 - abs(rise) : abs(rise) - 1.0, rise);
        float per_length = inversesqrt(dot(along, along));
        along *= per_length;

        float miss = along.x * center.y - along.y * center.x;
        float depth = max(1.0 - miss * miss, 0.0);
        vec2 chord = max(dot(along, center) + sqrt(depth) * vec2(-1.0, 1.0), 0.0);

        uvec4 texel = sconce_shadow_bin(first_bin, int(place));
        vec3 casters = uintBitsToFloat(texel.xyz);
        float caster = mix(casters.x, casters.y, fract(place));
        caster = sconce_any_outline && texel.w == own ? min(caster, casters.z) : caster;
        float lit_to = clamp(1.0 / max(caster * per_length * radius, 1e-30), chord.x, chord.y);

        float fade = (ray & 1) != 0 ? 1.0 - fract(level) : 1.0;
        float weight = fade * depth * per_length * per_length;
        sum += weight * (vec2(lit_to, chord.y) - chord.x) * (vec2(lit_to, chord.y) + chord.x);
    }
    return sum.x / sum.y;
}

// How much of a light reaches the point that is `away` from it.
float sconce_visibility(uint first_bin, float softness, vec2 point, vec2 away) {
    float nearness = sconce_nearness(away);
    float place = sconce_bearing(away) * (0.25 * float(sconce_bin_count()));
    float whole = floor(place);
    uvec4 bin = sconce_shadow_bin(first_bin, int(whole));
    vec3 casters = uintBitsToFloat(bin.xyz);
    bool seen = nearness > casters.x + (casters.y - casters.x) * (place - whole);

    bool soft = sconce_any_softness && softness > 0.0;
    uint own = SCONCE_NO_SHADOW;
    if (sconce_any_outline) {
        if ((!seen || soft) && nearness > abs(casters.z) && sconce_in_outline(bin.w, point)) {
            seen = true;
            own = bin.w;
        }
    }

    float visibility = seen ? 1.0 : 0.0;
    if (soft) {
        visibility = sconce_soft_visibility(first_bin, away, softness, own, visibility);
    }
    return visibility;
}
