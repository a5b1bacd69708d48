/// Shaders that show many graphs at once, each in a band, since a shader is slow to compile.
#pragma once

#include "support/stage.hpp"

#include <sconce/graph.hpp>

namespace sconce::test::sheets {

SCONCE_USING_GRAPH;

inline constexpr int sheet_width = 16;
inline constexpr int band_height = 4;
inline constexpr int band_count = 32;
inline constexpr int sheet_height = band_height * band_count;

struct Band {
    Node color;
    std::string file; ///< The graph that it shows.
};

struct Sheet {
    bool mesh;
    Shader shader;
    std::vector<std::string> bands; ///< Their files. A single one fills the sheet.
    std::string position;           ///< The file of what moves its vertices, if anything.
};

/// Values of each width that vary across a band, and have both signs.
struct Ramps {
    Node u = x(uv());
    Node v = fract(y(uv()) * band_count);
    Node a = u * 3.1 - 1.437;
    Node b = v * 2.3 - 0.913;
    Node c = u * 0.71 + v * 0.53 + 0.317; ///< Above 0.
    std::array<Node, 4> first{a, vec2(a, b), vec3(a, b, c), vec4(b, c, a, a* b)};
    std::array<Node, 4> second{b, vec2(c, a), vec3(b, -c, a), vec4(c, a, b, u)};
};

/// Brings -2 to 2 into view. Each lane of a vec4 has a share in the colour.
inline Band band(Node value) {
    Node color = value.lanes() == 2 ? vec3(value, 0) : value;
    color = color.lanes() == 4 ? rgb(color) * 0.7 + w(color) * vec3(0.5, -0.4, 0.3) : vec3(color);
    color = saturate(color * 0.22 + 0.5);
    return {color};
}

inline void add_sheets(std::vector<Sheet>& all, bool mesh, const std::vector<Band>& bands,
                       Node position = {}) {
    const auto shader_of = [&](Node color, Node moved) {
        return mesh ? compile(Mesh3d{color, moved}) : compile(Sprite2d{color});
    };

    for (size_t first = 0; first < bands.size(); first += band_count) {
        Node sum = vec3(0);
        std::vector<std::string> files;
        for (size_t place = 0; place < band_count && first + place < bands.size(); ++place) {
            const Band& shown = bands[first + place];
            sum =
                sum + shown.color *
                          step(abs(y(uv()) * band_count - (static_cast<double>(place) + 0.5)), 0.5);
            files.push_back(shown.file.empty() ? shader_of(shown.color, {}).file() : shown.file);
        }
        all.push_back({mesh, shader_of(sum, position), files,
                       mesh ? compile(Mesh3d{.position = position}).file() : ""});
    }
}

inline constexpr const char* split_color = R"({"target": "sprite2d",
    "nodes": [{"id": "c", "type": "const.color", "params": {"value": [0.1, 0.3, 0.6, 0.9]}},
              {"id": "s", "type": "split"}, {"id": "v", "type": "vec3"}, {"id": "o", "type": "output.color"}],
    "edges": [{"from": "c", "out": "value", "to": "s", "in": "value"},
              {"from": "s", "out": "w", "to": "v", "in": "x"},
              {"from": "s", "out": "x", "to": "v", "in": "y"},
              {"from": "s", "out": "z", "to": "v", "in": "z"},
              {"from": "v", "out": "value", "to": "o", "in": "color"}]})";

/// Each function on scalars, on vectors, and with a scalar broadcast.
inline std::vector<Band> function_bands() {
    const Ramps in;
    std::vector<Band> bands;
    for (const size_t place : {0, 2}) {
        const Node p = in.first[place];
        const Node q = in.second[place];
        for (const Unary& function :
             {abs, floor, fract, sin, cos, sign, one_minus, saturate, sqrt, length}) {
            bands.push_back(band(function(p)));
        }
        for (const Binary& function :
             {add, sub, mul, min, max, atan2, distance, dot, reflect, step}) {
            bands.push_back(band(function(p, q) * 0.6));
            bands.push_back(band(function(in.b, in.first[place + 1]) * 0.6));
        }
        for (const Node value :
             {div(p, in.c), mod(p, in.c), mod(p, -in.c), pow(in.c, q), pow(p, 2), pow(p, 3),
              pow(p, 0.7), clamp(p, -0.5, in.c), clamp(p, 1, 0), mix(p, q, in.u), mix(0.2, in.c, p),
              smoothstep(-1, in.c, p), smoothstep(1, 0, p), cel_shade(p, 4)}) {
            bands.push_back(band(value));
        }
    }
    return bands;
}

