// The sRGB curve, and straight alpha.

vec3 sconce_srgb_to_linear(vec3 encoded) {
    vec3 curve = pow((max(encoded, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(curve, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec3 sconce_linear_to_srgb(vec3 color) {
    vec3 curve = 1.055 * pow(max(color, 0.003), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, color * 12.92, lessThanEqual(color, vec3(0.0031308)));
}

vec3 sconce_straight(vec4 premultiplied) {
    return premultiplied.a > 0.0 ? premultiplied.rgb / premultiplied.a : premultiplied.rgb;
}
