#include "nodes.hpp"

#include "helpers.hpp"

namespace sconce::shader_graph {
namespace {

constexpr uint32_t in_sprites = SCONCE_STAGE_SPRITE_COLOR;
constexpr uint32_t in_mesh_color = SCONCE_STAGE_MESH_COLOR;
constexpr uint32_t in_vertices = SCONCE_STAGE_MESH_VERTEX;
constexpr uint32_t in_colors = in_sprites | in_mesh_color;

constexpr sconce_graph_helper for_power[] = {power_helper, {}};
constexpr sconce_graph_helper for_smoothstep[] = {smoothstep_helper, {}};
constexpr sconce_graph_helper for_textures[] = {straight_helper, {}};
constexpr sconce_graph_helper for_light[] = {light_helper, {}};
constexpr sconce_graph_helper for_simplex[] = {hash_helper, random_helper, simplex_helper, {}};
constexpr sconce_graph_helper for_cellular[] = {hash_helper, random_helper, cellular_helper, {}};
constexpr sconce_graph_helper for_fbm[] = {
    hash_helper, random_helper, simplex_helper, fbm_helper, {}};

constexpr Row leaf(const char* type, uint32_t stages, const char* result, const char* summary,
                   Code code) {
    return {{.stages = stages,
             .type = type,
             .summary = summary,
             .result = result,
             .glsl = code.glsl,
             .wgsl = code.wgsl}};
}

/// A function that is spelt the same in both languages.
constexpr Row math(const char* type, const char* inputs, const char* summary, const char* code,
                   const char* result = nullptr) {
    return {{.type = type, .summary = summary, .inputs = inputs, .result = result, .glsl = code}};
}

constexpr Row constant(const char* type, const char* result, const char* literals,
                       const char* summary) {
    return {{.type = type, .summary = summary, .result = result, .literals = literals},
            Role::constant};
}

constexpr Row vector(const char* type, const char* inputs, const char* summary, const char* code,
                     const char* result) {
    return {math(type, inputs, summary, code, result).node, Role::vector};
}

constexpr Row output(const char* type, uint32_t stages, const char* inputs, const char* summary) {
    return {{.stages = stages, .type = type, .summary = summary, .inputs = inputs}, Role::output};
}

// Besides what `sconce_graph_node` lists, code may have `$R`, the result's type, and the parameters
// that every mesh shares with builtin:PBR, such as `$BaseColor`.
constexpr Row rows[] = {
    {.node =
         leaf("uv", SCONCE_STAGE_ANY, "vec2",
              "The texture coordinate, from the picture's top left.", {"sconce_local", "point.uv"})
             .node,
     .mesh = {"sconce_uv", "point.uv"}},
    leaf("resolution", SCONCE_STAGE_ANY, "vec2", "The viewport's size in pixels.",
         {"sconce_resolution", "frame.resolution"}),
    leaf("time", SCONCE_STAGE_ANY, "f32", "Seconds, by the scene's clock.",
         {"sconce_time", "frame.time"}),
    {.node = {.stages = in_colors,
              .type = "surface",
              .summary = "The texel, tinted and vertex-coloured, before light.",
              .result = "vec4",
              .glsl = "graph_straight(sconce_sample())",
              .wgsl =
                  "graph_straight(textureSample(picture, picture_sampler, point.uv)) * point.color",
              .helpers = for_textures},
     .mesh = {"sconce_map($BaseColorMap) * $BaseColor * sconce_color",
              "graph_straight(textureSample($BaseColorMap, point.uv)) * $BaseColor * point.color"}},
    {.node = {.stages = in_colors,
              .type = "textureSample",
              .summary = "`surface` at any coordinate. Outside a sprite it is transparent.",
              .inputs = "uv:vec2=uv",
              .result = "vec4",
              .glsl = "graph_straight(sconce_sample_at($uv))",
              .wgsl =
                  "graph_straight(textureSample(picture, picture_sampler, $uv)) * point.color * "
                  "f32(all(abs($uv - 0.5) <= vec2<f32>(0.50001)))",
              .helpers = for_textures},
     .mesh = {"graph_map($BaseColorMap, $uv) * $BaseColor * sconce_color",
              "graph_straight(textureSample($BaseColorMap, $uv)) * $BaseColor * point.color"}},
    leaf("localUv", in_sprites, "vec2", "0 to 1 across the sprite.", {"sconce_local", "point.uv"}),
    {.node = {.type = "mapSample",
              .summary = "A texture parameter's texel; white when unset.",
              .inputs = "uv:vec2=uv",
              .result = "vec4",
              .glsl = "graph_map($name, $uv)",
              .wgsl = "graph_straight(textureSample($name, $uv))",
              .helpers = for_textures,
              .literals = R"({"name": {"default": "noise"}})"},
     .role = Role::map,
     .vertex = {"graph_map_top($name, $uv)",
                "graph_straight(textureSampleLevel($name, $uv, 0.0))"}},
    leaf("worldNormal", in_mesh_color, "vec3", "The normal in the world, on the side that is seen.",
         {"sconce_normal", "normal"}),
    leaf("worldPos", in_mesh_color, "vec3", "The pixel's place in the world.",
         {"sconce_world", "point.world"}),
    leaf("viewDir", in_mesh_color, "vec3", "The direction toward the viewer.",
         {"sconce_view", "view"}),
    {{.stages = in_mesh_color,
      .type = "light",
      .summary = "What a white, matte surface shows: the environment and the lights.",
      .result = "vec3",
      .glsl = "graph_light()",
      .wgsl = "graph_light(normal)",
      .helpers = for_light}},
    leaf("emissive", in_mesh_color, "vec3", "The parameter `Emissive`.", {"$Emissive.rgb"}),
    leaf("vertexPosition", in_vertices, "vec3", "The vertex in model space.",
         {"sconce_position", "point.position"}),
    leaf("vertexNormal", in_vertices, "vec3", "Its normal in model space.",
         {"sconce_normal", "normalize(point.normal)"}),
    leaf("vertexColor", in_mesh_color | in_vertices, "vec4", "The vertex colour.",
         {"sconce_color", "point.color"}),
    {{.type = "uniform",
      .summary = "A parameter. With `instance`, each scene node may override it.",
      .glsl = "$name",
      .literals = R"({"name": {"default": "param"},
          "type": {"default": "f32", "enum": ["f32", "vec2<f32>", "vec3<f32>", "vec4<f32>"]},
          "value": {"default": 1}, "instance": {"default": false}})"},
     Role::uniform},

