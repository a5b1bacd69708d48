// The lights that reach a pixel in 3D, besides the environment. A plugin that has any binds what is
// declared here in its view input; where none does, all reads as zeros and the list is empty.

struct SconceLight3D {
    vec3 direction; // Toward the light, of length 1.
    vec3 light;     // What a white, matte surface that faces it shows, after cone and shadow.
};

// Off until a plugin that has lights turns them on. Traits are what any light but a plain point has.
#pragma hint sconce_any_light3d
#pragma hint sconce_any_light3d_traits
#pragma hint sconce_any_shadow3d

layout(std140) uniform SconceLights3D {
    // From the lowest bit: 5 for log2 of a tile's side, 5 for the slices, 5 for the row of the
    // array at which the clusters start, 1 for perspective, and then the columns of tiles.
    uint sconce_cluster_layout;
    float sconce_slice_start;
    float sconce_slice_scale;
};

// An array that is folded at 1024 texels. First, four texels for each light:
//   0  its offset from the eye and 1 / range; or the direction toward a sun, and 0
//   1  its light, and the first texel of its shadow's faces or 0
//   2  its axis, and 1 - the cosine of its outer angle; or the depths at which a sun's cascades end
//   3  1 / how much less that is at the inner angle; whether its falloff is glTF's; whether its
//      faces are a cube's
// Then four for each face:
//   0 to 2  the rows of the matrix from offsets to its own space, where x and y are in texels
//   3       its centre in the atlas, half its side, and its near plane or -1 / its depth
// Then a word for each cluster, with its count in 13 bits under the place of its first entry; and
// the entries, which are lights' numbers of 16 bits.
uniform usampler2D sconce_lights3d;
uniform sampler2D sconce_shadow_atlas;

vec3 sconce_lit_offset;
vec3 sconce_lit_facet;
float sconce_lit_depth;
uint sconce_cluster = 0u;
// Of the lights with shadows that have been looked up and reach the pixel: how many, and the sum of
// their visibilities.
vec2 sconce_shadow_tally = vec2(0.0);

uvec4 sconce_light3d_texel(uint index) {
    vec2 place = vec2(ivec2(index & 1023u, index >> 10)) + 0.5;
    return textureLod(sconce_lights3d, place / vec2(1024, textureSize(sconce_lights3d, 0).y), 0.0);
}

vec4 sconce_light3d_floats(uint index) {
    return uintBitsToFloat(sconce_light3d_texel(index));
}

uint sconce_cluster_word(uint index) {
    uvec4 texel = sconce_light3d_texel((sconce_cluster_layout & 0x7c00u) + (index >> 2));
    uvec2 pair = (index & 2u) != 0u ? texel.zw : texel.xy;
    return (index & 1u) != 0u ? pair.y : pair.x;
}

// Chooses the lights of this pixel. `offset` is from the eye, and `facet` is its triangle's normal.
void sconce_find_lights(vec3 offset, vec3 facet) {
    sconce_lit_offset = offset;
    sconce_lit_facet = facet;
    sconce_lit_depth =
        -dot(offset, vec3(sconce_to_camera[0].z, sconce_to_camera[1].z, sconce_to_camera[2].z));

    // A float's bits rise as its logarithm does, and are the same on every processor.
    uint bits = sconce_cluster_layout;
    int slices = int(bits >> 5 & 31u);
    float key = (bits & 0x8000u) != 0u ? float(floatBitsToInt(max(sconce_lit_depth, 0.0)))
                                       : sconce_lit_depth;
    float slice = max(min((key - sconce_slice_start) * sconce_slice_scale, float(slices - 1)), 0.0);
    ivec2 tile = ivec2(gl_FragCoord.xy) >> int(bits & 31u);
    sconce_cluster =
        sconce_cluster_word(uint((tile.y * int(bits >> 16) + tile.x) * slices + int(slice)));
}

// For three texels in a row, 1 where the atlas is nearer than `depth`.
vec3 sconce_shadow_row(vec2 middle, float step_across, float depth) {
    vec3 stored = vec3(textureLod(sconce_shadow_atlas, middle - vec2(step_across, 0.0), 0.0).r,
                       textureLod(sconce_shadow_atlas, middle, 0.0).r,
                       textureLod(sconce_shadow_atlas, middle + vec2(step_across, 0.0), 0.0).r);
    return vec3(lessThan(stored, vec3(depth)));
}

