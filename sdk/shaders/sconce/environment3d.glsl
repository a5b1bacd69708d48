// The light that comes from all around a 3D camera.

layout(std140) uniform SconceEnvironment3D {
    vec3 sconce_ambient_light;
    float sconce_map_intensity;
    float sconce_map_shift; // The coordinate across the map at which +X lies.
    float sconce_roughest_level;
    float sconce_sky_level;
};

// Equirectangular. Each level is what a rougher surface reflects.
uniform sampler2D sconce_reflections;

const float SCONCE_PI = 3.14159265;

vec2 sconce_map_place(vec3 direction) {
    // Straight up or down, atan(0, 0) would be undefined.
    float around = atan(direction.z, direction.x + 1e-12);
    return vec2(around / (2.0 * SCONCE_PI) + sconce_map_shift,
                atan(length(direction.xz), direction.y) / SCONCE_PI);
}

// The light from around a direction, as a surface of this roughness gathers it.
vec3 sconce_radiance(vec3 direction, float roughness) {
    float level = sconce_roughest_level * roughness * (2.0 - roughness);
    return textureLod(sconce_reflections, sconce_map_place(direction), level).rgb *
               sconce_map_intensity + sconce_ambient_light;
}

// What a white, matte surface with this normal shows. The roughest lobe is a cosine.
vec3 sconce_irradiance(vec3 normal) {
    return sconce_radiance(normal, 1.0);
}