inline std::vector<Band> sprite_bands() {
    const Ramps in;
    std::vector<Band> bands = function_bands();
    for (const Node value : {uv(),
                             local_uv(),
                             resolution() / 100,
                             time(),
                             surface(),
                             texture_sample(),
                             texture_sample(in.first[1]),
                             map_sample("Grain"),
                             map_sample("Grain", in.second[1]),
                             uniform("fn", 0.5),
                             uniform("let }", {0.5F, -1}),
                             uniform("vec3", {1, 2, -1}),
                             uniform("Four", {1, 0, -1, 0.5F}, Scope::instance),
                             vec2(1, -1),
                             vec4(1, -1, 0.5, 2),
                             vec4(in.first[2], in.u),
                             vec4(in.first[1], in.second[1]),
                             swizzle(in.first[3], "wzy"),
                             swizzle(in.first[2], "bgrb"),
                             swizzle(in.a, "xxx"),
                             normalize(in.first[1]),
                             normalize(in.first[3]),
                             normalize(vec3(0)),
                             cross(in.first[2], in.second[2]),
                             pow(0, 0.01),
                             pow(0, 0),
                             atan2(0, 0),
                             smoothstep(0.5, 0.5, in.a)}) {
        bands.push_back(band(value));
    }
    for (const Node pos : {in.first[1] * 2.3, in.first[2] * 1.7}) {
        for (const Node noise : {simplex_noise(pos), cellular_noise(pos), fbm(pos, 3)}) {
            bands.push_back(band(noise * 4 - 2));
        }
    }
    bands.push_back({File(split_color).outputs().color, split_color});
    return bands;
}

/// Up to 12 operations, each on any of the values before it. A function that jumps takes only
/// ramps, or the last bit of a sine could choose its side.
inline Node random_graph(Random& random) {
    const Ramps in;
    const size_t place = 1 + random.below(3);
    std::vector<Node> pool{in.a, in.b, time(), in.first[place], in.second[place]};
    const auto any = [&] { return pool[random.below(static_cast<int>(pool.size()))]; };
    const auto ramp = [&] { return in.first[random.below(2) * place] * random.between(0.5F, 2); };

    for (int count = 4 + random.below(9); count > 0; --count) {
        const Node p = pool.back();
        const Node q = any();
        const Node r = any();
        const Node jumpy = ramp();
        const std::array choices = {p + q,
                                    p - q,
                                    p * q * 0.5,
                                    p / (abs(q) + 1),
                                    min(p, q),
                                    max(p, q),
                                    sin(p),
                                    cos(p),
                                    abs(p),
                                    one_minus(p),
                                    saturate(p) + q,
                                    sqrt(abs(p) + 0.1),
                                    pow(abs(p) + 0.5, sin(q)),
                                    atan2(p, abs(q) + 0.5),
                                    mix(p, q, saturate(r)),
                                    clamp(p, q, r),
                                    smoothstep(1.5, -1, p),
                                    distance(p, q),
                                    dot(p, q) * 0.3,
                                    reflect(p, sin(q) * 0.5),
                                    p + floor(jumpy),
                                    p * sign(jumpy),
                                    p - fract(jumpy),
                                    p + mod(jumpy, 0.77),
                                    p * step(0.1, jumpy),
                                    p + cel_shade(jumpy, 3),
                                    q + simplex_noise(vec2(x(p), x(r)) * 0.3)};
        pool.push_back(choices[random.below(static_cast<int>(choices.size()))]);
    }
    return sin(pool.back()) * 2;
}

/// Between them they have every node of the catalogue.
inline std::vector<Sheet> all_sheets() {
    std::vector<Sheet> all;
    add_sheets(all, false, sprite_bands());

    const Ramps in;
    std::vector<Band> bands;
    for (const Node value :
         {uv(), time(), resolution() / 100, surface(), texture_sample(vec2(in.u, in.v)),
          map_sample("Grain"), world_normal(), world_pos(), view_dir(), light(), emissive(),
          vertex_color(), fresnel() * 40, fresnel(0.5)}) {
        bands.push_back(band(value));
    }
    const Node rise = x(vertex_normal()) + y(vertex_color()) - x(map_sample("Grain")) +
                      y(uv()) * time() * 0.3 - uniform("Sink", 0.5);
    add_sheets(all, true, bands, vertex_position() + vec3(0, 0, rise));

    bands.clear();
    Random random(8);
    for (int count = 0; count < 2 * band_count; ++count) {
        bands.push_back(band(random_graph(random)));
    }
    add_sheets(all, false, bands);

    const Shader faded = compile(Sprite2d{.color = surface() * vec4(1, 1, 1, in.c), .clip = in.b});
    all.push_back({false, faded, {faded.file()}});
    const Shader cut = compile(Mesh3d{.color = rgb(vertex_color()), .clip = in.a});
    all.push_back({true, cut, {cut.file()}});
    return all;
}

} // namespace sconce::test::sheets
