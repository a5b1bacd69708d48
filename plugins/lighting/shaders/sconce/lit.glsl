// 2D lights for a sprite shader:
//
//   sconce_out = sconce_lit(sconce_sample(), sconce_normal(1.0), vec3(0.0));
//
// To shade in another way, define SCONCE_SHADE ahead of this include, as the name of a function
// like sconce_lambert().

#include "sconce/lights.glsl"
#include "sconce/sprite.glsl"

#pragma channel normal

// Off in the normal display.
#pragma hint sconce_any_debug

struct SconceSurface {
    vec4 albedo; // Premultiplied.
    vec3 normal;
    vec3 emission;
    bool receives_shadows;
};

// The surface's unit normal in the world, with the slopes of its map scaled by `strength`.
vec3 sconce_normal(float strength) {
    vec3 map = sconce_channel_normal(vec4(0.5, 0.5, 1.0, 1.0)).xyz * 2.0 - 1.0;
    // A map in two-channel blocks has no blue, and any other always has some.
    map.z = map.z > -1.0 ? map.z : sqrt(max(1.0 - dot(map.xy, map.xy), 0.0));
    vec2 slope = (sconce_basis.xy * map.x + sconce_basis.zw * map.y) * strength;
    return normalize(vec3(slope, map.z + 1e-6));
}

// The premultiplied colour that one light adds to a surface.
vec3 sconce_lambert(SconceLight light, SconceSurface surface) {
    float facing = max(dot(surface.normal, light.direction), 0.0);
    return surface.albedo.rgb * light.color * (light.strength * light.visibility * facing);
}

#ifdef SCONCE_SHADE
vec3 SCONCE_SHADE(SconceLight light, SconceSurface surface);
#endif

vec3 sconce_shade(uint index, SconceSurface surface) {
    SconceLight light = sconce_light(index, sconce_world, sconce_layers, surface.receives_shadows);
#ifdef SCONCE_SHADE
    // Or the edges of the tiles that list the light would show.
    return light.strength > 0.0 ? SCONCE_SHADE(light, surface) : vec3(0.0);
#else
    return sconce_lambert(light, surface);
#endif
}

// The mean visibility of the lights with shadows that reach the pixel.
float sconce_mean_visibility(bool receives_shadows) {
    vec2 sum = vec2(0.0);
    uvec4 link = uvec4(0u, 0u, 0u, sconce_first_link());
    do {
        link = sconce_array_texel(sconce_light_lists, link.w);
        for (uvec3 lights = link.xyz; lights.x != 0u;) {
            SconceLight light = sconce_light(sconce_next_light(lights), sconce_world, sconce_layers,
                                             receives_shadows);
            sum += light.has_shadows && light.strength > 0.0 ? vec2(light.visibility, 1) : vec2(0);
        }
    } while (link.w != 0u);
    return sum.y > 0.0 ? sum.x / sum.y : 1.0;
}

vec4 sconce_debug_color(SconceSurface surface) {
    if (sconce_display == SCONCE_DISPLAY_UNLIT) {
        return surface.albedo;
    }
    vec3 bytes = sconce_display == SCONCE_DISPLAY_NORMALS
                     ? surface.normal * 0.5 + 0.5
                     : vec3(sconce_mean_visibility(surface.receives_shadows));
    return vec4(sconce_srgb_to_linear(bytes), 1.0) * surface.albedo.a;
}

// The result is premultiplied.
vec4 sconce_lit(SconceSurface surface) {
    if (sconce_any_debug && sconce_display != SCONCE_DISPLAY_LIGHTING) {
        return sconce_debug_color(surface);
    }

    // With its test at the top, a software device would run the body once more than it counts.
    vec3 sum = surface.albedo.rgb * sconce_ambient + surface.emission * surface.albedo.a;
    uvec4 link = uvec4(0u, 0u, 0u, sconce_first_link());
    if (surface.albedo != vec4(0.0)) {
        do {
            link = sconce_array_texel(sconce_light_lists, link.w);
            uvec3 lights = link.xyz;
            if (lights.x != 0u) {
                do {
                    sum += sconce_shade(sconce_next_light(lights), surface);
                } while (lights.x != 0u);
            }
        } while (link.w != 0u);
    }

    // Past this a half float is infinite, and what is blended over it is not a number.
    return vec4(min(sum, 16384.0), surface.albedo.a);
}

vec4 sconce_lit(vec4 albedo, vec3 normal, vec3 emission) {
    return sconce_lit(SconceSurface(albedo, normal, emission, true));
}
