#include "props.hpp"

namespace sconce::art {
namespace {

/// A six-sided prism that grows from the origin, leaning clockwise by `lean`.
void add_crystal(Surface& surface, vec2 point, float lean, vec2 size) {
    const vec2 axis(glm::sin(lean), glm::cos(lean));
    const float across = glm::abs(point.x * axis.y - point.y * axis.x);
    const float along = glm::dot(point, axis);

    const float side = size.x - across;
    const float tip = 0.55F * (size.y - along) - 0.8F * across;
    const float inside = glm::min(glm::min(side, tip), along);
    const float height = glm::min(glm::min(1.2F * side, 1.5F * tip), 0.7F * size.x);
    const float clarity = glm::clamp(along / size.y, 0.0F, 1.0F);

    surface.add(inside + 1, vec3(0.25), 0);
    surface.add(inside, vec3(0.55F + 0.4F * clarity + 0.1F * rough(point, 16)), height,
                0.25F + 0.75F * clarity * height / (0.7F * size.x));
}

} // namespace

void add_metal(Surface& surface, vec2 point, float inside, vec3 color, float radius, float base) {
    const float hammered = rough(point, 8);
    surface.add(inside, color * (1 + 0.3F * hammered),
                base + rounded(inside, radius) + 0.8F * hammered);
}

Surface paint_sconce(vec2 point) {
    const vec2 mirrored(glm::abs(point.x), point.y);
    Surface surface;
    add_metal(surface, point, box(point - vec2(0, -14), {15, 42}, 14), iron, 4);
    add_metal(surface, point, 2.5F - glm::abs(disc(mirrored - vec2(17, -2), 12)), iron * 1.3F, 2.5,
              4);
    add_metal(surface, point, box(point - vec2(0, -4), {5, 32}, 4), gold * 0.7F, 5, 4);
    add_metal(surface, point, disc(point - vec2(0, -38), 8), gold * 0.8F, 8, 4);

    const float bowl = disc(point - vec2(0, 52), 32);
    add_metal(surface, point, glm::min(bowl, 48 - point.y), gold * 0.8F, 2, rounded(bowl, 32));
    add_metal(surface, point, box(point - vec2(0, 49), {36, 4}, 4), gold, 4,
              0.5F * rounded(38 - mirrored.x, 38));
    return surface;
}

Surface paint_flame(vec2 point) {
    const float rise = glm::clamp((point.y + 52) / 104, 0.0F, 1.0F);
    const float sway = rise * (6 * glm::sin(7 * rise) + 14 * rough(point * vec2(1, 0.4), 16));
    const float width = 62 * glm::sqrt(rise + 0.03F) * glm::pow(1 - rise, 1.2F) + 0.01F;
    const float heat = (1 - glm::abs(point.x + sway) / width) * (1.15F - 0.7F * rise);

    const vec3 body =
        glm::mix(vec3(0.95, 0.25, 0.03), vec3(1, 0.72, 0.15), glm::smoothstep(0.1F, 0.5F, heat));
    return {.color = glm::mix(body, vec3(1, 0.98, 0.85), glm::smoothstep(0.45F, 0.85F, heat)),
            .alpha = glm::smoothstep(0.0F, 0.2F, heat)};
}

Surface paint_banner(vec2 point) {
    const float hang = (140 - point.y) / 280;
    const float folds = (1.5F + 4 * hang) * glm::sin(point.x / 6.5F + 3 * noise(point, 128));
    const vec2 cloth(glm::abs(point.x + 0.35F * folds), point.y);
    const float inside = glm::min(box(cloth, {52, 140}), 0.8F * (cloth.y + 140 - 0.8F * cloth.x));

    const vec2 emblem = cloth - vec2(0, 20);
    const float sun = disc(emblem, 22 + 7 * glm::cos(8 * glm::atan(emblem.x, emblem.y)));
    const float hem = 2 - glm::abs(inside - 8);
    const float stitched = glm::max(hem, glm::min(sun, glm::abs(disc(emblem, 11)) - 1.2F));

    Surface surface;
    add_metal(surface, point, box(point - vec2(0, 132), {64, 4}, 2), iron, 4);
    add_metal(surface, point, disc(vec2(glm::abs(point.x) - 63, point.y - 132), 7), gold, 7);
    surface.add(inside, vec3(0.58, 0.1, 0.13) * (1 + 0.15F * rough(point * 4.0F, 8)), folds);
    surface.add(stitched, gold, folds + 0.8F);
    return surface;
}

Surface paint_barrel(vec2 point) {
    const float radius = 52 - point.y * point.y / 400;
    const float inside = glm::min(radius - glm::abs(point.x), 66 - glm::abs(point.y));
    const float bulge = 0.8F * rounded(radius + 1 - glm::abs(point.x), radius + 1);

    const float around = 2.6F * glm::asin(glm::clamp(point.x / radius, -1.0F, 1.0F)) + 0.5F;
    const float stave = glm::smoothstep(0.0F, 0.1F, 0.5F - glm::abs(glm::fract(around) - 0.5F));
    const float grain = rough({around * 60, point.y / 4}, 16);
    const float shade =
        (0.85F + 0.3F * chance(glm::floor(around)) + 0.3F * grain) * (0.5F + stave / 2);

    Surface surface;
    surface.add(inside, vec3(0.56, 0.37, 0.21) * shade, bulge + 1.5F * stave + 0.7F * grain);
    for (const float level : {-55.0F, -26.0F, 22.0F, 52.0F}) {
        const float from_hoop = point.y - level + bulge / 12 - 3;
        const float hoop = glm::min(inside + 1.5F, 5 - glm::abs(from_hoop));
        const float rivet = disc({(glm::fract(around) - 0.5F) * 18, from_hoop}, 2.2F);
        add_metal(surface, point, hoop, iron * 1.4F, 2, bulge + 1);
        add_metal(surface, point, glm::min(rivet, hoop), iron * 2.0F, 2, bulge + 3);
    }
    return surface;
}

Surface paint_gems(vec2 point) {
    Surface surface;
    add_crystal(surface, point - vec2(-8, -56), -0.42F, {12, 84});
    add_crystal(surface, point - vec2(10, -56), 0.46F, {12, 76});
    add_crystal(surface, point - vec2(0, -58), 0.06F, {16, 114});
    add_crystal(surface, point - vec2(-14, -54), -0.95F, {9, 50});
    add_crystal(surface, point - vec2(16, -54), 1.0F, {8, 46});
    add_crystal(surface, point - vec2(6, -60), -0.2F, {10, 46});
    return surface;
}

Surface paint_orb(vec2 point) {
    const float inside = disc(point, 62);
    const float height = rounded(inside, 62);

    // Veins are drawn on the ball and not on its picture, so they crowd toward the rim.
    const vec2 on_ball = point * 110.0F / (62 + height);
    const float swirl = glm::sin(on_ball.y / 8 + on_ball.x / 14 + 4 * rough(on_ball, 64));
    const float vein = glm::smoothstep(-0.4F, 1.2F, swirl);

    Surface surface;
    surface.add(inside, glm::mix(vec3(0.5, 0.68, 0.85), vec3(0.92, 0.97, 1), vein), height,
                1 - 0.25F * height / 62);
    return surface;
}

Surface paint_haze(vec2 point) {
    const float reach = glm::smoothstep(0.0F, 63.0F, disc(point, 63));
    return {.color = vec3(1), .alpha = reach * reach};
}

} // namespace sconce::art
