// The mesh3d domain: fragment() runs for each pixel of a mesh. It may change sconce_surface, which
// is then lit, or write sconce_out, linear and premultiplied, in place of the lit result. It may use:
//
//   sconce_surface                   see surface3d.glsl; it starts as the vertex colour, not metal
//   sconce_lit()                     the surface as it stands, lit and premultiplied
//   sconce_uv, sconce_uv2            the mesh's texture coordinates, from the picture's top left
//   sconce_color                     its vertex colour
//   sconce_world                     the pixel's place in the world
//   sconce_view                      the direction toward the viewer
//   sconce_normal                    the mesh's own normal in the world, on the side that is seen
//   sconce_layers                    the instance's layer mask
//   sconce_light_count()             how many lights may reach the pixel
//   sconce_light_at(index)           the direction and light of one; see lights3d.glsl
//   sconce_map(Name)                 a texture parameter, where the material lays it; straight alpha
//   sconce_map_normal(Name, scale)   the same for a normal map, as a normal in the world
//   sconce_map_given(Name)           whether the parameter has a texture
//
// An optional vertex() runs after morphing and skinning. It may change sconce_position,
// sconce_normal and sconce_tangent, in model space, and sconce_uv, sconce_uv2 and sconce_color. It
// may use sconce_model, the matrix to the world, and sconce_map_level(Name, level). Such a mesh is
// never culled, unless a parameter with @expand says how many world units a vertex moves at most.

#include "sconce/camera3d.glsl"
#include "sconce/color.glsl"
#include "sconce/view.glsl"

#define SCONCE_DOMAIN_HAS_OVERRIDES
// Only culling reads it, but a domain that does not name it refuses @expand.
#define SCONCE_REACH SCONCE_EXPAND

#ifdef SCONCE_VERTEX
#define SCONCE_VARYING out
#else
#define SCONCE_VARYING in
#endif

SCONCE_VARYING vec3 sconce_from_eye;
SCONCE_VARYING vec3 sconce_world_normal;
SCONCE_VARYING vec4 sconce_world_tangent;
SCONCE_VARYING vec2 sconce_uv;
SCONCE_VARYING vec2 sconce_uv2;
SCONCE_VARYING vec4 sconce_color;
// The layers, the mask of overrides, their first word, and the side that is left out.
flat SCONCE_VARYING uvec4 sconce_bits;
#define sconce_layers sconce_bits.x

layout(std140) uniform SconceMesh {
    // The first texels of the morphs of position, normal and tangent, or -1; then the vertex count.
    ivec4 sconce_morph_layout;
    uint sconce_streams;
    int sconce_alpha_mode;
    bool sconce_has_faces; // It is not points or lines.
};

const uint SCONCE_STREAM_NORMAL = 2u;
const uint SCONCE_STREAM_TANGENT = 4u;
const uint SCONCE_STREAM_UV = 8u;
const uint SCONCE_STREAM_UV2 = 16u;
const uint SCONCE_STREAM_COLOR = 32u;
const uint SCONCE_STREAM_JOINTS = 64u;

// Off where no instance of the draw needs them.
#pragma hint sconce_any_skin
#pragma hint sconce_any_morph
#pragma hint sconce_any_discard
// Off where all the material's maps lie on the first coordinates, as they are.
#pragma hint sconce_any_map_moves

// Overrides, joints and morph weights, as an array that is folded at 1024 texels. Texel 0 is zeros.
uniform usampler2D sconce_mesh_words;

// Two rows for each texture parameter: u and then the set of coordinates; v and then whether it is
// absent (0), straight (1) or premultiplied (2).
layout(std140) uniform SconceMaps {
    vec4 sconce_maps[2 * SCONCE_MAP_COUNT];
};

bool sconce_has_stream(uint stream) {
    return (sconce_streams & stream) != 0u;
}

uvec4 sconce_mesh_texel(uint index) {
    return texelFetch(sconce_mesh_words, ivec2(index & 1023u, index >> 10), 0);
}

uint sconce_override_mask() {
    return sconce_bits.y;
}

uint sconce_override_word(uint index) {
    if (sconce_bits.y == 0u) {
        return 0u;
    }
    uint word = sconce_bits.z + index;
    return sconce_mesh_texel(word >> 2)[word & 3u];
}

// 0 where it has no length.
vec3 sconce_unit(vec3 direction) {
    direction /= max(max(abs(direction.x), abs(direction.y)), max(abs(direction.z), 1e-30));
    return direction * inversesqrt(max(dot(direction, direction), 1e-6));
}

vec2 sconce_map_uv(int map) {
    if (!sconce_any_map_moves) {
        return sconce_uv;
    }
    vec3 uv = vec3(sconce_maps[2 * map].w == 0.0 ? sconce_uv : sconce_uv2, 1.0);
    return vec2(dot(sconce_maps[2 * map].xyz, uv), dot(sconce_maps[2 * map + 1].xyz, uv));
}

vec4 sconce_straighten(vec4 texel, int map) {
    float scale = sconce_maps[2 * map + 1].w == 2.0 ? max(texel.a, 1e-6) : 1.0;
    return vec4(texel.rgb / scale, texel.a);
}

#define sconce_map_given(name) (sconce_maps[2 * SCONCE_MAP_OF_##name + 1].w != 0.0)
#define sconce_map_level(name, level) sconce_straighten(textureLod(name, sconce_map_uv(SCONCE_MAP_OF_##name), level), SCONCE_MAP_OF_##name)
#define sconce_map(name) sconce_straighten(texture(name, sconce_map_uv(SCONCE_MAP_OF_##name)), SCONCE_MAP_OF_##name)
#define sconce_map_normal(name, scale) sconce_mapped_normal(name, SCONCE_MAP_OF_##name, scale)

#ifdef SCONCE_VERTEX

#include "sconce/mesh3d_vertex.glsl"

void main() {
    sconce_run_vertex();
}

#else

#include "sconce/mesh3d_fragment.glsl"

void fragment();

void main() {
    sconce_load_parameters();
    sconce_start_surface();
    fragment();
    sconce_finish_surface();
}

#endif
