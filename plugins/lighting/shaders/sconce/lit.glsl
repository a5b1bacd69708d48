// 2D lights for a sprite shader:
//
//   sconce_out = sconce_lit(sconce_sample(), sconce_normal(1.0), vec3(0.0));

#include "sconce/sprite.glsl"

#pragma channel normal

// Off where every light in view has the falloff 2, and where every light is on all layers.
#pragma hint sconce_any_falloff
#pragma hint sconce_any_light_layers

layout(std140) uniform SconceLights {
    vec3 sconce_ambient;
    ivec4 sconce_tile_grid; // The viewport's corner in pixels, a tile's side as a shift, the columns.
};

// Both are read as one long row, which is folded at 1024 texels.
// For each tile, the start of its list and its length; then the lists, of texels in sconce_lights.
uniform usampler2D sconce_light_lists;
// For each light: x, y, height and 1 / range; its colour and falloff; its layers.
uniform usampler2D sconce_lights;

ivec2 sconce_folded(uint index) {
    return ivec2(index & 1023u, index >> 10);
}

// The surface's unit normal in the world, with the slopes of its map scaled by `strength`.
vec3 sconce_normal(float strength) {
    vec3 map = sconce_channel_normal(vec4(0.5, 0.5, 1.0, 1.0)).xyz * 2.0 - 1.0;
    vec2 slope = (sconce_basis.xy * map.x + sconce_basis.zw * map.y) * strength;
    return normalize(vec3(slope, map.z + 1e-6));
}

vec3 sconce_light(uint texel, vec3 normal) {
    ivec2 at = sconce_folded(texel);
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

// `albedo` is premultiplied, and so is the result.
vec4 sconce_lit(vec4 albedo, vec3 normal, vec3 emission) {
    ivec2 tile = (ivec2(gl_FragCoord.xy) - sconce_tile_grid.xy) >> sconce_tile_grid.z;
    uint header = uint(tile.y * sconce_tile_grid.w + tile.x) * 2u;
    uint next = texelFetch(sconce_light_lists, sconce_folded(header), 0).x;
    uint end = next + texelFetch(sconce_light_lists, sconce_folded(header + 1u), 0).x;

    vec3 light = sconce_ambient;
    if (next < end) {
        do {
            light += sconce_light(texelFetch(sconce_light_lists, sconce_folded(next), 0).x, normal);
        } while (++next < end);
    }
    return vec4(albedo.rgb * light + emission * albedo.a, albedo.a);
}
