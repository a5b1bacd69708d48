// Halves the picture, and keeps only its light above a threshold.

#pragma sconce abi 1
#pragma domain post

layout(std140) uniform SconceBloom {
    float sconce_bloom_threshold;
};

// The hue is kept. A pixel that is infinite or not a number would spread over the whole picture.
vec3 bright_part(ivec2 pixel) {
    vec3 color = texelFetch(sconce_picture, min(pixel, textureSize(sconce_picture, 0) - 1), 0).rgb;
    color = mix(vec3(0.0), min(color, 16384.0), greaterThan(color, vec3(0.0)));
    float peak = max(max(color.r, 1e-6), max(color.g, color.b));
    return color * (max(peak - sconce_bloom_threshold, 0.0) / peak);
}

void fragment() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy);
    vec3 sum = bright_part(corner) + bright_part(corner + ivec2(1, 0)) +
               bright_part(corner + ivec2(0, 1)) + bright_part(corner + ivec2(1, 1));
    sconce_out = vec4(0.25 * sum, 1.0);
}
