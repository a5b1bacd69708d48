// The light that comes from all around a 3D camera.

layout(std140) uniform SconceEnvironment3D {
    vec4 sconce_harmonics[9];  // Of the map's irradiance over pi, with their constants folded in.
    vec3 sconce_ambient_light;
    float sconce_map_intensity;
    vec2 sconce_map_turn;      // The cosine and the sine.
    float sconce_roughest_level;
    float sconce_sky_level;
};

// Equirectangular. Each level is what a rougher surface reflects.
uniform sampler2D sconce_reflections;

const float SCONCE_PI = 3.14159265;

vec3 sconce_into_map(vec3 direction) {
    direction.xz = mat2(sconce_map_turn, -sconce_map_turn.y, sconce_map_turn.x) * direction.xz;
    return direction;
}

vec2 sconce_map_place(vec3 direction) {
    direction = sconce_into_map(direction);
    // Straight up or down, atan(0, 0) would be undefined.
    float around = atan(direction.z, direction.x + 1e-12);
    return vec2(around / (2.0 * SCONCE_PI) + 0.5,
                atan(length(direction.xz), direction.y) / SCONCE_PI);
}

// What a white, matte surface with this normal shows.
vec3 sconce_irradiance(vec3 normal) {
    vec3 n = sconce_into_map(normal);
    vec4 sum = sconce_harmonics[0] + sconce_harmonics[1] * n.x + sconce_harmonics[2] * n.y +
               sconce_harmonics[3] * n.z + sconce_harmonics[4] * (n.x * n.y) +
               sconce_harmonics[5] * (n.y * n.z) + sconce_harmonics[6] * (n.z * n.x) +
               sconce_harmonics[7] * (3.0 * n.y * n.y - 1.0) +
               sconce_harmonics[8] * (n.x * n.x - n.z * n.z);
    return max(sum.rgb, 0.0) * sconce_map_intensity + sconce_ambient_light;
}

// The light from around a direction, as a surface of this roughness gathers it.
vec3 sconce_radiance(vec3 direction, float roughness) {
    float level = sconce_roughest_level * roughness * (2.0 - roughness);
    return textureLod(sconce_reflections, sconce_map_place(direction), level).rgb *
               sconce_map_intensity + sconce_ambient_light;
}
