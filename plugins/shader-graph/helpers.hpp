/// The functions that built-in nodes call, each in both languages.
#pragma once

#include <sconce/graphs.h>

namespace sconce::shader_graph {

/// The GPU's own is undefined for a base that is not above 0.
inline constexpr sconce_graph_helper power_helper{R"(
$T graph_pow$N($T base, $T exponent) {
    $T odd = 1.0 - sign(abs(exponent - 2.0 * floor(0.5 * exponent) - 1.0));
    $T kept = max(abs(sign(base)), step(exponent, $T(0.0)));
    return pow(max(abs(base), $T(1e-30)), exponent) * mix(kept, sign(base), odd);
})",
                                                  R"(
fn graph_pow$N(base: $T, exponent: $T) -> $T {
    let odd = 1.0 - sign(abs(exponent - 2.0 * floor(0.5 * exponent) - 1.0));
    let kept = max(abs(sign(base)), step(exponent, $T(0.0)));
    return pow(max(abs(base), $T(1e-30)), exponent) * mix(kept, sign(base), odd);
})"};

/// The GPU's own is undefined for edges that are reversed or equal.
inline constexpr sconce_graph_helper smoothstep_helper{R"(
$T graph_smoothstep$N($T edge0, $T edge1, $T value) {
    $T span = edge1 - edge0;
    $T t = clamp((value - edge0) / (span + 1e-20 * (1.0 - abs(sign(span)))), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
})",
                                                       R"(
fn graph_smoothstep$N(edge0: $T, edge1: $T, value: $T) -> $T {
    let span = edge1 - edge0;
    let t = saturate((value - edge0) / (span + 1e-20 * (1.0 - abs(sign(span)))));
    return t * t * (3.0 - 2.0 * t);
})"};

/// The output function of O'Neill's PCG, after one step of its generator.
inline constexpr sconce_graph_helper hash_helper{R"(
uint graph_hash(uint seed) {
    uint state = seed * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
})",
                                                 R"(
fn graph_hash(seed: u32) -> u32 {
    let state = seed * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
})"};

/// A point of the unit cell, from ten bits for each lane. No lane is exactly a half.
inline constexpr sconce_graph_helper random_helper{R"(
$T graph_random$N($T cell) {
    uint bits = 0u;
    for (int i = 0; i < $N; ++i) {
        bits = graph_hash(bits ^ uint(int(cell[i])));
    }
    $T point = $T(0.0);
    for (int i = 0; i < $N; ++i) {
        point[i] = (float((bits >> uint(10 * i)) & 1023u) + 0.5) / 1024.0;
    }
    return point;
})",
                                                   R"(
fn graph_random$N(cell: $T) -> $T {
    var bits = 0u;
    for (var i = 0; i < $N; i++) {
        bits = graph_hash(bits ^ bitcast<u32>(i32(cell[i])));
    }
    var point = $T(0.0);
    for (var i = 0; i < $N; i++) {
        point[i] = (f32((bits >> u32(10 * i)) & 1023u) + 0.5) / 1024.0;
    }
    return point;
})"};

/// The corners of a point's simplex are reached by stepping along the axes in the order of its
/// offsets, the greatest first. With unit gradients the sum stays near 1/99 at most.
inline constexpr sconce_graph_helper simplex_helper{R"(
float graph_simplex$N($T pos) {
    float root = sqrt($N.0 + 1.0);
    float unskew = (1.0 - 1.0 / root) / $N.0;
    $T cell = floor(pos + dot(pos, $T((root - 1.0) / $N.0)));
    $T first = pos - cell + dot(cell, $T(unskew));
    $T rank = $T(0.0);
    for (int i = 0; i < $N; ++i) {
        for (int j = 0; j < $N; ++j) {
            float ahead = step(first[i], first[j]);
            rank[i] += j < i ? ahead : 1.0 - step(first[j], first[i]);
        }
    }
    float sum = 0.0;
    for (int k = 0; k <= $N; ++k) {
        $T corner = step(rank + 0.5, $T(float(k)));
        $T offset = first - corner + float(k) * unskew;
        float reach = max(0.5 - dot(offset, offset), 0.0);
        $T gradient = normalize(graph_random$N(cell + corner) - 0.5);
        sum += reach * reach * reach * reach * dot(gradient, offset);
    }
    return clamp(0.5 + 49.5 * sum, 0.0, 1.0);
})",
                                                    R"(
