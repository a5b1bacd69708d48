// The vertex stage of sconce/mesh3d.glsl.

// For each instance: the rows of the matrix from model space to offsets from the eye.
layout(location = 0) in vec4 sconce_in_row0;
layout(location = 1) in vec4 sconce_in_row1;
layout(location = 2) in vec4 sconce_in_row2;
// The layers; the texels of its overrides and its joints; that of its weights, above two bits for
// the side that is left out.
layout(location = 3) in uvec4 sconce_in_bits;

layout(location = 4) in vec3 sconce_in_position;
layout(location = 5) in vec3 sconce_in_normal;
layout(location = 6) in vec4 sconce_in_tangent;
layout(location = 7) in vec2 sconce_in_uv;
layout(location = 8) in vec2 sconce_in_uv2;
layout(location = 9) in vec4 sconce_in_color;
layout(location = 10) in vec4 sconce_in_joints;
layout(location = 11) in vec4 sconce_in_weights;

// An array of offsets, folded at 1024 texels.
uniform sampler2D sconce_morphs;

vec3 sconce_position;
vec3 sconce_normal;
vec4 sconce_tangent;
mat4 sconce_model;

#ifdef SCONCE_HAS_VERTEX
void vertex();
#endif

// Keeps a normal square to its surface under any scale. Its length is arbitrary.
vec3 sconce_carry_normal(mat3 matrix, vec3 normal) {
    vec3 first = cross(matrix[1], matrix[2]);
    mat3 cofactors = mat3(first, cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1]));
    return cofactors * (dot(first, matrix[0]) < 0.0 ? -normal : normal);
}

// The bitangent is a cross product, which a mirror would turn round.
vec4 sconce_carry_tangent(mat3 matrix, vec4 tangent) {
    return vec4(matrix * tangent.xyz, determinant(matrix) < 0.0 ? -tangent.w : tangent.w);
}

vec3 sconce_morph_offset(int first, int target) {
    int index = max(first, 0) + target * sconce_morph_layout.w + gl_VertexID;
    vec3 offset = texelFetch(sconce_morphs, ivec2(index & 1023, index >> 10), 0).xyz;
    return first >= 0 ? offset : vec3(0.0);
}

// Each texel is a weight that is not 0, its target, and how many there are in all.
void sconce_morph(uint first) {
    uint count = sconce_mesh_texel(first).z;
    for (uint entry = 0u; entry < count; ++entry) {
        uvec4 texel = sconce_mesh_texel(first + entry);
        float weight = uintBitsToFloat(texel.x);
        sconce_position += weight * sconce_morph_offset(sconce_morph_layout.x, int(texel.y));
        sconce_normal += weight * sconce_morph_offset(sconce_morph_layout.y, int(texel.y));
        sconce_tangent.xyz += weight * sconce_morph_offset(sconce_morph_layout.z, int(texel.y));
    }
}

// Each joint is the three rows of its matrix.
void sconce_skin(uint first) {
    mat3x4 rows = mat3x4(0.0);
    for (int lane = 0; lane < 4; ++lane) {
        uint joint = first + 3u * uint(sconce_in_joints[lane]);
        rows += sconce_in_weights[lane] * mat3x4(uintBitsToFloat(sconce_mesh_texel(joint)),
                                                 uintBitsToFloat(sconce_mesh_texel(joint + 1u)),
                                                 uintBitsToFloat(sconce_mesh_texel(joint + 2u)));
    }

    mat3 turn = transpose(mat3(rows));
    sconce_position = vec4(sconce_position, 1.0) * rows;
    sconce_normal = sconce_carry_normal(turn, sconce_normal);
    sconce_tangent = sconce_carry_tangent(turn, sconce_tangent);
}

void sconce_run_vertex() {
    sconce_bits = uvec4(sconce_in_bits.x, sconce_mesh_texel(sconce_in_bits.y).x,
                        4u * sconce_in_bits.y + 1u, sconce_in_bits.w & 3u);
    sconce_position = sconce_in_position;
    sconce_normal = sconce_has_stream(SCONCE_STREAM_NORMAL) ? sconce_in_normal : vec3(0.0);
    sconce_tangent = sconce_has_stream(SCONCE_STREAM_TANGENT) ? sconce_in_tangent : vec4(0.0);
    sconce_uv = sconce_has_stream(SCONCE_STREAM_UV) ? sconce_in_uv : vec2(0.0);
    sconce_uv2 = sconce_has_stream(SCONCE_STREAM_UV2) ? sconce_in_uv2 : sconce_uv;
    sconce_color = sconce_has_stream(SCONCE_STREAM_COLOR) ? sconce_in_color : vec4(1.0);

    if (sconce_any_morph) {
        sconce_morph(sconce_in_bits.w >> 2);
    }
    if (sconce_any_skin && sconce_in_bits.z != 0u && sconce_has_stream(SCONCE_STREAM_JOINTS)) {
        sconce_skin(sconce_in_bits.z);
    }

    mat3x4 rows = mat3x4(sconce_in_row0, sconce_in_row1, sconce_in_row2);
#ifdef SCONCE_HAS_VERTEX
    sconce_normal = sconce_unit(sconce_normal);
    sconce_model = mat4(transpose(rows));
    sconce_model[3].xyz += sconce_eye;
    sconce_load_parameters();
    vertex();
#endif

    mat3 turn = transpose(mat3(rows));
    vec4 tangent = sconce_carry_tangent(turn, sconce_tangent);
    sconce_from_eye = vec4(sconce_position, 1.0) * rows;
    sconce_world_normal = sconce_unit(sconce_carry_normal(turn, sconce_normal));
    sconce_world_tangent = vec4(sconce_unit(tangent.xyz), tangent.w);

    gl_Position = sconce_projection * (sconce_to_camera * vec4(sconce_from_eye, 1.0));
    gl_PointSize = sconce_pixel_size;
}
