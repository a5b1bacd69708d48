// Tone maps: from linear light of any brightness to linear light from 0 to 1.

const int SCONCE_TONE_MAP_NONE = 0;
const int SCONCE_TONE_MAP_NEUTRAL = 1;
const int SCONCE_TONE_MAP_ACES = 2;

// Khronos PBR Neutral. Colours keep their hue, and whiten only as their peak is compressed.
vec3 sconce_tone_map_neutral(vec3 color) {
    const float knee = 0.76;
    const float headroom = 1.0 - knee;

    float least = min(color.r, min(color.g, color.b));
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;

    float peak = max(max(color.r, knee), max(color.g, color.b));
    float shown = 1.0 - headroom * headroom / (peak - knee + headroom);
    return mix(vec3(shown), color * (shown / peak), 1.0 / (0.15 * (peak - shown) + 1.0));
}

// Stephen Hill's fit of the ACES curve, brightened by 1 / 0.6 as in three.js.
vec3 sconce_tone_map_aces(vec3 color) {
    const mat3 rows_in = mat3(0.59719, 0.35458, 0.04823,
                              0.07600, 0.90834, 0.01566,
                              0.02840, 0.13383, 0.83777);
    const mat3 rows_out = mat3(1.60475, -0.53108, -0.07367,
                               -0.10208, 1.10813, -0.00605,
                               -0.00327, -0.07276, 1.07602);

    vec3 x = (color / 0.6) * rows_in;
    vec3 above = x * (x + 0.0245786) - 0.000090537;
    vec3 below = x * (0.983729 * x + 0.4329510) + 0.238081;
    return (above / below) * rows_out;
}

// `color` has straight alpha, and `tone_map` is one of the constants above.
vec3 sconce_tone_map(vec3 color, int tone_map) {
    color = clamp(color, 0.0, 1e9);
    if (tone_map == SCONCE_TONE_MAP_NEUTRAL) {
        color = sconce_tone_map_neutral(color);
    } else if (tone_map == SCONCE_TONE_MAP_ACES) {
        color = sconce_tone_map_aces(color);
    }
    return clamp(color, 0.0, 1.0);
}