    constant("const.float", "f32", R"({"value": {"default": 1}})", "A number."),
    constant("const.vec2", "vec2", R"({"value": {"default": [0, 0]}})", "Two numbers."),
    constant("const.vec3", "vec3", R"({"value": {"default": [0, 0, 0]}})", "Three numbers."),
    constant("const.vec4", "vec4", R"({"value": {"default": [0, 0, 0, 1]}})", "Four numbers."),
    constant("const.color", "vec4", R"({"value": {"default": [1, 1, 1, 1], "format": "color"}})",
             "A colour: linear numbers with straight alpha, or `#rrggbb` in sRGB."),

    math("add", "a=0 b=0", "`a + b`", "$a + $b"),
    math("sub", "a=0 b=0", "`a - b`", "$a - $b"),
    math("mul", "a=1 b=1", "`a * b`", "$a * $b"),
    math("div", "a=1 b=1", "`a / b`", "$a / $b"),
    math("min", "a=0 b=1", "The lesser.", "min($a, $b)"),
    math("max", "a=0 b=1", "The greater.", "max($a, $b)"),
    {{.type = "pow",
      .summary = "A power. A negative base keeps its sign only for an odd exponent.",
      .inputs = "base=1 exp=2",
      .glsl = "graph_pow$N($base, $exp)",
      .helpers = for_power}},
    math("mod", "x=0 y=1", "`x - y * floor(x / y)`", "$x - $y * floor($x / $y)"),
    {{.type = "atan2",
      .summary = "The angle of (x, y), in radians; 0 at the origin.",
      .inputs = "y=0 x=1",
      .glsl = "atan($y, $x + (1.0 - sign(abs($x) + abs($y))))",
      .wgsl = "atan2($y, $x + (1.0 - sign(abs($x) + abs($y))))"}},
    math("abs", "a=0", "Without its sign.", "abs($a)"),
    math("floor", "a=0", "Rounded down.", "floor($a)"),
    math("fract", "a=0", "`a - floor(a)`", "fract($a)"),
    math("sin", "a=0", "The sine of radians.", "sin($a)"),
    math("cos", "a=0", "The cosine of radians.", "cos($a)"),
    math("sign", "a=0", "-1, 0 or 1.", "sign($a)"),
    math("oneMinus", "a=0", "`1 - a`", "1.0 - $a"),
    math("saturate", "a=0", "Held to 0 to 1.", "clamp($a, $T(0.0), $T(1.0))"),
    math("sqrt", "a=1", "The square root; 0 below 0.", "sqrt(max($a, $T(0.0)))"),
    math("normalize", "a:vec2|vec3|vec4", "Scaled to length 1. A zero vector stays zero.",
         "$a / max(length($a), 1e-18)"),
    math("length", "a", "Its length.", "length($a)", "f32"),
    math("distance", "a b", "`length(a - b)`", "length($a - $b)", "f32"),
    {.node = math("dot", "a b", "The dot product.", "dot($a, $b)", "f32").node,
     .scalar = {"$a * $b"}},
    math("cross", "a:vec3 b:vec3", "The cross product.", "cross($a, $b)", "vec3"),
    {.node = math("reflect", "i n", "`i - 2 * dot(n, i) * n`", "reflect($i, $n)").node,
     .scalar = {"$i - 2.0 * $n * $i * $n"}},
    math("clamp", "value lo=0 hi=1", "`min(max(value, lo), hi)`", "min(max($value, $lo), $hi)"),
    math("mix", "a=0 b=1 t=0.5", "`a + (b - a) * t`", "mix($a, $b, $t)"),
    math("step", "edge=0.5 value", "0 below the edge, and otherwise 1.", "step($edge, $value)"),
    {{.type = "smoothstep",
      .summary = "Eases from 0 at `edge0` to 1 at `edge1`, in either order.",
      .inputs = "edge0=0 edge1=1 value",
      .glsl = "graph_smoothstep$N($edge0, $edge1, $value)",
      .helpers = for_smoothstep}},

