// ImGui's colours are sRGB bytes, and its fonts are made to be blended as such.

uniform sampler2D studio_picture;

in vec2 uv;
in vec4 tint;
out vec4 color;

void main() {
    color = texture(studio_picture, uv);

#if FROM_LIGHT
    // Light that was added over nothing is shown as it stands.
    float coverage = color.a > 0.0 ? color.a : 1.0;
    vec3 light = clamp(color.rgb / coverage, 0.0, 1.0);
    color.rgb = coverage * mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055,
                               step(0.0031308, light));
#else
    color.rgb *= color.a;
#endif
    color *= tint;

#if TO_SRGB
    // The framebuffer encodes what it is given.
    color.rgb = mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)),
                    step(0.04045, color.rgb));
#endif
}