// A wall that hides a point covers at least one of the four texels around it, so each of those
// counts in full, and edges fade over the next half texel. A mean would light the wall's foot.
float sconce_filter_shadow(vec2 place, float depth) {
    vec2 step_size = 1.0 / vec2(textureSize(sconce_shadow_atlas, 0));
    vec2 middle = (floor(place) + 0.5) * step_size;
    vec2 down = vec2(0.0, step_size.y);
    vec2 before = min(2.0 - 2.0 * fract(place), 1.0);
    vec2 after = min(2.0 * fract(place), 1.0);
    vec3 hidden = before.y * sconce_shadow_row(middle - down, step_size.x, depth) +
                  sconce_shadow_row(middle, step_size.x, depth) +
                  after.y * sconce_shadow_row(middle + down, step_size.x, depth);
    return max(1.0 - dot(hidden, vec3(before.x, 1.0, after.x)), 0.0);
}

// From 0 in shadow to 1. The point is lifted off its triangle by just enough that every tap passes
// above it. A bias toward the light would do that too, but would carry the point through thin walls.
float sconce_face_visibility(uint face) {
    mat3x4 rows = mat3x4(sconce_light3d_floats(face), sconce_light3d_floats(face + 1u),
                         sconce_light3d_floats(face + 2u));
    vec4 tile = sconce_light3d_floats(face + 3u);
    bool perspective = tile.w > 0.0;

    vec3 local = vec4(sconce_lit_offset, 1.0) * rows;
    vec3 normal = vec4(sconce_lit_facet, 0.0) * rows;
    float texel = inversesqrt(dot(rows[0].xyz, rows[0].xyz));
    float lift = texel * (1.55 * (abs(normal.x) + abs(normal.y)) * texel + 0.1);
    lift *= perspective ? local.z / max(1.0 - lift * normal.z, 0.25) : 1.0;
    local += normal * (lift + 2e-5 * length(sconce_lit_offset));

    // The constant is a few steps of the depth buffer.
    float reach = perspective ? 1.0 / max(local.z, tile.w) : 1.0;
    float depth = (perspective ? 1.0 - tile.w * reach : min(-tile.w * local.z, 1.0)) - 5e-7;
    return sconce_filter_shadow(tile.xy + clamp(local.xy * reach, 1.5 - tile.z, tile.z - 1.5), depth);
}

// In the order +X, -X, +Y, -Y, +Z, -Z.
float sconce_cube_face(vec3 away) {
    vec3 size = abs(away);
    vec3 face = vec3(0.0, 2.0, 4.0) + vec3(lessThan(away, vec3(0.0)));
    return size.x >= max(size.y, size.z) ? face.x : size.y >= size.z ? face.y : face.z;
}

int sconce_light_count() {
    return int(sconce_cluster & 8191u);
}

SconceLight3D sconce_light_at(int index) {
    uint entry = (sconce_cluster >> 13) + uint(index);
    uint pair = sconce_cluster_word(entry >> 1);
    uint record = 4u * ((entry & 1u) != 0u ? pair >> 16 : pair & 65535u);
    vec4 place = sconce_light3d_floats(record);
    vec4 light = sconce_light3d_floats(record + 1u);

    bool sun = sconce_any_light3d_traits && place.w == 0.0;
    vec3 toward = sun ? place.xyz : place.xyz - sconce_lit_offset;
    float square = max(dot(toward, toward), 1e-12);
    float nearness = inversesqrt(square);
    vec3 direction = toward * nearness;
    float way = min(square * nearness * place.w, 1.0);
    float strength = (1.0 - way) * (1.0 - way);

    if (sconce_any_light3d_traits) {
        vec4 aim = sconce_light3d_floats(record + 2u);
        vec4 traits = sconce_light3d_floats(record + 3u);

        // Half the square of the chord is 1 - the cosine, and stays precise in a narrow cone.
        vec3 chord = direction + aim.xyz;
        float cone = clamp((aim.w - 0.5 * dot(chord, chord)) * traits.x, 0.0, 1.0);
        float physical = (1.0 - way * way * way * way) * nearness * nearness;
        float artistic = strength * (3.0 - 2.0 * cone);
        strength = sun ? 1.0 : cone * cone * (traits.y != 0.0 ? physical : artistic);

        if (sconce_any_shadow3d && light.w != 0.0 && strength > 0.0) {
            float cascade = dot(step(aim.xyz, vec3(sconce_lit_depth)), vec3(1.0));
            float face = sun ? cascade : traits.z * sconce_cube_face(-toward);
            float beyond = sun ? clamp(1.0 + (sconce_lit_depth - aim.w) * traits.x, 0.0, 1.0) : 0.0;
            float visibility = max(sconce_face_visibility(uint(light.w + 4.0 * face)), beyond);
            sconce_shadow_tally += vec2(1.0, visibility);
            strength *= visibility;
        }
    }
    return SconceLight3D(direction, light.rgb * strength);
}