    vector("vec2", "x:f32=0 y:f32=0", "A vector of its lanes.", "$R($x, $y)", "vec2"),
    vector("vec3", "x:f32=0 y:f32=0 z:f32=0", "A vector of its lanes.", "$R($x, $y, $z)", "vec3"),
    vector("vec4", "x:f32=0 y:f32=0 z:f32=0 w:f32=1", "A vector of its lanes.",
           "$R($x, $y, $z, $w)", "vec4"),
    vector("combine.rgba", "rgb:vec3 a:f32=1", "A colour and an alpha.", "$R($rgb, $a)", "vec4"),
    {.node = {.type = "swizzle",
              .summary = "One to four lanes, all from `xyzw` or all from `rgba`.",
              .inputs = "value",
              .glsl = "$value.$mask",
              .literals = R"({"mask": {"default": "xy"}})"},
     .role = Role::swizzle,
     .scalar = {"$R($value)"}},
    {{.type = "split",
      .summary = "Each lane that the value has.",
      .inputs = "value",
      .result = "f32"},
     Role::split},

    {{.type = "simplexNoise",
      .summary = "Smooth noise, from 0 to 1.",
      .inputs = "pos:vec2|vec3",
      .result = "f32",
      .glsl = "graph_simplex$N($pos)",
      .helpers = for_simplex}},
    {{.type = "cellularNoise",
      .summary = "The distance to the nearest of one random point in each cell, up to 1.",
      .inputs = "pos:vec2|vec3",
      .result = "f32",
      .glsl = "graph_cellular$N($pos)",
      .helpers = for_cellular}},
    {{.type = "fbm",
      .summary = "Simplex noise, summed. The amplitude starts at 0.5, and halves as the frequency "
                 "doubles.",
      .inputs = "pos:vec2|vec3",
      .result = "f32",
      .glsl = "graph_fbm$N($pos, int($octaves))",
      .wgsl = "graph_fbm$N($pos, i32($octaves))",
      .helpers = for_fbm,
      .literals = R"({"octaves": {"default": 4, "minimum": 1, "maximum": 8}})"}},
    {{.stages = in_mesh_color,
      .type = "fresnel",
      .summary = "`pow(1 - saturate(dot(worldNormal, viewDir)), power)`",
      .inputs = "power:f32=3",
      .result = "f32",
      .glsl = "graph_pow1(1.0 - clamp(dot(sconce_normal, sconce_view), 0.0, 1.0), $power)",
      .wgsl = "graph_pow1(1.0 - saturate(dot(normal, view)), $power)",
      .helpers = for_power}},
    math("celShade", "value steps=3", "`floor(value * steps) / steps`",
         "floor($value * $steps) / $steps"),

    output("output.color", in_colors, "color:vec3|vec4", "The pixel: linear, with straight alpha."),
    output("output.position", in_vertices, "position:vec3", "The vertex, in model space."),
    output("output.clip", in_colors, "value:f32", "Discards the pixel below 0."),
};

} // namespace

std::span<const Row> built_in_nodes() {
    return rows;
}

std::string_view group_at(size_t place) {
    // Each group runs from its first node to the next group's.
    constexpr std::pair<std::string_view, std::string_view> starts[] = {
        {"uv", "Inputs"},    {"uniform", "Values"},        {"add", "Maths"},
        {"vec2", "Vectors"}, {"simplexNoise", "Patterns"}, {"output.color", "Outputs"}};
    if (place >= std::size(rows)) {
        return "Plugins";
    }

    size_t group = 0;
    for (size_t row = 0; row <= place && group + 1 < std::size(starts); ++row) {
        group += starts[group + 1].first == rows[row].node.type ? 1 : 0;
    }
    return starts[group].second;
}

} // namespace sconce::shader_graph
