// Blurs one level of the glow into the next smaller or larger one.

#pragma sconce abi 1
#pragma domain post

layout(std140) uniform SconceBloom {
    float sconce_bloom_scale; // The source's texels for each of the target's.
    float sconce_bloom_reach; // Of the four samples, in the source's texels.
    float sconce_bloom_share; // Of the result, that the source makes up.
};

void fragment() {
    vec2 texel = sconce_texel_size();
    vec2 center = gl_FragCoord.xy * sconce_bloom_scale * texel;
    vec2 reach = sconce_bloom_reach * texel;
    vec2 across = vec2(reach.x, -reach.y);
    vec3 sum = sconce_sample_at(center + reach).rgb + sconce_sample_at(center - reach).rgb +
               sconce_sample_at(center + across).rgb + sconce_sample_at(center - across).rgb;
    sconce_out = vec4(0.25 * sum, 1.0) * sconce_bloom_share;
}
