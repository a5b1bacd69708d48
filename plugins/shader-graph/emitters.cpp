#include "emitters.hpp"

#include <fmt/format.h>

namespace sconce::shader_graph {
namespace {

std::string glsl_declaration(const Parameter& parameter) {
    std::string line =
        fmt::format("uniform {} {};", type_name(Language::glsl, parameter.lanes), parameter.symbol);
    if (parameter.lanes > 0) {
        line += fmt::format(" //{}{} @default({})", parameter.instance ? " @instance" : "",
                            parameter.color ? " @color" : "",
                            fmt::join(std::span(parameter.value).first(parameter.lanes), ", "));
    }
    return line + "\n";
}

// `sconce/mesh3d.glsl` describes the rows of `sconce_maps`.
constexpr std::string_view glsl_map_functions = R"(
vec2 graph_map_uv(int map, vec2 uv) {{
{}    vec3 point = vec3(uv, 1.0);
    return vec2(dot(sconce_maps[2 * map].xyz, point), dot(sconce_maps[2 * map + 1].xyz, point));
}}

vec4 graph_map_texel(int map, vec4 texel) {{
    return sconce_maps[2 * map + 1].w == 2.0 ? vec4(sconce_straight(texel), texel.a) : texel;
}}

#define graph_map(name, uv) graph_map_texel(SCONCE_MAP_OF_##name, texture(name, graph_map_uv(SCONCE_MAP_OF_##name, uv)))
#define graph_map_top(name, uv) graph_map_texel(SCONCE_MAP_OF_##name, textureLod(name, graph_map_uv(SCONCE_MAP_OF_##name, uv), 0.0))
)";

// A map on the second set of coordinates is read as far from those as `uv` is from the first.
constexpr std::string_view glsl_mesh_coordinates = R"(    if (!sconce_any_map_moves) {
        return uv;
    }
    uv += sconce_maps[2 * map].w * (sconce_uv2 - sconce_uv);
)";

/// What reads a texture where its material lays it, with straight alpha however it is stored.
std::string glsl_maps(const Program& program) {
    std::string numbers;
    size_t count = 0;
    for (const Parameter& parameter : program.parameters) {
        if (parameter.lanes == 0) {
            numbers += fmt::format("#define SCONCE_MAP_OF_{} {}\n", parameter.symbol, count++);
        }
    }

    if (count == 0) {
        return "";
    }
    if (program.mesh) {
        return fmt::format(glsl_map_functions, glsl_mesh_coordinates);
    }
    return fmt::format("\n{}layout(std140) uniform SconceMaps {{\n    vec4 sconce_maps[{}];\n}};\n",
                       numbers, 2 * count) +
           fmt::format(glsl_map_functions, "");
}

std::string glsl_result(const Program& program) {
    if (!program.color.empty()) {
        // A mesh's material says whether it is blended.
        return fmt::format("    vec4 color = {};\n"
                           "    color.a = clamp(color.a, 0.0, 1.0);\n"
                           "    sconce_out = vec4(color.rgb * {}, color.a);\n",
                           program.color, program.mesh ? "sconce_coverage(color.a)" : "color.a");
    }
    if (!program.mesh) {
        return "    sconce_out = sconce_sample();\n";
    }

    const Program::Surface& surface = program.surface;
    return fmt::format("    sconce_surface.base_color = {};\n"
                       "    sconce_surface.emissive = {};\n"
                       "    sconce_surface.metallic = {};\n"
                       "    sconce_surface.roughness = {};\n",
                       surface.color, surface.emissive, surface.metallic, surface.roughness);
}

constexpr std::string_view wgsl_head = R"(struct Light {
    direction: vec3<f32>,
    light: vec3<f32>,
}

struct Frame {
    to_clip: mat4x4<f32>,
    model: mat4x4<f32>,
    eye: vec4<f32>,
    resolution: vec2<f32>,
    time: f32,
    ambient: vec3<f32>,
    lights: array<Light, 4>,
}

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
}

