// The domain of the pass that puts sprites' opaque cores into the depth buffer, each as a strip of
// 8 vertices. It is private to this plugin.

#include "sconce/sprite_record.glsl"

#ifdef SCONCE_VERTEX

void main() {
    vec4 core = sconce_row_texel(14);
    vec2 shape = sconce_row_texel(15).xy; // The diagonal, and whether the whole picture is opaque.
    vec2 texels = abs(sconce_row_texel(0).zw);

    // Filtering reaches half a texel at level 0, and under 3 of the coarser level's beyond. A
    // little more keeps the rounding of vertices from taking the core outside its quad.
    vec2 lengths = sconce_lengths(sconce_in_axes);
    float level = sconce_level(texels, lengths, sconce_row_texel(1).x);
    float reach = shape.y != 0.0 ? 0.0 : level > 0.0 ? 3.0 * exp2(ceil(level)) : 0.5;
    float area = abs(sconce_in_axes.x * sconce_in_axes.w - sconce_in_axes.y * sconce_in_axes.z);
    vec2 pixels_across = area / lengths.yx * sconce_zoom;
    float slack = 0.05 + 4e-7 * length(sconce_in_corner) * sconce_zoom;
    vec2 margin = (reach / texels + slack / pixels_across) / core.zw;

    vec2 sides = 1.0 - margin;
    vec2 cut = min(sides, shape.x - margin.x - margin.y - sides.yx);
    bool in_place = sconce_in_bits.w == 0u || (sconce_has_flag(SCONCE_SLICED) && shape.y != 0.0);
    bool hides = in_place && sconce_in_tint.a == 1.0 && cut.x > 0.0 && cut.y > 0.0;

    // Four rows of two vertices, from the top. The outer rows are the narrow ones.
    int row = gl_VertexID >> 1;
    vec2 offset = row == 0 || row == 3 ? vec2(cut.x, sides.y) : vec2(sides.x, cut.y);
    offset *= vec2((gl_VertexID & 1) == 0 ? -1.0 : 1.0, row < 2 ? -1.0 : 1.0);

    // It lies between its own sprite and the one before.
    vec2 world = sconce_quad_to_world(sconce_mirror(core.xy + offset * core.zw));
    gl_Position = hides ? vec4(sconce_to_clip(world).xy, sconce_depth(0.5), 1.0) : vec4(0, 0, 0, 1);
}

#else

void fragment();

void main() {
    fragment();
}

#endif
