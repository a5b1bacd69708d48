// A night sky that is too far away to move with the camera.
#pragma sconce abi 1
#pragma domain sprite

#pragma material
uniform vec4 Zenith;     // @color @default(0.004, 0.007, 0.035)
uniform vec4 Horizon;    // @color @default(0.04, 0.1, 0.24)
uniform sampler2D Noise; // @role(data) @default(builtin:Noise)
#pragma end

// From 0 to 1, and the same on every GPU.
vec3 chance(vec2 cell) {
    uvec2 at = uvec2(ivec2(cell) + 4096);
    uint bits = at.x * 374761393u + at.y * 668265263u;
    bits = (bits ^ (bits >> 13)) * 1274126177u;
    return vec3((uvec3(bits) >> uvec3(22, 14, 6)) & 255u) / 255.0;
}

void fragment() {
    vec2 place = sconce_world - vec2(sconce_view_center.x, 0.0);
    float height = smoothstep(-3.0, 13.0, place.y);

    vec3 star = chance(floor(place));
    float spot = 1.0 - smoothstep(0.0, 0.07, distance(fract(place), 0.1 + 0.8 * star.xy));
    float twinkle = 0.75 + 0.25 * sin(3.0 * sconce_time + 40.0 * star.x);
    float cloud = texture(Noise, place * vec2(0.008, 0.05) + vec2(0.002 * sconce_time, 0.0)).r;

    vec3 color = mix(Horizon.rgb, Zenith.rgb, height) + Horizon.rgb * 0.16 * cloud * cloud;
    sconce_out = vec4(color + 2.0 * pow(star.z, 7.0) * spot * twinkle * height, 1.0);
}
