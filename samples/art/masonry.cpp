#include "masonry.hpp"

namespace sconce::art {
namespace {

/// A ring of a column, seen from the side.
void add_drum(Surface& surface, vec2 point, float middle, vec2 half_size, float corner) {
    const float inside = box(point - vec2(0, middle), half_size, corner);
    const float bulge = 0.7F * rounded(half_size.x + 3 - glm::abs(point.x), half_size.x + 3);
    surface.add(inside - 1, mortar, bulge);
    add_stone(surface, point, inside, sandstone, 0.3F + 0.4F * chance(middle), bulge);
}

} // namespace

void add_stone(Surface& surface, vec2 point, float inside, vec3 color, float own, float base) {
    const float grain = rough(point + glm::floor(own * 400), 16);
    const float edge = inside + 2.5F * rough(point, 16);
    const float pits = glm::smoothstep(0.3F, 0.6F, grain);
    const float shade = 0.8F + 0.3F * own + 0.16F * grain + 0.08F * noise(point, 2) - 0.1F * pits;

    surface.add(edge, color * shade * glm::mix(0.7F, 1.0F, glm::smoothstep(0.0F, 5.0F, edge)),
                base + rounded(edge, 5) + 2.2F * grain - 1.5F * pits + 6 * noise(point, 32));
}

Surface courses(vec2 point, vec2 block) {
    const float course = glm::mod(glm::floor(point.y / block.y), 8.0F);
    const float along = point.x / block.x + 0.5F * course + 0.2F * chance(course, 9);
    const auto joint = [course](float index) {
        return index + 0.4F * chance(glm::mod(index, 4.0F), course);
    };

    const float index = glm::floor(along) - (along < joint(glm::floor(along)) ? 1.0F : 0.0F);
    const float start = joint(index);
    const float end = joint(index + 1);
    const vec2 local =
        vec2(along - (start + end) / 2, glm::fract(point.y / block.y) - 0.5F) * block;
    const float own = chance(glm::mod(index, 4.0F) + 20, course);
    const vec3 color = glm::mix(granite, sandstone, 0.7F * chance(own * 999));

    Surface surface{mortar * (1 + 0.5F * noise(point, 2)), 6 * noise(point, 32), 1};
    add_stone(surface, point, box(local, vec2(end - start, 1) * block / 2.0F - 1.5F, 6), color,
              own);
    return surface;
}

Surface paint_wall(vec2 point) {
    Surface surface = courses(point, {128, 64});

    const float damp = rough(point, 128) + 0.5F * rough(point, 8) - 0.05F * surface.height;
    const float moss = glm::smoothstep(0.1F, 0.5F, damp);
    surface.color = glm::mix(surface.color, vec3(0.27, 0.35, 0.19), 0.6F * moss);
    return surface;
}

Surface paint_small_wall(vec2 point) {
    Surface surface = paint_wall(2.0F * point);
    surface.height /= 2;
    return surface;
}

Surface paint_floor(vec2 point) {
    // The same courses, seen in perspective from above a point on the floor.
    const float distance = 420 / (340 - point.y);
    Surface surface = courses(vec2(point.x, 560) * distance, {128, 64});

    surface.color *= 0.5F + 0.5F * glm::smoothstep(0.0F, 26.0F, 80 - point.y);
    surface.height = 0.45F * surface.height - 0.9F * point.y;
    return surface;
}

Surface paint_pillar(vec2 point) {
    Surface surface;
    add_drum(surface, point, 104 * glm::round(point.y / 104), {46, 53}, 3);

    const float flute = glm::cos(11 * glm::asin(glm::clamp(point.x / 49, -1.0F, 1.0F)) * 1.6F);
    surface.height += 1.1F * flute;
    surface.color *= 0.93F + 0.07F * flute;

    for (const float end : {-1.0F, 1.0F}) {
        add_drum(surface, point, 244 * end, {52, 7}, 6);
        add_drum(surface, point, 260 * end, {60, 11}, 10);
        add_stone(surface, point, box(point - vec2(0, 286 * end), {68, 17}, 3), sandstone, 0.4F,
                  44);
    }
    return surface;
}

Surface paint_arch(vec2 point) {
    constexpr float spring = 50;
    constexpr float opening = 128;
    constexpr float ring = 50;
    constexpr float stone_length = 53.4F;

    // The arch is unrolled: `out` is the distance from its axis, and `along` from its crown.
    const vec2 above(glm::abs(point.x), glm::max(point.y - spring, 0.0F));
    const float out = glm::length(above);
    const float along =
        glm::atan(above.x, above.y) * (opening + ring / 2) + glm::max(spring - point.y, 0.0F);

    Surface surface;
    const Surface back = courses(point + 100.0F, {64, 32});
    const float depth = glm::smoothstep(-12.0F, 56.0F, opening - out);
    surface.add(opening + ring + 2 - out, back.color * 0.75F * depth,
                0.6F * back.height - 0.5F * rounded(opening - out, opening));

    const float index = glm::round(along / stone_length);
    const float proud = index == 0 ? 11 : 6 * glm::mod(index + 1, 2.0F);
    const vec2 local(along - index * stone_length, out - opening - ring / 2 - proud / 2);
    add_stone(surface, point, box(local, vec2(stone_length - 2, ring + proud) / 2.0F, 4), sandstone,
              chance(index, glm::sign(point.x * index)), 2);

    const float seal = box({local.x + local.y, local.x - local.y}, vec2(10)) / 1.41F;
    const float engraved =
        glm::mod(index, 2.0F) == 0 && point.y > -200 ? 1.2F - glm::abs(seal) : -1;
    surface.add(engraved, {0.35, 0.8, 1}, surface.height - 1, 1);
    return surface;
}

Surface paint_pedestal(vec2 point) {
    Surface surface;
    add_drum(surface, point, 0, {24 + point.y * point.y / 150, 50}, 2);
    add_drum(surface, point, -44, {44, 8}, 7);
    add_drum(surface, point, -60, {58, 11}, 3);
    add_drum(surface, point, 46, {42, 7}, 6);
    add_drum(surface, point, 60, {54, 10}, 4);
    return surface;
}

} // namespace sconce::art