struct Pixel {
    @builtin(position) place: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;
)";

// The cofactors keep a normal square to its surface under any scale.
constexpr std::string_view wgsl_vertex = R"(
@vertex
fn vertex_main(point: Vertex) -> Pixel {{
{}    let world = frame.model * vec4<f32>({}, 1.0);
    let x = frame.model[0].xyz;
    let y = frame.model[1].xyz;
    let z = frame.model[2].xyz;
    let cofactors = mat3x3<f32>(cross(y, z), cross(z, x), cross(x, y));
    let turned = cofactors * point.normal * sign(dot(cofactors[0], x));
    return Pixel(frame.to_clip * world, world.xyz, turned / max(length(turned), 1e-18), point.uv,
                 point.color);
}}
)";

constexpr std::string_view wgsl_mesh_start =
    R"(    let normal = normalize(select(-point.normal, point.normal, front));
    let view = normalize(frame.eye.xyz - point.world * frame.eye.w);
)";

std::string wgsl_bindings(std::span<const Parameter> parameters) {
    std::string members;
    std::string text;
    for (const Parameter& parameter : parameters) {
        const std::string_view type = type_name(Language::wgsl, parameter.lanes);
        if (parameter.lanes > 0) {
            members += fmt::format("    @size(16) {}: {},\n", parameter.symbol, type);
        } else {
            text +=
                fmt::format("@group(1) @binding({1}) var {0}: {3};\n"
                            "@group(1) @binding({2}) var {0}_sampler: sampler;\n",
                            parameter.symbol, 2 * parameter.number - 1, 2 * parameter.number, type);
        }
    }

    if (!members.empty()) {
        text += fmt::format("@group(1) @binding(0) var<uniform> parameters: Parameters;\n\n"
                            "struct Parameters {{\n{}}}\n",
                            members);
    }
    return text;
}

} // namespace

std::string emit_glsl(const Program& program) {
    std::string text = fmt::format("#pragma sconce abi 1\n#pragma domain {}\n",
                                   program.mesh ? "mesh3d" : "sprite mesh2d");
    if (!program.parameters.empty()) {
        text += "\n#pragma material\n";
        for (const Parameter& parameter : program.parameters) {
            text += glsl_declaration(parameter);
        }
        text += "#pragma end\n";
    }
    text += glsl_maps(program) + program.helpers;

    if (!program.position.empty()) {
        text += fmt::format("\nvoid vertex() {{\n{}    sconce_position = {};\n}}\n", program.vertex,
                            program.position);
    }

    text += "\nvoid fragment() {\n" + program.fragment;
    if (!program.clip.empty()) {
        text += fmt::format("    if ({} < 0.0) {{\n        discard;\n    }}\n", program.clip);
    }
    return text + glsl_result(program) + "}\n";
}

std::string emit_wgsl(const Program& program) {
    std::string text = std::string(wgsl_head) + wgsl_bindings(program.parameters) + program.helpers;
    text += fmt::format(wgsl_vertex, program.vertex,
                        program.position.empty() ? "point.position" : program.position);

    text += "\n@fragment\nfn fragment_main(point: Pixel, @builtin(front_facing) front: bool) -> "
            "@location(0) vec4<f32> {\n";
    text += program.mesh ? wgsl_mesh_start : "";
    text += program.fragment;
    if (!program.clip.empty()) {
        text += fmt::format("    if ({} < 0.0) {{\n        discard;\n    }}\n", program.clip);
    }

    const Program::Surface& surface = program.surface;
    const std::string color = !program.color.empty()
                                  ? program.color
                                  : fmt::format("vec4<f32>({0}.rgb * {1} + {2}, {0}.a)",
                                                surface.color, surface.light, surface.emissive);
    return text + fmt::format("    let color = {};\n    return vec4<f32>(color.rgb, 1.0) * "
                              "saturate(color.a);\n}}\n",
                              color);
}

} // namespace sconce::shader_graph
