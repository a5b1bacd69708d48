#pragma sconce abi 1
#pragma domain sprite
#include "sconce/fog.glsl"

#pragma material
uniform vec2 Sun; // @default(4.6, 2.5)
#pragma end

void fragment() {
    float height = clamp((sconce_world.y - 0.5) / 5.5, 0.0, 1.0);
    vec3 sky = mix(vec3(0.95, 0.42, 0.24), vec3(0.22, 0.13, 0.26), smoothstep(0.0, 0.62, height));
    sky = mix(sky, vec3(0.03, 0.045, 0.13), smoothstep(0.35, 1.0, height));

    float away = distance(sconce_world, Sun);
    sky += vec3(1.0, 0.5, 0.18) * 0.75 * exp(-0.55 * away);
    sky += vec3(3.0, 2.3, 1.4) * (1.0 - smoothstep(0.55, 0.58, away));

    vec2 cell = floor(sconce_world * 3.0);
    vec2 star = (cell + 0.2 + 0.6 * vec2(fog_hash(cell), fog_hash(cell + 71.0))) / 3.0;
    float shine = pow(fog_hash(cell + 13.0), 6.0) * smoothstep(0.5, 1.0, height);
    shine *= 1.0 - smoothstep(0.0, 0.03, distance(sconce_world, star));
    sky += shine * smoothstep(3.0, 8.0, away);

    sconce_out = fog_over(vec4(sky, 1.0), sconce_world, 1.0, 1000.0);
}
