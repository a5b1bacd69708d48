// 2D lights for a sprite shader:
//
//   sconce_out = sconce_lit(sconce_sample(), sconce_normal(1.0), vec3(0.0));

#include "sconce/sprite.glsl"

#pragma channel normal

// Off where every light in view has the falloff 2, where every one is on all layers, and in the
// normal display.
#pragma hint sconce_any_falloff
#pragma hint sconce_any_light_layers
#pragma hint sconce_any_debug

layout(std140) uniform SconceLights {
    vec3 sconce_ambient;
    uint sconce_light_count;
    ivec4 sconce_tile_grid; // The viewport's corner, a tile's side as a shift, and the columns.
};

// These two are arrays, folded at 1024 texels.
// For each tile, the start of its list above 13 bits of its length; then the lists of lights.
uniform usampler2D sconce_light_lists;
// Four texels for each light: x, y, height and 1 / range; its colour and falloff; its layers.
uniform usampler2D sconce_lights;

ivec2 sconce_folded(uint index) {
    return ivec2(index & 1023u, index >> 10);
}

uint sconce_list_word(uint index) {
    return texelFetch(sconce_light_lists, sconce_folded(index), 0).x;
}

// The surface's unit normal in the world, with the slopes of its map scaled by `strength`.
vec3 sconce_normal(float strength) {
    vec3 map = sconce_channel_normal(vec4(0.5, 0.5, 1.0, 1.0)).xyz * 2.0 - 1.0;
    vec2 slope = (sconce_basis.xy * map.x + sconce_basis.zw * map.y) * strength;
    return normalize(vec3(slope, map.z + 1e-6));
}

// What one light, of `sconce_light_count`, adds at this pixel.
vec3 sconce_light(uint light, vec3 normal) {
    ivec2 at = sconce_folded(light * 4u);
    vec4 place = uintBitsToFloat(texelFetch(sconce_lights, at, 0));
    vec4 color = uintBitsToFloat(texelFetch(sconce_lights, at + ivec2(1, 0), 0));

    // The height is never quite 0, so straight below the light this is +Z.
    vec3 to_light = vec3(place.xy - sconce_world, place.z);
    float square = dot(to_light.xy, to_light.xy);
    float facing = max(dot(normal, to_light), 0.0) * inversesqrt(square + place.z * place.z);

    float reach = max(1.0 - sqrt(square) * place.w, 0.0);
    float fade = reach * reach;
    if (sconce_any_falloff) {
        fade = reach > 0.0 ? pow(reach, color.w) : 0.0;
    }
    if (sconce_any_light_layers) {
        uint layers = texelFetch(sconce_lights, at + ivec2(2, 0), 0).x;
        fade = (layers & sconce_layers) != 0u ? fade : 0.0;
    }
    return color.rgb * (fade * facing);
}

// The ambient and, for a pixel that is `seen`, every light that reaches its tile.
vec3 sconce_light_sum(vec3 normal, bool seen) {
    ivec2 tile = (ivec2(gl_FragCoord.xy) - sconce_tile_grid.xy) >> sconce_tile_grid.z;
    uint list = sconce_list_word(uint(tile.y * sconce_tile_grid.w + tile.x));
    uint next = list >> 13;
    uint end = next + (list & 8191u);

    // With its test at the top, a software device would run the body once more than it counts.
    vec3 sum = sconce_ambient;
    if (seen && next < end) {
        do {
            sum += sconce_light(sconce_list_word(next), normal);
        } while (++next < end);
    }
    return sum;
}

// `albedo` is premultiplied, and so is the result.
vec4 sconce_lit(vec4 albedo, vec3 normal, vec3 emission) {
    if (sconce_any_debug && sconce_display != SCONCE_DISPLAY_LIGHTING) {
        vec3 shown = sconce_display == SCONCE_DISPLAY_NORMALS
                         ? sconce_srgb_to_linear(normal * 0.5 + 0.5)
                         : vec3(1.0);
        return sconce_display == SCONCE_DISPLAY_UNLIT ? albedo : vec4(shown, 1.0) * albedo.a;
    }
    vec3 light = sconce_light_sum(normal, albedo != vec4(0.0));
    return vec4(albedo.rgb * light + emission * albedo.a, albedo.a);
}
