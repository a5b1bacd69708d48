// The vertex stage of sconce/sprite.glsl.

vec2 sconce_position;

#ifdef SCONCE_HAS_VERTEX
void vertex();
#endif

vec2 sconce_shape_pair(uint index) {
    uint first = sconce_in_bits.w + index;
    return uintBitsToFloat(uvec2(sconce_word(first), sconce_word(first + 1u)));
}

void sconce_place_corner() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
#ifdef SCONCE_EXPAND
    corner += (2.0 * corner - 1.0) * max(SCONCE_EXPAND, 0.0) / abs(sconce_row_texel(0).zw);
#endif
    sconce_position = sconce_quad_to_world(corner);
    sconce_local = sconce_mirror(corner);
}

// The quad grows by half a pixel, to take in every pixel that the glyph touches.
void sconce_place_glyph_corner() {
    vec4 axes = sconce_in_axes;
    float area = abs(axes.x * axes.w - axes.y * axes.z);
    vec2 pixels = max(area / sconce_lengths(axes).yx * sconce_zoom, 1e-6);
    sconce_inner_borders = vec4(pixels, sconce_in_bits.w, sconce_word(sconce_in_bits.w + 2u));

    vec2 margin = 0.5 / pixels;
#ifdef SCONCE_EXPAND
    margin += max(SCONCE_EXPAND, 0.0) / sconce_shape_pair(0u);
#endif
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    corner += (2.0 * corner - 1.0) * margin;
    sconce_position = sconce_quad_to_world(corner);
    sconce_local = sconce_mirror(corner);
}

// Its shape is three texture coordinates and three colours. The strip's fourth vertex repeats the
// third. Returns the axes of the quad that would show the whole picture as the triangle does.
vec4 sconce_place_triangle_point() {
    uint point = uint(min(gl_VertexID, 2));
    sconce_position = point == 0u ? sconce_in_corner
                      : point == 1u ? sconce_in_axes.xy : sconce_in_axes.zw;
    sconce_local = sconce_shape_pair(2u * point);
    vec4 color = vec4(sconce_shape_pair(6u + 4u * point), sconce_shape_pair(8u + 4u * point));
    sconce_outer_borders = vec4(color.rgb * color.a, color.a);

    vec4 edges = sconce_in_axes - sconce_in_corner.xyxy;
    vec2 first = sconce_shape_pair(2u) - sconce_shape_pair(0u);
    vec2 second = sconce_shape_pair(4u) - sconce_shape_pair(0u);
    float area = first.x * second.y - first.y * second.x;
    return abs(area) < 1e-12 ? vec4(1e9, 0.0, 0.0, 1e9)
                             : vec4(edges.xy * second.y - edges.zw * first.y,
                                    edges.xy * second.x - edges.zw * first.x) / area;
}

// Its shape is four borders in texels, their scale and the repeats. Borders that do not fit shrink
// together. Returns how many times denser the picture is than if it were stretched.
vec2 sconce_slice(vec2 lengths) {
    vec4 borders = vec4(sconce_shape_pair(0u), sconce_shape_pair(2u));
    vec2 texels = sconce_row_texel(1).zw;
    borders *= (texels / max(borders.xy + borders.zw, texels)).xyxy;
    vec2 both = borders.xy + borders.zw;

    vec2 per_texel = min(sconce_shape_pair(4u) / lengths, 1.0 / max(both, 1e-6));
    sconce_outer_borders = borders * per_texel.xyxy;
    sconce_inner_borders = borders / texels.xyxy;
    sconce_sizes.zw = sconce_shape_pair(6u);

    return mix(sconce_sizes.zw, 1.0 / max(per_texel * texels, 1e-9), greaterThan(both, vec2(0.0)));
}

// The rotation or reflection that is nearest to the axes: a skew must not stretch a normal.
vec4 sconce_basis_of(vec4 axes) {
    vec2 signs = mix(vec2(1.0), vec2(-1.0), sconce_flipped()) / sconce_lengths(axes);
    vec2 right = axes.xy * signs.x;
    vec2 up = axes.zw * signs.y;
    float hand = right.x * up.y < right.y * up.x ? -1.0 : 1.0;
    right = normalize(right + hand * vec2(up.y, -up.x));
    return vec4(right, hand * vec2(-right.y, right.x));
}

vec4 sconce_locate(int column, vec4 page_size, vec2 span, out vec2 size) {
    vec4 area = sconce_row_texel(2 * column);
    vec4 traits = sconce_row_texel(2 * column + 1);
    size = area.zw * page_size.zw;

    // Every map is filtered as the picture is, so pixel art has crisp lighting too.
    bool nearest = sconce_has_flag(SCONCE_NEAREST) ||
                   (sconce_has_flag(SCONCE_NEAREST_PICTURE) && !sconce_has_flag(SCONCE_LINEAR));
    float level = nearest ? -1.0 : sconce_level(area.zw, span, traits.x);
    return vec4((area.xy + area.zw * sconce_local) * page_size.zw, level, traits.y);
}

void sconce_run_vertex() {
    sconce_bits = uvec4(sconce_in_bits.y, sconce_in_bits.x & 255u, sconce_word(sconce_in_bits.z),
                        sconce_in_bits.z + 1u);
    if (sconce_any_glyph && sconce_in_bits.w != 0u &&
        !sconce_has_flag(SCONCE_TRIANGLE | SCONCE_SLICED)) {
        sconce_bits.y |= SCONCE_GLYPH;
    }
    sconce_tint = vec4(sconce_in_tint.rgb * sconce_in_tint.a, sconce_in_tint.a);
    sconce_outer_borders = sconce_inner_borders = vec4(0.0);
    sconce_sizes = vec4(1.0);
    sconce_load_parameters();

    vec4 axes = sconce_in_axes;
    if (sconce_is(SCONCE_TRIANGLE)) {
        axes = sconce_place_triangle_point();
    } else if (sconce_is_glyph()) {
        sconce_place_glyph_corner();
    } else {
        sconce_place_corner();
    }
    vec2 span = sconce_lengths(axes);
    if (sconce_is(SCONCE_SLICED)) {
        span /= sconce_slice(span);
    }

    ivec4 columns = sconce_channel_columns;
    sconce_basis = sconce_basis_of(axes);
    sconce_place = sconce_locate(0, sconce_page_sizes[0], span, sconce_sizes.xy).xyz;
    if (sconce_is_glyph()) {
        sconce_sizes.xy = sconce_shape_pair(0u) * sconce_page_sizes[0].zw;
    }
#if SCONCE_CHANNEL_COUNT > 0
    sconce_place0 = sconce_locate(columns.x, sconce_page_sizes[1], span, sconce_sizes01.xy);
#endif
#if SCONCE_CHANNEL_COUNT > 1
    sconce_place1 = sconce_locate(columns.y, sconce_page_sizes[2], span, sconce_sizes01.zw);
#endif
#if SCONCE_CHANNEL_COUNT > 2
    sconce_place2 = sconce_locate(columns.z, sconce_page_sizes[3], span, sconce_sizes23.xy);
#endif
#if SCONCE_CHANNEL_COUNT > 3
    sconce_place3 = sconce_locate(columns.w, sconce_page_sizes[4], span, sconce_sizes23.zw);
#endif

    sconce_world = sconce_position;
#ifdef SCONCE_HAS_VERTEX
    vertex();
    sconce_world = sconce_position;
#endif
    gl_Position = vec4(sconce_to_clip(sconce_position).xy, sconce_depth(1.0), 1.0);
}