fn graph_simplex$N(pos: $T) -> f32 {
    let root = sqrt($N.0 + 1.0);
    let unskew = (1.0 - 1.0 / root) / $N.0;
    let cell = floor(pos + dot(pos, $T((root - 1.0) / $N.0)));
    let first = pos - cell + dot(cell, $T(unskew));
    var rank = $T(0.0);
    for (var i = 0; i < $N; i++) {
        for (var j = 0; j < $N; j++) {
            let ahead = step(first[i], first[j]);
            rank[i] += select(1.0 - step(first[j], first[i]), ahead, j < i);
        }
    }
    var sum = 0.0;
    for (var k = 0; k <= $N; k++) {
        let corner = step(rank + 0.5, $T(f32(k)));
        let offset = first - corner + f32(k) * unskew;
        let reach = max(0.5 - dot(offset, offset), 0.0);
        let gradient = normalize(graph_random$N(cell + corner) - 0.5);
        sum += reach * reach * reach * reach * dot(gradient, offset);
    }
    return saturate(0.5 + 49.5 * sum);
})"};

inline constexpr sconce_graph_helper fbm_helper{R"(
float graph_fbm$N($T pos, int octaves) {
    float sum = 0.0;
    for (int i = 0; i < octaves; ++i) {
        float frequency = float(1 << i);
        sum += 0.5 / frequency * graph_simplex$N(pos * frequency);
    }
    return sum;
})",
                                                R"(
fn graph_fbm$N(pos: $T, octaves: i32) -> f32 {
    var sum = 0.0;
    for (var i = 0; i < octaves; i++) {
        let frequency = f32(1u << u32(i));
        sum += 0.5 / frequency * graph_simplex$N(pos * frequency);
    }
    return sum;
})"};

/// Each cell has one point. Those beyond the neighbouring cells are further than 1 away.
inline constexpr sconce_graph_helper cellular_helper{R"(
float graph_cellular$N($T pos) {
    $T cell = floor(pos);
    float nearest = 1.0;
    for (int k = 0; k < ($N == 2 ? 9 : 27); ++k) {
        $T beside = $T(0.0);
        int digits = k;
        for (int i = 0; i < $N; ++i) {
            beside[i] = float(digits % 3 - 1);
            digits /= 3;
        }
        nearest = min(nearest, distance(beside + graph_random$N(cell + beside), pos - cell));
    }
    return nearest;
})",
                                                     R"(
fn graph_cellular$N(pos: $T) -> f32 {
    let cell = floor(pos);
    var nearest = 1.0;
    for (var k = 0; k < select(27, 9, $N == 2); k++) {
        var beside = $T(0.0);
        var digits = k;
        for (var i = 0; i < $N; i++) {
            beside[i] = f32(digits % 3 - 1);
            digits /= 3;
        }
        nearest = min(nearest, distance(beside + graph_random$N(cell + beside), pos - cell));
    }
    return nearest;
})"};

inline constexpr sconce_graph_helper straight_helper{R"(
vec4 graph_straight(vec4 color) {
    return vec4(sconce_straight(color), color.a);
})",
                                                     R"(
fn graph_straight(color: vec4<f32>) -> vec4<f32> {
    return vec4<f32>(color.rgb / select(1.0, color.a, color.a > 0.0), color.a);
})"};

/// What a white, matte surface shows.
inline constexpr sconce_graph_helper light_helper{R"(
vec3 graph_light() {
    if (sconce_display != SCONCE_DISPLAY_LIGHTING) {
        return vec3(1.0);
    }
    vec3 sum = sconce_irradiance(sconce_normal);
    int index = 0;
    if (sconce_any_light3d && sconce_light_count() > 0) {
        do {
            SconceLight3D source = sconce_light_at(index);
            sum += source.light * max(dot(sconce_normal, source.direction), 0.0);
        } while (++index < sconce_light_count());
    }
    return sum;
})",
                                                  R"(
fn graph_light(normal: vec3<f32>) -> vec3<f32> {
    var sum = frame.ambient;
    for (var index = 0; index < 4; index++) {
        sum += frame.lights[index].light * max(dot(normal, frame.lights[index].direction), 0.0);
    }
    return sum;
})"};

} // namespace sconce::shader_graph
