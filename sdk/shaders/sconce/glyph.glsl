// How much of a pixel a glyph covers, worked out from its outline. sconce/cpp/font_artifact.hpp
// describes the words that hold it.

const float SCONCE_GLYPH_EXTENT = 32768.0;

vec2 sconce_glyph_point(uint index) {
    uint word = sconce_word(index);
    return vec2(ivec2(word & 65535u, word >> 16));
}

// The integral of clamp(x, 0, 1) dy along what lies between y = 0 and y = 1 of the curve
// start + b t + a t^2, which is monotonic in both. Over a closed outline these add up to its area
// within the unit square.
float sconce_swept_area(vec2 start, vec2 b, vec2 a) {
    vec2 reach = b + a;
    vec4 ends = clamp(vec4(start, start + reach), 0.0, 1.0);

    // When each coordinate comes into the square's range (xy), and when it leaves (zw).
    vec4 way = sign(reach).xyxy;
    vec4 gone = clamp((ends - start.xyxy) * way, vec4(0.0), abs(reach).xyxy);
    vec4 speed = abs(b).xyxy;
    vec4 root = sqrt(max(speed * speed + 4.0 * way * a.xyxy * gone, 0.0));
    vec4 t = 2.0 * gone / max(speed + root, 1e-18);

    // Where it enters and leaves the square. Between them is a chord, and a parabola's bulge.
    vec4 at = clamp(start.xyxy + (b.xyxy + a.xyxy * t.yxwz) * t.yxwz, 0.0, 1.0);
    float within = max(min(t.z, t.w) - max(t.x, t.y), 0.0);
    return ends.x * (at.y - ends.y) + ends.z * (ends.w - at.w) +
           0.5 * (at.x + at.z) * (at.w - at.y) +
           (b.x * a.y - b.y * a.x) * within * within * within / 6.0;
}

// `glyph` is its size in pixels, the index of its first word, and the number of its bands.
float sconce_glyph_coverage(vec4 glyph, vec2 local) {
    uint first = uint(glyph.z);
    vec2 rows = (local.y + vec2(-0.5, 0.5) / glyph.y) * glyph.w;
    uvec2 bands = uvec2(clamp(floor(rows) + vec2(0.0, 1.0), 0.0, glyph.w));
    uint end = first + sconce_word(first + 3u + bands.y);

    vec2 center = local * SCONCE_GLYPH_EXTENT;
    vec2 scale = glyph.xy / SCONCE_GLYPH_EXTENT;
    float area = 0.0;
    for (uint curve = first + sconce_word(first + 3u + bands.x); curve < end; curve += 3u) {
        vec2 start = sconce_glyph_point(curve);
        vec2 lead = sconce_glyph_point(curve + 1u) - start;
        vec2 reach = sconce_glyph_point(curve + 2u) - start;
        area += sconce_swept_area((start - center) * scale + 0.5, 2.0 * lead * scale,
                                  (reach - 2.0 * lead) * scale);
    }
    return clamp(area, 0.0, 1.0);
}
