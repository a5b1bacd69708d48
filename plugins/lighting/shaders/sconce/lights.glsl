// The lights in view, and what each brings to a point. Shaders use it through sconce/lit.glsl.

#include "sconce/shadows.glsl"

// Off where every light in view is round, is on all layers and has the falloff 2; and where none
// has a cookie.
#pragma hint sconce_any_light_traits
#pragma hint sconce_any_cookie

layout(std140) uniform SconceLights {
    vec3 sconce_ambient;
    uint sconce_light_count;
};

// Each tile's first link, and then the other links. A link is six lights of 16 bits, each as its
// index plus 1, and the place of the next link. Both end with a 0.
uniform usampler2D sconce_light_lists;

// Eight texels for each light:
//   0  x, y, height and 1 / range; or a directional light's direction and 0
//   1  its colour, and its first shadow bin
//   2  falloff, layers and softness
//   3  its X axis, the cosine of its cone's outer half, and 1 / how much greater the inner is
//   4  its cookie's centre on the page, and how far its +X and +Y reach, in texels
//   5  whether its cookie is filtered by nearest
uniform usampler2D sconce_lights;
uniform sampler2D sconce_cookies;

struct SconceLight {
    vec3 color;       // With its intensity.
    vec3 direction;   // Toward the light, of length 1.
    float strength;   // Its falloff, cone and cookie together, from 0 to 1.
    float visibility; // From 0 in shadow to 1.
    bool has_shadows;
};

uint sconce_first_link() {
    uvec2 tile = uvec2(ivec2(gl_FragCoord.xy)) >> (sconce_light_layout & 31u);
    return tile.y * (sconce_light_layout >> 10) + tile.x;
}

// Takes the first light from a link.
uint sconce_next_light(inout uvec3 lights) {
    uint first = lights.x & 65535u;
    lights = lights >> 16 | uvec3(lights.yz << 16, 0u);
    return first - 1u;
}

uvec4 sconce_light_texel(vec2 record, int index) {
    return textureLod(sconce_lights, record + vec2(float(index) / 1024.0, 0.0), 0.0);
}

// `local` is in the light's own axes, and from -1 to 1.
float sconce_cookie(vec2 record, vec2 local) {
    vec4 area = uintBitsToFloat(sconce_light_texel(record, 4));
    vec2 inside = abs(area.zw) - 0.5;
    vec2 texel = area.xy + min(max(local * area.zw, -inside), inside);
    texel = sconce_light_texel(record, 5).x != 0u ? floor(texel) + 0.5 : texel;

    float mask = textureLod(sconce_cookies, texel / vec2(textureSize(sconce_cookies, 0)), 0.0).r;
    return area.z > 0.0 ? mask : 1.0;
}

// One light, of `sconce_light_count`, at a point of a surface on those layers.
SconceLight sconce_light(uint index, vec2 point, uint layers, bool receives_shadows) {
    vec2 record = sconce_array_place(sconce_lights, index * 8u);
    vec4 place = uintBitsToFloat(sconce_light_texel(record, 0));
    uvec4 color = sconce_light_texel(record, 1);
    uvec4 traits = sconce_light_texel(record, 2);
    vec4 aim = uintBitsToFloat(sconce_light_texel(record, 3));

    // The height is never quite 0, so straight below the light its direction is +Z.
    bool directional = sconce_any_light_traits && place.w == 0.0;
    vec2 away = (directional ? vec2(0.0) : point) - place.xy;
    float square = dot(away, away);
    float distance = sqrt(square);

    SconceLight light;
    light.color = uintBitsToFloat(color.rgb);
    light.direction = vec3(-away, place.z) * inversesqrt(square + place.z * place.z);

    float reach = max(1.0 - distance * place.w, 0.0);
    light.strength = reach * reach;
    if (sconce_any_light_traits) {
        float cosine = (dot(away, aim.xy) + 1e-18) / (distance + 1e-18);
        float cone = clamp((min(cosine, 1.0) - aim.z) * aim.w, 0.0, 1.0);
        bool reached = reach > 0.0 && (traits.y & layers) != 0u;
        float fade = pow(reach, uintBitsToFloat(traits.x));
        light.strength = reached ? fade * cone * cone * (3.0 - 2.0 * cone) : 0.0;
    }
    if (sconce_any_cookie) {
        vec2 local = vec2(dot(away, aim.xy), aim.x * away.y - aim.y * away.x);
        light.strength *= sconce_cookie(record, local * place.w);
    }

    light.visibility = 1.0;
    light.has_shadows = sconce_any_shadow && color.w != SCONCE_NO_SHADOW;
    if (light.has_shadows && receives_shadows && light.strength > 0.0) {
        light.visibility = sconce_visibility(color.w, uintBitsToFloat(traits.z), point, away);
    }
    return light;
}
