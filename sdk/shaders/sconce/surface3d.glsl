// How a surface reflects light: the metallic-roughness model of glTF, under a clear coat.

#include "sconce/environment3d.glsl"
#include "sconce/lights3d.glsl"

struct SconceSurface {
    vec4 base_color; // Linear, with straight alpha.
    float metallic;
    float roughness;
    vec3 normal; // In the world, of length 1.
    vec3 emissive;
    float occlusion; // The share of the environment's light that reaches it.
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    float alpha_cutoff;
    bool unlit; // Shows the base colour and what it emits.
};

// By the cosine of the view and the roughness, from edge texel to edge texel: the scale and the
// bias that make the head-on reflectance into the share of even light that one bounce reflects.
uniform sampler2D sconce_reflectance;

const float SCONCE_DIELECTRIC = 0.04;

vec2 sconce_one_bounce(float facing, float roughness) {
    vec2 size = vec2(textureSize(sconce_reflectance, 0));
    vec2 place = (vec2(facing, roughness) * (size - 1.0) + 0.5) / size;
    return textureLod(sconce_reflectance, place, 0.0).xy;
}

vec3 sconce_fresnel(vec3 head_on, float cosine) {
    float away = 1.0 - cosine;
    return head_on + (1.0 - head_on) * (away * away * away * away * away);
}

// GGX with height-correlated Smith masking, times pi and the cosine of the light.
float sconce_lobe(vec3 normal, vec3 view, vec3 light, float roughness) {
    float alpha = max(roughness * roughness, 0.002);
    float alpha2 = alpha * alpha;
    float lit = max(dot(normal, light), 0.0);
    float facing = max(dot(normal, view), 1e-4);
    float aligned = max(dot(normal, view + light), 0.0) / max(length(view + light), 1e-9);

    float spread = max(aligned * aligned * (alpha2 - 1.0) + 1.0, alpha2);
    float masking = lit * sqrt(facing * facing * (1.0 - alpha2) + alpha2) +
                    facing * sqrt(lit * lit * (1.0 - alpha2) + alpha2);
    return 0.5 * alpha2 * lit / (spread * spread * masking);
}

// The split sum, with the light that bounces again among the facets, after Fdez-Aguera, "A
// Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting" (2019).
vec3 sconce_environment_light(SconceSurface surface, vec3 view, vec3 diffuse, vec3 head_on) {
    vec2 bounce = sconce_one_bounce(clamp(dot(surface.normal, view), 0.0, 1.0), surface.roughness);
    vec3 once = head_on * bounce.x + bounce.y;
    float lost = 1.0 - bounce.x - bounce.y;
    vec3 mean = head_on + (1.0 - head_on) / 21.0;
    vec3 again = lost * once * mean / (1.0 - mean * lost);

    return once * sconce_radiance(reflect(-view, surface.normal), surface.roughness) +
           (again + diffuse * (1.0 - once - again)) * sconce_irradiance(surface.normal);
}

// The light that leaves a surface toward `view`.
vec3 sconce_shade(SconceSurface surface, vec3 view) {
    surface.roughness = clamp(surface.roughness, 0.0, 1.0);
    float metallic = clamp(surface.metallic, 0.0, 1.0);
    vec3 diffuse = surface.base_color.rgb * (1.0 - metallic);
    vec3 head_on = mix(vec3(SCONCE_DIELECTRIC), min(surface.base_color.rgb, 1.0), metallic);
    vec3 base = sconce_environment_light(surface, view, diffuse, head_on) * surface.occlusion;

    bool coated = surface.clearcoat > 0.0;
    vec3 coat_normal = surface.clearcoat_normal;
    float coat_roughness = clamp(surface.clearcoat_roughness, 0.0, 1.0);
    vec3 coat = vec3(0.0);
    float coat_share = 0.0;
    if (coated) {
        float facing = clamp(dot(coat_normal, view), 0.0, 1.0);
        coat_share = dot(sconce_one_bounce(facing, coat_roughness), vec2(SCONCE_DIELECTRIC, 1.0));
        coat = sconce_radiance(reflect(-view, coat_normal), coat_roughness) * surface.occlusion;
    }

    // With its test at the top, a software device would run the body once more than it counts.
    int index = 0;
    if (sconce_any_light3d && sconce_light_count() > 0) {
        do {
            SconceLight3D source = sconce_light_at(index);
            vec3 toward = source.direction;
            vec3 fresnel = sconce_fresnel(head_on, min(0.5 * length(view + toward), 1.0));
            base += source.light *
                    (diffuse * (1.0 - fresnel) * max(dot(surface.normal, toward), 0.0) +
                     fresnel * sconce_lobe(surface.normal, view, toward, surface.roughness));
            if (coated) {
                coat += source.light * sconce_lobe(coat_normal, view, toward, coat_roughness);
            }
        } while (++index < sconce_light_count());
    }
    return mix(base + surface.emissive, coat, min(surface.clearcoat, 1.0) * coat_share);
}
