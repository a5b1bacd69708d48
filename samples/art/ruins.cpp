#include "ruins.hpp"

#include "masonry.hpp"

namespace sconce::art {
namespace {

constexpr vec3 limestone(0.72, 0.69, 0.63);

/// Grows down from a top edge, which is `below` texels above the point.
void add_moss(Surface& surface, vec2 point, float below) {
    const float reach = 9 + 15 * rough({point.x, 0}, 32) + 5 * noise(point, 4);
    const float inside = glm::min(reach - below, 9 * surface.alpha - 4.5F);
    const float tuft = rough(point, 8);
    const vec3 color = glm::mix(vec3(0.50, 0.68, 0.27), vec3(0.22, 0.42, 0.24),
                                glm::clamp(below / 16 - tuft, 0.0F, 1.0F));

    surface.color *= 1 - 0.4F * glm::smoothstep(-5.0F, 0.0F, reach - below);
    surface.add(inside, color, surface.height + rounded(inside, 2) + 1.2F * tuft);
}

/// A pointed arch that springs from the origin, with straight sides below.
float lancet(vec2 point, float half_width) {
    const float radius = 1.6F * half_width;
    return disc({glm::abs(point.x) + radius - half_width, glm::max(point.y, 0.0F)}, radius);
}

/// A row of stones, each `length` long, that is centred on the X axis.
void add_band(Surface& surface, vec2 point, float length, float half_height, float base) {
    const float own = chance(glm::mod(glm::round(point.x / length), 512 / length), half_height);
    surface.color *= 1 - 0.55F * glm::smoothstep(-half_height - 12, -half_height, point.y) *
                             glm::step(point.y, 0.0F);
    surface.add(half_height - 1 - glm::abs(point.y), mortar, base);
    add_stone(surface, point,
              box({repeated(point.x, length), point.y}, {length / 2 - 0.5F, half_height}, 4),
              limestone, own, base);
}

void add_tracery(Surface& surface, vec2 point, float opening) {
    const vec2 mirrored(glm::abs(point.x), point.y);
    const vec2 rose = mirrored - vec2(0, 88);
    const vec2 petal(glm::max(rose.x, glm::abs(rose.y)), glm::min(rose.x, glm::abs(rose.y)));

    const float lights = 5 - glm::abs(lancet(mirrored - vec2(54, -14), 54));
    const float ring = 5 - glm::abs(disc(rose, 43));
    const float foils = glm::min(disc(rose, 43), -disc(petal - vec2(18, 0), 18.5F));
    const float bars = glm::min(glm::max(glm::max(lights, ring), foils), opening + 4);
    surface.add(bars, limestone * (0.8F + 0.25F * rough(point, 8)), rounded(bars, 5) - 4);
}

} // namespace

Surface paint_platform(vec2 point) {
    const float below = 116 - point.y;
    const float from_end = 288 - glm::abs(point.x);

    Surface surface;
    const Surface body = courses({point.x, 40 - below}, {128, 48});
    surface.add(from_end - 8, body.color, 0.8F * body.height);

    const float course = glm::floor((below - 40) / 48);
    const vec2 quoin(from_end - 16, below - 64 - 48 * course);
    surface.add(glm::min(from_end - 8, 28 - from_end), mortar, 0);
    add_stone(surface, point, box(quoin, {11, 23}, 5), sandstone, chance(course, 3), 2);

    add_band(surface, {point.x, 17 - below}, 64, 17, 6);
    add_moss(surface, point, below);
    return surface;
}

Surface paint_arcade(vec2 point) {
    constexpr float sill = -56;
    const vec2 from_spring = point - vec2(0, 52);
    const float opening = glm::min(lancet(from_spring, 108), point.y - sill);

    Surface surface;
    const Surface wall = courses(point, {64, 32});
    const float damp = glm::smoothstep(0.1F, 0.7F, rough(point, 128) + 0.4F * rough(point, 8));
    surface.add(glm::min(-opening - 4, 252 - point.y),
                glm::mix(wall.color, vec3(0.25, 0.36, 0.24), 0.6F * damp), 0.7F * wall.height);
    add_tracery(surface, from_spring, opening);

    // The window's frame is unrolled, as the demo's arch is.
    const float along = glm::min(from_spring.y, 0.0F) +
                        185 * glm::atan(glm::max(from_spring.y, 0.0F), glm::abs(point.x) + 65);
    const float index = glm::round(along / 36);
    const float width = 11 + 3 * glm::mod(index, 2.0F);
    const float frame = box({repeated(along, 36), -opening - width}, {17.5, width}, 3);
    surface.add(glm::min(-opening - 2, opening + 20), mortar, 0);
    add_stone(surface, point, glm::min(frame, point.y - sill), limestone, chance(index, 7), 3);
    add_band(surface, point - vec2(0, sill - 10), 64, 11, 6);

    const float from_pier = 256 - glm::abs(point.x);
    surface.color *= 1 - 0.5F * glm::smoothstep(48.0F, 28.0F, from_pier);
    const float bulge = 4 + 0.6F * rounded(32 - from_pier, 32);
    surface.add(glm::min(27 - from_pier, 250 - point.y), mortar, bulge);
    add_stone(surface, point,
              glm::min(box({from_pier, repeated(point.y, 76)}, {29, 37.5}, 3), 250 - point.y),
              sandstone, chance(glm::round(point.y / 76)), bulge);
    add_stone(surface, point, box({from_pier, point.y - 236}, {38, 9}, 7), limestone, 0.5F, bulge);

    const float merlon = glm::mod(glm::round(point.x / 64), 8.0F);
    const float rise = 12 + 26 * glm::step(0.3F, chance(merlon, 4));
    add_stone(surface, point,
              box({repeated(point.x, 64), point.y - 264}, {20, rise}, 4) -
                  glm::max(252 - point.y, 0.0F) * 9,
              granite, chance(merlon), 0);
    add_band(surface, point - vec2(0, 256), 64, 12, 8);
    return surface;
}

Surface paint_ledge(vec2 point) {
    const float below = 48 - point.y;
    const float across = glm::abs(point.x);

    Surface surface;
    add_stone(surface, point, disc({across, below - 76}, 15), sandstone, 0.3F);
    add_stone(surface, point, box({across, below - 63}, {36, 12}, 10), sandstone, 0.2F, 2);
    add_stone(surface, point, box({across - 35, below - 40}, {35, 13}, 10), sandstone,
              0.4F + 0.2F * glm::sign(point.x), 4);
    surface.color *= 0.5F + 0.5F * glm::smoothstep(26.0F, 42.0F, below);
    surface.add(box({across, below - 15}, {90, 13}), mortar, 6);
    add_stone(surface, point,
              glm::min(96 - across, box({repeated(point.x, 64), below - 15}, {31.5, 15}, 5)),
              limestone, chance(glm::round(point.x / 64), 2), 7);
    add_moss(surface, point, below);
    return surface;
}

Surface paint_gate(vec2 point) {
    constexpr float opening = 78;
    const vec2 above(glm::abs(point.x), glm::max(point.y - 12, 0.0F));
    const float out = glm::length(above) - opening;
    const float along = 100 * glm::atan(above.x, above.y) + glm::max(12 - point.y, 0.0F);

    const float index = glm::round(along / 44);
    const float half = index == 0 ? 26 : 19 + 3 * glm::mod(index + 1, 2.0F);
    const vec2 local(repeated(along, 44), out - half);

    Surface surface;
    surface.add(glm::min(out - 2, 36 - out), mortar, 0);
    add_stone(surface, point, box(local, {21.5, half}, 4), limestone,
              chance(index, glm::sign(point.x * index)), 2);

    const float corner = 6 * glm::mod(index, 2.0F);
    const float rune =
        glm::max(1.3F - glm::abs(box(turned(local, pi / 4), vec2(7), corner)), disc(local, 2));
    surface.add(rune, {1, 0.8, 0.45}, surface.height - 1, 1);
    add_stone(surface, point, box({above.x - 99, point.y + 131}, {28, 13}, 4), sandstone, 0.6F, 6);
    return surface;
}

} // namespace sconce::art
