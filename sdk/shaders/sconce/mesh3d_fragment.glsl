// The fragment stage of sconce/mesh3d.glsl.

#include "sconce/surface3d.glsl"

// Off where only depths are drawn.
#pragma hint sconce_any_color
// Off in the normal display.
#pragma hint sconce_any_debug

const int SCONCE_ALPHA_OPAQUE = 0;
const int SCONCE_ALPHA_MASK = 1;
const int SCONCE_ALPHA_BLEND = 2;

// The lanes of sconce_out hold this until fragment() writes them.
const float SCONCE_UNWRITTEN = -1e30;

layout(location = 0) out vec4 sconce_pixel;

vec4 sconce_out;
vec3 sconce_world;
vec3 sconce_view;
vec3 sconce_normal;
SconceSurface sconce_surface;

void sconce_start_surface() {
    sconce_out = vec4(SCONCE_UNWRITTEN);
    sconce_world = sconce_from_eye + sconce_eye;
    sconce_view = sconce_toward_viewer(sconce_from_eye);

    // Where the mesh gives no normal, the triangle's own stands in.
    vec3 given = gl_FrontFacing || !sconce_has_faces ? sconce_world_normal : -sconce_world_normal;
    vec3 square = cross(dFdy(sconce_from_eye), dFdx(sconce_from_eye));
    bool bare = dot(given, given) < 1e-12;
    sconce_normal = sconce_unit(bare ? square : given);

    sconce_surface = SconceSurface(sconce_color, 0.0, 0.5, sconce_normal, vec3(0.0), 1.0, 0.0, 0.0,
                                   sconce_normal, 0.5, bare && !sconce_has_faces);
    if (sconce_any_light3d) {
        sconce_find_lights(sconce_from_eye, sconce_has_faces ? sconce_unit(square) : sconce_normal);
    }
}

// The directions in which a map's picture runs right and up. Where the mesh has no tangents, they
// follow from how the map's coordinates change across the pixel.
mat2x3 sconce_map_axes(vec2 uv) {
    mat2x3 steps = mat2x3(dFdx(sconce_from_eye), dFdy(sconce_from_eye));
    vec2 across = dFdx(uv);
    vec2 down = dFdy(uv);
    float hand = sign(across.x * down.y - across.y * down.x);
    vec3 right = steps * vec2(down.y, -across.y) * hand;
    vec3 up = steps * vec2(down.x, -across.x) * hand;

    // The back of a surface is the front's opposite in all three axes.
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = side * sconce_normal;
    bool given = sconce_has_stream(SCONCE_STREAM_TANGENT);
    right = given ? sconce_world_tangent.xyz : right;
    right = sconce_unit(right - front * dot(front, right));
    vec3 square = cross(front, right);
    float lean = given ? sconce_world_tangent.w : dot(square, up);
    return side * mat2x3(right, lean < 0.0 ? -square : square);
}

vec3 sconce_mapped_normal(sampler2D picture, int map, float scale) {
    if (sconce_maps[2 * map + 1].w == 0.0) {
        return sconce_normal;
    }

    // BC5 has no blue.
    vec2 uv = sconce_map_uv(map);
    vec3 normal = texture(picture, uv).xyz * 2.0 - 1.0;
    normal.z = normal.z > -1.0 ? normal.z : sqrt(max(1.0 - dot(normal.xy, normal.xy), 0.0));
    return sconce_unit(sconce_map_axes(uv) * (normal.xy * scale) + sconce_normal * normal.z);
}

float sconce_coverage(float alpha) {
    return sconce_alpha_mode == SCONCE_ALPHA_BLEND ? clamp(alpha, 0.0, 1.0) : 1.0;
}

vec4 sconce_lit() {
    vec3 light = sconce_surface.base_color.rgb + sconce_surface.emissive;
    bool shaded = !sconce_any_debug || sconce_display == SCONCE_DISPLAY_LIGHTING ||
                  sconce_display == SCONCE_DISPLAY_SHADOWS;
    if (sconce_any_color && !sconce_surface.unlit && shaded) {
        light = sconce_shade(sconce_surface, sconce_view);
    }
    return vec4(light, 1.0) * sconce_coverage(sconce_surface.base_color.a);
}

void sconce_finish_surface() {
    float alpha = sconce_out.a != SCONCE_UNWRITTEN ? sconce_out.a : 1.0;
    bool cut = sconce_alpha_mode == SCONCE_ALPHA_MASK &&
               min(alpha, sconce_surface.base_color.a) < sconce_surface.alpha_cutoff;
    if (sconce_any_discard && (cut || sconce_bits.w == (gl_FrontFacing ? 1u : 2u))) {
        discard;
    }

    alpha = sconce_coverage(sconce_out.a != SCONCE_UNWRITTEN ? alpha : sconce_surface.base_color.a);
    vec3 light = sconce_out.rgb;
    bvec3 unwritten = equal(light, vec3(SCONCE_UNWRITTEN));
    if (any(unwritten)) {
        light = mix(light, sconce_lit().rgb, unwritten);
    }

    if (sconce_any_debug && sconce_display == SCONCE_DISPLAY_NORMALS) {
        light = sconce_srgb_to_linear(0.5 * sconce_surface.normal + 0.5) * alpha;
    } else if (sconce_any_debug && sconce_display == SCONCE_DISPLAY_SHADOWS) {
        vec2 tally = sconce_shadow_tally;
        light = sconce_srgb_to_linear(vec3(tally.x > 0.0 ? tally.y / tally.x : 1.0)) * alpha;
    }
    sconce_pixel = sconce_any_color ? sconce_expose(vec4(light, alpha)) : vec4(0.0);
}
